import fs from 'node:fs';
import path from 'node:path';
import { Subject } from 'rxjs';
import { OperatorError } from '../operator-error.js';
import { lockDirectory } from './directory-lock.js';
import { EmbeddedEngine } from './embedded-engine.js';
import type { RawResult } from './embedded-messages.js';
import type { CannotWrite, Connection, Pool, QueryResult } from './pool.js';
import { parserOf } from './value-parsers.js';
import { noticingWriteFaults } from './write-faults.js';

export interface EmbeddedPool extends Pool {
  readonly fsyncs: number;
}

const REOPEN_AFTER_MS = 3000;
const LEAST_FREE_BYTES = 1024 * 1024;

/** PGlite has one connection, so callers take turns. */
export async function openEmbeddedPool(dataDir: string): Promise<EmbeddedPool> {
  const unlock = lockDirectory(dataDir);
  const directory = path.resolve(dataDir, 'postgres');
  const writeFaults$ = new Subject<CannotWrite>();
  let engine = new EmbeddedEngine(directory);
  let [fsyncs, reopenAtMs, isClosed] = [0, 0, false];
  let lastTurn = Promise.resolve();

  function isFull(): boolean {
    const { bavail, bsize, blocks } = fs.statfsSync(dataDir);
    return blocks > 0 && bavail * bsize < LEAST_FREE_BYTES;
  }

  async function takeTurn(): Promise<() => void> {
    const previous = lastTurn;
    let release = () => {};
    lastTurn = new Promise((resolve) => (release = resolve));
    await previous;
    return release;
  }

  /** It dies when it cannot write its log, as a server does, and recovers from that log as it opens. */
  async function reopen(): Promise<void> {
    await engine.stop();
    engine = new EmbeddedEngine(directory);
    await engine.opened.catch(() => (reopenAtMs = performance.now() + REOPEN_AFTER_MS));
  }

  /** The engine changes only between turns, so no transaction goes on in one that did not begin it. */
  async function connect(): Promise<Connection> {
    const release = await takeTurn();
    if (engine.failure && !isClosed && performance.now() >= reopenAtMs && !isFull()) await reopen();
    return noticingWriteFaults({ query, release }, (error) => writeFaults$.next(error));
  }

  async function query(text: string, parameters: readonly unknown[]): Promise<QueryResult> {
    const reply = await engine.ask({ text, values: parameters.map(toText) });
    fsyncs = reply.fsyncs;
    if ('fault' in reply) throw Object.assign(new Error(reply.fault.message), reply.fault);
    return parseResult(reply.result);
  }

  await engine.opened.catch(async (error: Error) => {
    await engine.stop();
    unlock();
    throw new OperatorError(`The database in ${path.resolve(dataDir)} cannot be opened: ${error.message}`);
  });

  return {
    embedded: true,
    get fsyncs() {
      return fsyncs;
    },
    writeFaults$,
    connect,
    reconnect: () => {},
    isFull,
    // No other process can write here, so there is nothing to hear.
    listen: () => {},
    async end() {
      const release = await takeTurn();
      isClosed = true;
      // If it cannot save its last pages, they are in its log.
      await engine.ask('close').catch(() => undefined);
      engine.failure = new Error('The database is closed');
      release();
      await engine.stop();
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
