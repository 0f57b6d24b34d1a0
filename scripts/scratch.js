import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';

const IN_MEMORY = '/dev/shm';
const ENOUGH_BYTES = 4 * 2 ** 30;

function hasRoomInMemory() {
  if (!fs.existsSync(IN_MEMORY)) return false;
  const { bavail, bsize } = fs.statfsSync(IN_MEMORY);
  return Math.min(bavail * bsize, os.freemem()) >= ENOUGH_BYTES;
}

/** A new folder for a throw-away database. Unless it must be `durable`, it is in memory, where a flush waits for no disk. */
export function scratchFolder(prefix, { durable = false } = {}) {
  return fs.mkdtempSync(path.join(!durable && hasRoomInMemory() ? IN_MEMORY : os.tmpdir(), prefix));
}
