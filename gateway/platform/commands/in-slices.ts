import type { ReadContext } from './context.js';

/** For a long read. Each call may be a transaction of its own, so that others get the embedded database in between. */
export type Read = <Result>(query: (context: ReadContext) => Promise<Result>) => Promise<Result>;

/** All in the transaction that is already open. */
export const within =
  (context: ReadContext): Read =>
  (query) =>
    query(context);
