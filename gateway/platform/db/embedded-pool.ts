import path from 'node:path';
import { Worker } from 'node:worker_threads';
import { builtFile } from '../built-files.js';
import { lockDirectory } from './directory-lock.js';
import type { RawResult, WorkerReply, WorkerRequest } from './embedded-messages.js';
import type { Connection, Pool, QueryResult } from './pool.js';
import { parserOf } from './value-parsers.js';

export interface EmbeddedPool extends Pool {
  readonly fsyncs: number;
}

/** PGlite has one connection, so callers take turns. */
export async function openEmbeddedPool(dataDir: string): Promise<EmbeddedPool> {
  const unlock = lockDirectory(dataDir);
  const worker = new Worker(builtFile('gateway/platform/db/embedded-worker.js'), {
    workerData: path.resolve(dataDir, 'postgres'),
    execArgv: [],
  });

  const waiting: { resolve: (reply: WorkerReply) => void; reject: (error: Error) => void }[] = [];
  let failure: Error | undefined;
  let fsyncs = 0;
  let lastTurn = Promise.resolve();

  worker.on('message', (reply: WorkerReply) => waiting.shift()?.resolve(reply));
  worker.on('error', fail);
  worker.on('exit', () => fail(new Error('The embedded database has stopped')));

  function fail(error: Error): void {
    failure ??= error;
    for (const waiter of waiting.splice(0)) waiter.reject(failure);
  }

  function nextReply(): Promise<WorkerReply> {
    return new Promise((resolve, reject) => (failure ? reject(failure) : waiting.push({ resolve, reject })));
  }

  function ask(request: WorkerRequest): Promise<WorkerReply> {
    worker.postMessage(request);
    return nextReply();
  }

  async function query(text: string, parameters: readonly unknown[]): Promise<QueryResult> {
    const reply = await ask({ text, values: parameters.map(toText) });
    fsyncs = reply.fsyncs;
    if ('fault' in reply) throw Object.assign(new Error(reply.fault.message), reply.fault);
    return parseResult(reply.result);
  }

  async function connect(): Promise<Connection> {
    const previous = lastTurn;
    let release = () => {};
    lastTurn = new Promise((resolve) => (release = resolve));
    await previous;
    return { query, release };
  }

  await nextReply().catch((error: unknown) => {
    unlock();
    throw error;
  });

  return {
    embedded: true,
    get fsyncs() {
      return fsyncs;
    },
    connect,
    // No other process can write here, so there is nothing to hear.
    listen: () => {},
    async end() {
      const connection = await connect();
      if (!failure) await ask('close');
      failure = new Error('The database is closed');
      connection.release();
      await worker.terminate();
      unlock();
    },
  };
}

function toText(value: unknown): string | null {
  if (value === null || value === undefined) return null;
  if (typeof value === 'string') return value;
  if (typeof value === 'bigint') return value.toString();
  if (value instanceof Date) return value.toISOString();
  if (value instanceof Uint8Array) return `\\x${Buffer.from(value).toString('hex')}`;
  if (!Array.isArray(value)) return JSON.stringify(value);
  const items = value
    .map(toText)
    .map((item) => (item === null ? 'NULL' : `"${item.replace(/["\\]/g, '\\$&')}"`));
  return `{${items.join(',')}}`;
}

function parseResult({ tag, columns, rows }: RawResult): QueryResult {
  const words = tag.split(' ');
  const parsers = columns.map(({ name, typeId }) => ({ name, parse: parserOf(typeId) }));
  return {
    command: words[0] ?? '',
    rowCount: Number(words.at(-1)) || 0,
    rows: rows.map((values) => {
      const row: Record<string, unknown> = {};
      parsers.forEach(({ name, parse }, index) => {
        const text = values[index] ?? null;
        row[name] = text === null ? null : parse(text);
      });
      return row;
    }),
  };
}
