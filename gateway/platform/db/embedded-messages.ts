export type WorkerRequest = { readonly text: string; readonly values: (string | null)[] } | 'close';

export interface RawResult {
  readonly tag: string;
  readonly columns: { name: string; typeId: number }[];
  readonly rows: (string | null)[][];
}

interface RawFault {
  readonly message: string;
  readonly code: string | undefined;
  readonly constraint: string | undefined;
}

export type WorkerReply = ({ readonly result: RawResult } | { readonly fault: RawFault }) & {
  /** How many times the database has flushed a file to disk. */
  readonly fsyncs: number;
};
