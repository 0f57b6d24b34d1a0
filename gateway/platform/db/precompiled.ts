import { sql, type Compilable, type CompiledQuery, type RawBuilder } from 'kysely';
import type { Sql } from './tables.js';

export type Argument = string | null;

/** A query that changes nothing and locks nothing, so that it may be sent before it is asked for. */
export interface PlainRead<Row = unknown> extends CompiledQuery<Row> {
  readonly args: readonly Argument[];
  readonly given: (args: readonly Argument[]) => PlainRead<Row>;
}

const LOCKING = /pg_advisory|\bfor (no key update|update|key share|share)\b/;

/**
 * A `select` that is turned into SQL once, and that a command can [read ahead](read-ahead.ts). `build` is called with
 * stand-ins, so it must do nothing with its arguments but pass them on as values.
 */
export function precompiled<Args extends Argument[], Row>(
  build: (tx: Sql, ...args: Args) => Compilable<Row> | RawBuilder<Row>,
): (tx: Sql, ...args: Args) => Promise<Row[]> {
  let given: PlainRead<Row>['given'] | undefined;

  function compile(tx: Sql, count: number): PlainRead<Row>['given'] {
    const standIns = Array.from({ length: count }, (_, index) => `\0${index}`);
    const model = build(tx, ...(standIns as Args)).compile(tx);
    const places = model.parameters.map((value) => standIns.indexOf(value as string));
    if (
      !/^\s*select\b/.test(model.sql) ||
      LOCKING.test(model.sql) ||
      standIns.some((_, at) => !places.includes(at))
    )
      throw new Error(`This cannot be precompiled: ${model.sql}`);
    return function given(args) {
      const parameters = places.map((place, index) => (place < 0 ? model.parameters[index] : args[place]));
      return { sql: model.sql, query: model.query, queryId: model.queryId, parameters, args, given };
    };
  }

  return async (tx, ...args) => (await tx.executeQuery<Row>((given ??= compile(tx, args.length))(args))).rows;
}

/** An id that the planner cannot look at. Otherwise it may plan the statement afresh for each, which costs more than running it. */
export const anyId = (id: Argument) => sql<string>`(select ${id}::uuid)`;
