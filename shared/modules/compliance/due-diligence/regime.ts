/** Australia's international funds transfer instructions, and New Zealand's prescribed transaction reports. */
export type Regime = 'ifti' | 'ptr';

const REGIMES: Partial<Record<string, Regime>> = { AU: 'ifti', NZ: 'ptr' };
/** Other countries, such as Hong Kong, ask for neither. */
export const regimeIn = (countryCode: string) => REGIMES[countryCode];
