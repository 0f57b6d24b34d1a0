// A module never reads the tables of one above it. It declares what it must know, and those above list their answers.
import { sql, type RawBuilder } from 'kysely';

export interface Answer {
  register(): void;
}

/** Answers hold no state, so the gateways of one process share them. */
export function question<Args extends unknown[], Reply>(name: string) {
  const repliers = new Set<(...args: Args) => Reply>();
  return {
    answer: (reply: (...args: Args) => Reply): Answer => ({ register: () => void repliers.add(reply) }),

    /** Each module's reply. It fails when there is none, or a guard that nobody wired would let everything through. */
    ask: (...args: Args): Reply[] => {
      if (repliers.size === 0) throw new Error(`No module answers "${name}"`);
      return [...repliers].map((reply) => reply(...args));
    },
  };
}

/** Each answer is a `select` of these columns, in this order, so that the asker still needs only one statement. */
export function rowsQuestion<Row, Args extends unknown[] = []>(
  name: string,
  columns: readonly (keyof Row & string)[],
) {
  const { answer, ask } = question<Args, RawBuilder<unknown>>(name);
  const names = sql.join(columns.map((column) => sql.ref(column)));
  return {
    answer,
    rows: (...args: Args) =>
      sql<Row>`(select * from (${sql.join(ask(...args), sql` union all `)}) as answers (${names}))`,
  };
}
