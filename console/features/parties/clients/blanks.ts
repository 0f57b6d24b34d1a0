import { z } from 'zod';

type Values = Record<string, unknown>;

/** A call's body as a form, in which an input left empty gives null. */
export function withBlanks<Output>(body: z.ZodType<Output>): z.ZodType<Output, Values> {
  const nullForBlank = (values: Values) =>
    Object.fromEntries(
      Object.entries(values).map(([name, value]) => [
        name,
        typeof value === 'string' && value.trim() === '' ? null : value,
      ]),
    );
  return z.preprocess(nullForBlank, body);
}

/** The named fields of a record, as that form's starting values. */
export function blanksOf<Row extends object>(
  row: Partial<Row> | undefined,
  fields: readonly (keyof Row & string)[],
): Record<string, string> {
  return Object.fromEntries(fields.map((field) => [field, String(row?.[field] ?? '')]));
}
