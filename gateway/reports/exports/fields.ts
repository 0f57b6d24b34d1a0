import { z } from 'zod';
import { decimal } from '#shared/contract/reply';
import type { CellKind, SheetColumn } from '#shared/files/sheet/sheet';
import { wordsOf } from '#shared/text/words';

export interface Field extends SheetColumn {
  readonly key: string;
  valueIn(row: unknown): string | null;
}

/** They mean something to a program, and nothing in a spreadsheet. */
const INTERNAL = /^(id|version|allowedActions)$|(?<!^pay)Ids?$/;

function bare(schema: z.core.$ZodType): z.core.$ZodType {
  const isWrapped =
    schema instanceof z.ZodNullable || schema instanceof z.ZodOptional || schema instanceof z.ZodDefault;
  return isWrapped ? bare(schema.unwrap()) : schema;
}

type Show = (value: unknown) => string;

function presentationOf(
  schema: z.core.$ZodType,
  showMoment: (at: string) => string,
): [CellKind, Show] | undefined {
  if (schema instanceof z.ZodEnum) return ['text', (value) => wordsOf(String(value))];
  if (schema instanceof z.ZodBoolean) return ['text', (value) => (value ? 'Yes' : 'No')];
  if (schema instanceof z.ZodNumber) return ['number', String];
  if (schema instanceof z.ZodArray) {
    const [, show] = presentationOf(bare(schema.element), showMoment) ?? [];
    return show && ['text', (items) => (items as unknown[]).map(show).join(', ')];
  }
  if (!(schema instanceof z.ZodString)) return undefined;
  const { format, description } = schema.meta() ?? {};
  if (format === 'date-time') return ['moment', (value) => showMoment(String(value))];
  return [format === 'date' ? 'date' : description === decimal.description ? 'number' : 'text', String];
}

const valueAt = (path: readonly string[], row: unknown) =>
  path.reduce((within, name) => (within as Record<string, unknown> | null | undefined)?.[name], row);

/** A column for each plain value that the schema names. Whatever it does not name stays out of the file. */
export function fieldsOf(
  schema: z.core.$ZodType,
  showMoment: (at: string) => string,
  path: readonly string[] = [],
): Field[] {
  const inner = bare(schema);
  if (inner instanceof z.ZodObject) {
    return Object.entries<z.core.$ZodType>(inner.shape)
      .filter(([name]) => !INTERNAL.test(name))
      .flatMap(([name, field]) => fieldsOf(field, showMoment, [...path, name]));
  }
  const presentation = presentationOf(inner, showMoment);
  if (!presentation) return [];
  const [kind, show] = presentation;
  const header = wordsOf(
    path.map((name, depth) => (depth === 0 ? name : wordsOf(name).toLowerCase())).join(' '),
  );

  function valueIn(row: unknown): string | null {
    const value = valueAt(path, row);
    return value === null || value === undefined ? null : show(value);
  }
  return [
    {
      key: path.join('.'),
      header: header.replace(/currency code$/i, (words) => words.slice(0, -5)),
      kind,
      valueIn,
    },
  ];
}

interface Chosen {
  readonly key: string;
  readonly header: string;
  readonly labels?: Readonly<Record<string, string>>;
}

function renamed(field: Field, { header, labels }: Chosen): Field {
  if (!labels) return { ...field, header };
  const [words, path] = [new Map<unknown, string>(Object.entries(labels)), field.key.split('.')];
  return { ...field, header, valueIn: (row) => words.get(valueAt(path, row)) ?? field.valueIn(row) };
}

/** The chosen fields first, renamed, and then the others. */
export function arranged(fields: readonly Field[], chosen: readonly Chosen[], only = false): Field[] {
  const isPartOf = (field: Field, key: string) => field.key === key || field.key.startsWith(`${key}.`);
  const first = chosen.flatMap((column) =>
    fields
      .filter((field) => isPartOf(field, column.key))
      .map((field) => (field.key === column.key ? renamed(field, column) : field)),
  );
  return only
    ? first
    : [...first, ...fields.filter((field) => !chosen.some(({ key }) => isPartOf(field, key)))];
}
