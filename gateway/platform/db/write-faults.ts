import { CannotWrite, databaseFault, type Connection, type WriteFault } from './pool.js';

const DISK_FULL = '53100';
const READ_ONLY_TRANSACTION = '25006';

/** A quota, a limit on file size and a disk remounted after an error have no SQLSTATE of their own. */
function faultOfFile(message: string): WriteFault | undefined {
  const cause = /^could not .*: ([\w -]+)$/.exec(message)?.[1] ?? '';
  if (/no space left|file too large|quota exceeded/i.test(cause)) return 'diskFull';
  return /read-only file system/i.test(cause) ? 'readOnly' : undefined;
}

/** Turns such errors into `CannotWrite`, and reports each. */
export function noticingWriteFaults(
  connection: Connection,
  report: (error: CannotWrite) => void,
): Connection {
  // A write in a transaction that we ourselves made read-only is a bug.
  let isReadOnlyByChoice = false;

  function faultOf(error: unknown): WriteFault | undefined {
    const { code } = databaseFault(error);
    if (code === DISK_FULL) return 'diskFull';
    if (code === READ_ONLY_TRANSACTION) return isReadOnlyByChoice ? undefined : 'readOnly';
    return error instanceof Error ? faultOfFile(error.message) : undefined;
  }

  function refuse(error: unknown): never {
    const fault = faultOf(error);
    if (!fault) throw error;
    const refused = new CannotWrite(fault, error);
    report(refused);
    throw refused;
  }

  return {
    release: () => connection.release(),
    query(text, parameters) {
      if (text.startsWith('begin')) isReadOnlyByChoice = /^[^;]*read only/.test(text);
      return connection.query(text, parameters).catch(refuse);
    },
  };
}
