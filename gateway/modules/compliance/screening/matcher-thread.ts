import { Worker } from 'node:worker_threads';
import type { Explanation, ListSource, Match } from '#shared/modules/compliance/screening/match';
import type { EntityType } from '#shared/modules/compliance/screening/party';
import { builtFile } from '#gateway/platform/built-files';
import type { Subject } from './matcher/identity.js';

export interface ScreenQuestion {
  readonly tenantId: string;
  /** `content` is sent only once the thread has said that it lacks the list. */
  readonly lists: readonly { source: ListSource; hash: string; content?: Uint8Array }[];
  readonly subjects: readonly Subject[];
  readonly threshold: number;
}

export type Question =
  ScreenQuestion | { readonly query: string; readonly candidate: string; readonly entityType: EntityType };
export type Answer =
  { found: Match[][] } | { missing: string[] } | { explanation: Explanation } | { error: string };

const ANSWER_WITHIN_MS = 60_000;

/** The thread answers in the order in which it is asked. It keeps the process alive only while it owes an answer. */
class MatcherThread {
  private readonly worker = new Worker(builtFile('gateway/modules/compliance/screening/matcher-worker.js'), {
    execArgv: [],
  });
  private readonly waiting: ((answer: Answer) => void)[] = [];
  isAlive = true;

  constructor() {
    this.worker.on('message', (answer: Answer) => this.waiting.shift()?.(answer));
    this.worker.on('error', (error) => this.end(error.message));
    this.worker.on('exit', () => this.end('the matcher stopped'));
    this.worker.unref();
  }

  ask(question: Question): Promise<Answer> {
    const timer = setTimeout(() => this.end('the matcher did not answer in time'), ANSWER_WITHIN_MS);
    return new Promise<Answer>((resolve) => {
      this.worker.postMessage(question);
      this.waiting.push(resolve);
    }).finally(() => clearTimeout(timer));
  }

  private end(error: string): void {
    this.isAlive = false;
    for (const resolve of this.waiting.splice(0)) resolve({ error });
    void this.worker.terminate();
  }
}

let thread: MatcherThread | undefined;

/** One thread serves the process. It holds nothing that the database lacks, so one that fails is simply replaced. */
export function askMatcher(question: Question): Promise<Answer> {
  if (!thread?.isAlive) thread = new MatcherThread();
  return thread.ask(question);
}
