// Planning costs more than running most statements, so each connection keeps the plans of its latest.
import { isOneStatement, type Column, type Outcome, type RawResult, type Statement } from './exchange.js';

const MOST_STATEMENTS = 1000;
const MOST_CHARACTERS = 2_000_000;

/** Past these, it is an insert of many rows or a long list of ids, and the next will have another length. */
const MOST_VALUES = 500;
const LONGEST = 50_000;

/** By a statement's command tag. A prepared statement refuses to give other columns than it first did. */
const CHANGES_SCHEMA = /^(ALTER|DROP|DO|CALL)\b/;
/** The SQLSTATE of that refusal, when another process changed the table. */
const PLAN_OUTDATED = '0A000';

/** The messages of PostgreSQL's protocol that either database is sent. */
export interface Wire {
  query(text: string): void;
  close(name: string): void;
  parse(name: string, text: string): void;
  bind(name: string, values: Statement['values']): void;
  describe(): void;
  execute(): void;
  sync(): void;
}

interface Prepared {
  readonly name: string;
  columns?: readonly Column[];
}

/** Takes the answers to one exchange, as they come. */
export interface Reader {
  described(fields: readonly { name: string; dataTypeID: number }[]): void;
  row(values: (string | null)[]): void;
  completed(tag: string): void;
  end<Fault extends { code?: string }>(fault?: Fault): Outcome<Fault>;
}

/** One connection's prepared statements. */
export class Statements {
  /** By text, with the least lately used first. */
  private readonly prepared = new Map<string, Prepared>();
  private readonly outdated: string[] = [];
  private named = 0;
  private characters = 0;
  private schemaSeen = 0;

  /** `schema` counts changes to the tables, for all of a pool's connections. */
  constructor(private readonly schema = { changes: 0 }) {}

  /** They end in one Sync, so the database skips whatever follows a failure. */
  send(wire: Wire, statements: readonly Statement[]): Reader {
    const [first] = statements;
    if (first && !isOneStatement(first)) {
      wire.query(first.text);
      return this.readerOf([], []);
    }
    this.makeRoomFor(statements.filter(({ text }) => !this.prepared.has(text)).length);
    for (const name of this.outdated.splice(0)) wire.close(name);
    const prepared = statements.map((statement) => {
      const kept = this.prepare(wire, statement);
      wire.bind(kept.name, statement.values);
      if (!kept.columns) wire.describe();
      wire.execute();
      return kept;
    });
    wire.sync();
    return this.readerOf(statements, prepared);
  }

  private prepare(wire: Wire, { text, values }: Statement): Prepared {
    const known = this.prepared.get(text);
    const isWorthKeeping = values.length <= MOST_VALUES && text.length <= LONGEST;
    const prepared = known ?? { name: isWorthKeeping ? `crossrate_${this.named++}` : '' };
    if (!known) wire.parse(prepared.name, text);
    if (!isWorthKeeping) return prepared;
    if (!known) this.characters += text.length;
    this.prepared.delete(text);
    this.prepared.set(text, prepared);
    return prepared;
  }

  private makeRoomFor(count: number): void {
    for (const text of this.prepared.keys()) {
      const isTooMuch = this.prepared.size + count > MOST_STATEMENTS || this.characters > MOST_CHARACTERS;
      if (!isTooMuch && this.schemaSeen === this.schema.changes) break;
      this.forget(text);
    }
    this.schemaSeen = this.schema.changes;
  }

  private forget(text: string): void {
    const prepared = this.prepared.get(text);
    if (!prepared) return;
    this.outdated.push(prepared.name);
    this.characters -= text.length;
    this.prepared.delete(text);
  }

  /** Text that is not prepared has the result of its last statement. */
  private readerOf(statements: readonly Statement[], prepared: readonly Prepared[]): Reader {
    const results: RawResult[] = [];
    let described: Column[] = [];
    let rows: RawResult['rows'] = [];
    return {
      described: (fields) =>
        (described = fields.map(({ name, dataTypeID }) => ({ name, typeId: dataTypeID }))),
      row: (values) => rows.push(values),
      completed: (tag) => {
        const kept = prepared[results.length];
        if (CHANGES_SCHEMA.test(tag)) this.schema.changes++;
        results.push({ tag, rows, columns: kept ? (kept.columns ??= described) : described });
        [described, rows] = [[], []];
      },
      end: (fault) => {
        if (fault?.code === PLAN_OUTDATED) this.schema.changes++;
        // These may never have been prepared.
        for (const { text } of statements.slice(results.length))
          if (!this.prepared.get(text)?.columns) this.forget(text);
        const last = results.at(-1) ?? { tag: '', columns: [], rows: [] };
        return { results: statements.length > 0 ? results : [last], fault };
      },
    };
  }
}
