// How other systems write what is a choice here.
import { countryNamed } from '#shared/identifiers/country-names';
import type { RowCheck } from './kind.js';

/** A row without its empty cells, for a schema whose fields are optional. */
export const filledIn = (values: RowCheck['values']) =>
  Object.fromEntries(Object.entries(values).filter(([, value]) => value !== ''));

/** Undefined for an empty cell, and for one that is refused. */
export function choiceIn<Choice extends string>(
  { values, refuse }: RowCheck,
  field: string,
  words: Readonly<Record<Choice, RegExp>>,
  problem: string,
): Choice | undefined {
  const given = (values[field] ?? '').normalize('NFKC');
  if (given === '') return undefined;
  return (
    (Object.keys(words) as Choice[]).find((choice) => words[choice].test(given)) ?? refuse(field, problem)
  );
}

export const isTicked = (row: RowCheck, field: string) =>
  choiceIn(row, field, { yes: /^(y|yes|true|1|x|是)$/i, no: /^(n|no|false|0|-|否)$/i }, 'Write Yes or No') ===
  'yes';

export function countryIn({ values, refuse }: RowCheck, field: string): string | undefined {
  const given = values[field] ?? '';
  return given === ''
    ? undefined
    : (countryNamed(given) ?? refuse(field, 'Give a country by its name or its two-letter code'));
}
