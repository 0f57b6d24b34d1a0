// PGlite blocks the thread that it runs on, so it gets its own.
import fs from 'node:fs';
import { parentPort, workerData } from 'node:worker_threads';
import { messages, PGlite, protocol } from '@electric-sql/pglite';
import { pg_trgm } from '@electric-sql/pglite/contrib/pg_trgm';
import type { RawFault, WorkerReply, WorkerRequest } from './embedded-messages.js';
import type { Statement } from './exchange.js';
import { Statements, type Wire } from './statements.js';

interface NodeFileSystem {
  readonly NODEFS: { stream_ops: { fsync?: (stream: { nfd?: number; path: string }) => number } };
}

const directory = String(workerData);
const prepared = new Statements();
let fsyncs = 0;

// After the clock goes back a year, PostgreSQL asks for a timer a year away. Node would fire it at once, for ever.
const LONGEST_TIMER_MS = 2 ** 31 - 1;
const { setTimeout: startTimer } = globalThis;
Object.assign(globalThis, {
  setTimeout: (run: () => void, delayMs = 0) => startTimer(run, Math.min(delayMs, LONGEST_TIMER_MS)),
});

/** A first start that is killed half-way must not leave something that looks like a database. */
async function createIfMissing(): Promise<void> {
  if (fs.existsSync(directory)) return;
  const draft = `${directory}.new`;
  fs.rmSync(draft, { recursive: true, force: true });
  await (await PGlite.create(draft)).close();
  for (const entry of fs.readdirSync(draft, { recursive: true, withFileTypes: true })) {
    if (entry.isFile()) flush(`${entry.parentPath}/${entry.name}`, 'r+');
  }
  fs.renameSync(draft, directory);
}

function flush(path: string, flags: string): void {
  const fd = fs.openSync(path, flags);
  fs.fsyncSync(fd);
  fs.closeSync(fd);
}

/**
 * After a fatal error, PGlite would carry on in a broken state and never answer, so the thread ends at once. The lines
 * of a user's text that it logs begin with a tab, and cannot match.
 */
function dieIfFatal(line: string): boolean {
  const died = /^[\d:. -]*[\w+-]* ?(?:\[\d+\] )?(?:PANIC|FATAL): +(.*)/.exec(line)?.[1];
  if (died === undefined) return false;
  parentPort?.postMessage({ died });
  process.exit(1);
}

/** PGlite starts with fsync off, and its file system has no fsync at all. This reaches into it, so its version is pinned. */
async function openDurably(): Promise<PGlite> {
  const durable = ['fsync=on', 'wal_sync_method=fsync', 'max_wal_size=128MB'].flatMap((setting) => [
    '-c',
    setting,
  ]);
  const startParams = [...PGlite.defaultStartParams.filter((parameter) => parameter !== '-F'), ...durable];
  const database = await PGlite.create(directory, {
    startParams,
    onStderr: dieIfFatal,
    extensions: { pg_trgm },
  });
  (database.Module as unknown as NodeFileSystem).NODEFS.stream_ops.fsync = (stream) => {
    if (stream.nfd === undefined) return 0;
    fs.fsyncSync(stream.nfd);
    fsyncs++;
    return 0;
  };
  return database;
}

function wireInto(sent: Uint8Array[]): Wire {
  const { serialize } = protocol;
  return {
    query: (text) => sent.push(serialize.query(text)),
    close: (name) => sent.push(serialize.close({ type: 'S', name })),
    parse: (name, text) => sent.push(serialize.parse({ name, text })),
    bind: (statement, values) => sent.push(serialize.bind({ statement, values })),
    describe: () => sent.push(serialize.describe({ type: 'P' })),
    execute: () => sent.push(serialize.execute({})),
    sync: () => sent.push(serialize.sync()),
  };
}

async function execute(database: PGlite, statements: readonly Statement[]): Promise<WorkerReply> {
  const sent: Uint8Array[] = [];
  const reader = prepared.send(wireInto(sent), statements);
  const response = await database.execProtocol(Buffer.concat(sent), { throwOnError: false, syncToFs: false });
  let fault: RawFault | undefined;
  for (const message of response.messages) {
    if (message instanceof messages.DatabaseError) {
      fault = { message: message.message, code: message.code, constraint: message.constraint };
      break;
    } else if (message instanceof messages.RowDescriptionMessage) reader.described(message.fields);
    else if (message instanceof messages.DataRowMessage) reader.row(message.fields);
    else if (message instanceof messages.CommandCompleteMessage) reader.completed(message.text);
  }
  return { ...reader.end(fault), fsyncs };
}

await createIfMissing();
const database = await openDurably();

async function serve(request: WorkerRequest): Promise<void> {
  if (request !== 'close') return parentPort?.postMessage(await execute(database, request));
  await database.close();
  parentPort?.postMessage('closed');
}

// A failure here is the engine's own. It ends the thread, and the pool reports it.
parentPort?.on('message', (request: WorkerRequest) => void serve(request));
parentPort?.postMessage('ready');
