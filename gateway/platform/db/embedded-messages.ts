import type { Outcome, Statement } from './exchange.js';

export type WorkerRequest = readonly Statement[] | 'close';

export interface RawFault {
  readonly message: string;
  readonly code: string | undefined;
  readonly constraint: string | undefined;
}

export interface WorkerReply extends Outcome<RawFault> {
  /** How many times the database has flushed a file to disk. */
  readonly fsyncs: number;
}
