import type { Observable } from 'rxjs';

export interface QueryResult {
  readonly command: string;
  readonly rowCount: number | null;
  readonly rows: Record<string, unknown>[];
}

export interface Connection {
  /**
   * With no parameters, the text may hold several statements, and the result is the last one's. Queries that are
   * asked for in one turn share a round trip, so outside a transaction ask for one at a time.
   */
  query(text: string, parameters: readonly unknown[]): Promise<QueryResult>;
  release(): void;
}

/** What the embedded database and a PostgreSQL server have in common. */
export interface Pool {
  readonly embedded: boolean;
  readonly writeFaults$: Observable<CannotWrite>;
  connect(): Promise<Connection>;
  /** On a server, one more connection, which waits behind no other work. */
  connectAhead(): Promise<Connection>;
  /** Lends none of its present connections again. */
  reconnect(): void;
  /** Whether its disk is known to be full. A server's cannot be seen from here. */
  isFull(): boolean;
  /** Calls back when another process sends `NOTIFY` on the channel. */
  listen(channel: string, wake: (payload?: string) => void): void;
  end(): Promise<void>;
}

/** The server could not be reached, or dropped the connection. A commit that was in flight may or may not have happened. */
export class DatabaseAway extends Error {
  constructor(cause: unknown) {
    super(cause instanceof Error ? cause.message : 'The database did not answer', { cause });
  }
}

export type WriteFault = 'diskFull' | 'readOnly';

/** The database is there, and takes no writes. */
export class CannotWrite extends DatabaseAway {
  constructor(
    readonly fault: WriteFault,
    cause: unknown,
  ) {
    super(cause);
  }
}

/** The SQLSTATE and constraint of a database error, from either database. */
export function databaseFault(error: unknown): { code?: unknown; constraint?: unknown } {
  return typeof error === 'object' && error !== null ? error : {};
}
