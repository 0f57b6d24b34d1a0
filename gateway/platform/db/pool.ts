export interface QueryResult {
  readonly command: string;
  readonly rowCount: number | null;
  readonly rows: Record<string, unknown>[];
}

export interface Connection {
  /** With no parameters, the text may hold several statements, and the result is the last one's. */
  query(text: string, parameters: readonly unknown[]): Promise<QueryResult>;
  release(): void;
}

/** What the embedded database and a PostgreSQL server have in common. */
export interface Pool {
  readonly embedded: boolean;
  connect(): Promise<Connection>;
  /** Calls back when another process sends `NOTIFY` on the channel. */
  listen(channel: string, wake: () => void): void;
  end(): Promise<void>;
}

/** The server could not be reached, or dropped the connection. A commit that was in flight may or may not have happened. */
export class DatabaseAway extends Error {
  constructor(cause: unknown) {
    super(cause instanceof Error ? cause.message : 'The database did not answer', { cause });
  }
}

/** The SQLSTATE and constraint of a database error, from either database. */
export function databaseFault(error: unknown): { code?: unknown; constraint?: unknown } {
  return typeof error === 'object' && error !== null ? error : {};
}
