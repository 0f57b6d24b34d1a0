import fs from 'node:fs';
import path from 'node:path';
import { tryLock } from 'fs-native-extensions';
import { OperatorError } from '../operator-error.js';

/**
 * PGlite lets two processes open one directory, and then loses committed rows. The operating system holds
 * this lock, so it ends with the process, however that dies. Returns the function that releases it.
 */
export function lockDirectory(directory: string): () => void {
  const fd = openLockFile(directory);
  if (tryLock(fd)) return () => fs.closeSync(fd);
  fs.closeSync(fd);
  throw new OperatorError(
    `${path.resolve(directory)} is in use by another Crossrate process. Stop that one, or choose another DATA_DIR.`,
  );
}

function openLockFile(directory: string): number {
  try {
    fs.mkdirSync(directory, { recursive: true, mode: 0o700 });
    return fs.openSync(path.join(directory, 'lock'), 'a+');
  } catch (error) {
    throw new OperatorError(
      `Cannot write to DATA_DIR: ${error instanceof Error ? error.message : directory}`,
    );
  }
}
