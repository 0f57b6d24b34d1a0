import pg from 'pg';

type Parser = (text: string) => unknown;

const overrides = new pg.TypeOverrides();
overrides.setTypeParser(pg.types.builtins.INT8, BigInt);
// A calendar date stays a string: as a `Date` it would shift with the machine's time zone.
overrides.setTypeParser(pg.types.builtins.DATE, String);

// Each request reads its caller's permissions, which can be hundreds, and the driver takes them a letter at a time.
const TEXT_ARRAY: number = 1009;
const NEEDS_CARE = /^[^{]|^\{[{}]|"|NULL/;
const parseAnyArray = parserOf(TEXT_ARRAY);
overrides.setTypeParser(TEXT_ARRAY, (text: string) =>
  NEEDS_CARE.test(text) ? parseAnyArray(text) : text.slice(1, -1).split(','),
);

/** Both databases return text and share these parsers, so a value reads the same from either. */
export function parserOf(typeId: number): Parser {
  return overrides.getTypeParser(typeId) as unknown as Parser;
}
