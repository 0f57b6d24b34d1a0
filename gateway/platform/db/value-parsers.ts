import pg from 'pg';

type Parser = (text: string) => unknown;

const overrides = new pg.TypeOverrides();
overrides.setTypeParser(pg.types.builtins.INT8, BigInt);
// A calendar date stays a string: as a `Date` it would shift with the machine's time zone.
overrides.setTypeParser(pg.types.builtins.DATE, String);

/** Both databases return text and share these parsers, so a value reads the same from either. */
export const valueParsers = overrides;

export function parserOf(typeId: number): Parser {
  return overrides.getTypeParser(typeId) as unknown as Parser;
}
