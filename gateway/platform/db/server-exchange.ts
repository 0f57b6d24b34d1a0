import type pg from 'pg';
import type { Outcome, Statement } from './exchange.js';
import type { Reader, Statements, Wire } from './statements.js';

const wireOf = (connection: pg.Connection): Wire => ({
  query: (text) => connection.query(text),
  close: (name) => connection.close({ type: 'S', name }, true),
  parse: (name, text) => connection.parse({ name, text, types: [] }, true),
  bind: (statement, values) => connection.bind({ statement, values }, true),
  describe: () => connection.describe({ type: 'P' }, true),
  execute: () => connection.execute(null, true),
  sync: () => connection.sync(),
});

/** The driver's own pipelining puts a Sync after each statement, so the server would answer each by itself, and go on after a failure. */
export function exchangeWith(
  client: pg.PoolClient,
  prepared: Statements,
  statements: readonly Statement[],
): Promise<Outcome<Error & { code?: string }>> {
  return new Promise((resolve) => {
    let reader: Reader | undefined;
    const end = (fault?: Error & { code?: string }) => resolve(reader?.end(fault) ?? { results: [], fault });
    client.query({
      submit(connection: pg.Connection) {
        connection.stream.cork();
        reader = prepared.send(wireOf(connection), statements);
        connection.stream.uncork();
      },
      handleRowDescription: ({ fields }: { fields: pg.FieldDef[] }) => reader?.described(fields),
      handleDataRow: ({ fields }: { fields: (string | null)[] }) => reader?.row(fields),
      handleCommandComplete: ({ text }: { text: string }) => reader?.completed(text),
      handleEmptyQuery: () => reader?.completed(''),
      handleError: end,
      handleReadyForQuery: () => end(),
    });
  });
}
