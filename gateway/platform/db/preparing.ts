// Planning costs more than running most statements, so both databases keep their plans, within these bounds.
const MOST_STATEMENTS = 1000;
const MOST_CHARACTERS = 2_000_000;

/** Past these, it is an insert of many rows or a long list of ids, and the next will have another length. */
const MOST_VALUES = 500;
const LONGEST = 50_000;

const ONE_QUERY = /^\s*(select|with)\b[^;]*$/;

/** Other text that has no values may be several statements, which cannot be prepared. */
export const isOneStatement = (text: string, values: readonly unknown[]): boolean =>
  values.length > 0 || ONE_QUERY.test(text);

export const isWorthKeeping = (text: string, values: readonly unknown[]): boolean =>
  values.length <= MOST_VALUES && text.length <= LONGEST;

export const isTooMuchToKeep = (statements: number, characters: number): boolean =>
  statements > MOST_STATEMENTS || characters > MOST_CHARACTERS;

/** By a statement's command tag. A prepared statement refuses to give other columns than it first did. */
export const changesSchema = (tag: string): boolean => /^(ALTER|DROP|DO|CALL)\b/.test(tag);
