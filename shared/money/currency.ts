/** ISO 4217 codes by their number of decimals. `Intl` is not used, as it disagrees for IDR, HUF and others. */
const CODES_BY_DECIMALS = {
  0: 'CLP ISK JPY KRW UGX VND VUV XAF XOF XPF',
  2:
    'AED ARS AUD BDT BND BRL BWP CAD CHF CNY COP CRC CZK DKK DOP DZD EGP EUR FJD GBP GEL GHS GTQ HKD HUF ' +
    'IDR ILS INR JMD KES KHR KZT LAK LKR MAD MOP MUR MXN MYR NGN NOK NPR NZD PEN PGK PHP PKR PLN QAR RON ' +
    'RSD RUB SAR SBD SEK SGD THB TOP TRY TTD TWD TZS UAH USD UYU WST ZAR ZMW',
  3: 'BHD IQD JOD KWD OMR TND',
};

const DECIMALS = new Map(
  Object.entries(CODES_BY_DECIMALS).flatMap(([decimals, codes]) =>
    codes.split(' ').map((code) => [code, Number(decimals)] as const),
  ),
);

export const CURRENCIES: readonly string[] = [...DECIMALS.keys()].sort();

export function isCurrency(code: string): boolean {
  return DECIMALS.has(code);
}

export function decimalsOf(currency: string): number {
  const decimals = DECIMALS.get(currency);
  if (decimals === undefined) throw new RangeError(`${currency} is not a known currency`);
  return decimals;
}
