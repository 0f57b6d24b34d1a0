// A round trip costs more than most statements, so those that are asked for together travel together.
import type { QueryResult } from './pool.js';
import { parserOf } from './value-parsers.js';

export type WireValue = string | Buffer | null;

export interface Statement {
  readonly text: string;
  readonly values: WireValue[];
}

export interface Column {
  readonly name: string;
  readonly typeId: number;
}

export interface RawResult {
  readonly tag: string;
  readonly columns: readonly Column[];
  readonly rows: (string | null)[][];
}

/** The statements' results, in order, up to the first that failed. None after that one has run. */
export interface Outcome<Fault = unknown> {
  readonly results: readonly RawResult[];
  readonly fault?: Fault;
}

const ONE_QUERY = /^\s*(select|with|insert|update|delete|begin|commit|rollback)\b[^;]*$/;

/** Other text that has no values may be several statements, which cannot be prepared. It travels alone. */
export const isOneStatement = ({ text, values }: Statement): boolean =>
  values.length > 0 || ONE_QUERY.test(text);

function toText(value: unknown): string | null {
  if (value === null || value === undefined) return null;
  if (typeof value === 'string') return value;
  if (typeof value === 'bigint' || typeof value === 'number') return value.toString();
  if (value instanceof Date) return value.toISOString();
  if (value instanceof Uint8Array) return `\\x${Buffer.from(value).toString('hex')}`;
  if (!Array.isArray(value)) return JSON.stringify(value);
  const items = value
    .map(toText)
    .map((item) => (item === null ? 'NULL' : `"${item.replace(/["\\]/g, '\\$&')}"`));
  return `{${items.join(',')}}`;
}

export const toWire = (value: unknown): WireValue => (Buffer.isBuffer(value) ? value : toText(value));

function parseResult({ tag, columns, rows }: RawResult): QueryResult {
  const words = tag.split(' ');
  const parsers =
    rows.length === 0 ? [] : columns.map(({ name, typeId }) => ({ name, parse: parserOf(typeId) }));
  return {
    command: words[0] ?? '',
    rowCount: Number(words.at(-1)) || 0,
    rows: rows.map((values) => {
      const row: Record<string, unknown> = {};
      parsers.forEach(({ name, parse }, index) => {
        const text = values[index] ?? null;
        row[name] = text === null ? null : parse(text);
      });
      return row;
    }),
  };
}

interface Asked extends Statement {
  resolve(result: RawResult): void;
  reject(error: unknown): void;
}

/** Gives a connection's `query`. A failure is also the answer to whatever was asked behind it, which is not run. */
export function exchanging(exchange: (statements: readonly Statement[]) => Promise<Outcome>) {
  const waiting: Asked[] = [];
  let isBusy = false;

  async function sendAll(): Promise<void> {
    while (waiting.length > 0) {
      const alone = waiting.findIndex((each) => !isOneStatement(each));
      const sent = waiting.splice(0, alone < 0 ? waiting.length : Math.max(alone, 1));
      const { results, fault } = await exchange(sent).catch((error: unknown): Outcome => ({
        results: [],
        fault: error,
      }));
      // A statement that commits by itself can fail after it has given its result.
      const succeeded = fault ? results.slice(0, sent.length - 1) : results;
      succeeded.forEach((result, index) => sent[index]?.resolve(result));
      if (fault)
        for (const each of [...sent.slice(succeeded.length), ...waiting.splice(0)]) each.reject(fault);
    }
    isBusy = false;
  }

  return (text: string, parameters: readonly unknown[]): Promise<QueryResult> =>
    new Promise<RawResult>((resolve, reject) => {
      waiting.push({ text, values: parameters.map(toWire), resolve, reject });
      if (!isBusy) process.nextTick(() => void sendAll());
      isBusy = true;
    }).then(parseResult);
}
