import { Worker } from 'node:worker_threads';
import { builtFile } from '../built-files.js';
import type { WorkerReply, WorkerRequest } from './embedded-messages.js';
import { DatabaseAway } from './pool.js';

/** One life of the thread that runs PGlite. It answers in the order in which it is asked. */
export class EmbeddedEngine {
  /** Why it has ended, once it has. */
  failure: Error | undefined;
  /** Rejects if the database cannot be opened. */
  readonly opened: Promise<unknown>;

  private readonly worker: Worker;
  private readonly waiting: { resolve: (reply: WorkerReply) => void; reject: (error: Error) => void }[] = [];

  constructor(directory: string) {
    const end = (cause: Error) => this.fail(new DatabaseAway(cause));
    this.worker = new Worker(builtFile('gateway/platform/db/embedded-worker.js'), {
      workerData: directory,
      execArgv: [],
    })
      .on('message', (reply: WorkerReply | { died: string }) => {
        if (typeof reply === 'object' && 'died' in reply) end(new Error(reply.died));
        else this.waiting.shift()?.resolve(reply);
      })
      .on('error', end)
      .on('exit', () => end(new Error('The embedded database has stopped')));
    this.opened = this.nextReply();
  }

  ask(request: WorkerRequest): Promise<WorkerReply> {
    this.worker.postMessage(request);
    return this.nextReply();
  }

  /** Resolves once the thread has gone, and can write no more. */
  async stop(): Promise<void> {
    await this.worker.terminate();
  }

  private nextReply(): Promise<WorkerReply> {
    return new Promise((resolve, reject) =>
      this.failure ? reject(this.failure) : this.waiting.push({ resolve, reject }),
    );
  }

  private fail(error: Error): void {
    this.failure ??= error;
    for (const waiter of this.waiting.splice(0)) waiter.reject(this.failure);
  }
}
