import fs from 'node:fs';
import path from 'node:path';
import { Subject } from 'rxjs';
import { OperatorError } from '../operator-error.js';
import { lockDirectory } from './directory-lock.js';
import { EmbeddedEngine } from './embedded-engine.js';
import { exchanging, type Outcome, type Statement } from './exchange.js';
import type { CannotWrite, Connection, Pool } from './pool.js';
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
    return noticingWriteFaults({ query: exchanging(exchange), release }, (error) => writeFaults$.next(error));
  }

  async function exchange(statements: readonly Statement[]): Promise<Outcome> {
    const { results, fault, ...reply } = await engine.ask(
      statements.map(({ text, values }) => ({ text, values })),
    );
    fsyncs = reply.fsyncs;
    return { results, fault: fault && Object.assign(new Error(fault.message), fault) };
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
    connectAhead: connect,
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
