import { sql, type RawBuilder } from 'kysely';
import { CURRENCIES, decimalsOf } from '#shared/money/currency';

const UNUSUAL_DECIMALS = [...new Set(CURRENCIES.map(decimalsOf))].filter((decimals) => decimals !== 2);

/** Minor units as an exact amount, with its currency's decimals. */
export function inMajorUnits(minor: string, currencyColumn: string): RawBuilder<string> {
  const cases = UNUSUAL_DECIMALS.map((decimals) => {
    const codes = CURRENCIES.filter((code) => decimalsOf(code) === decimals).join(',');
    return `when ${currencyColumn} = any('{${codes}}') then ${(10 ** -decimals).toFixed(decimals)}`;
  });
  return sql.raw(`((${minor}) * case ${cases.join(' ')} else 0.01 end)`);
}
