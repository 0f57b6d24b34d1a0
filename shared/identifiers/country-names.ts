import { isCountry } from '../contract/fields.js';
import { nameKeyOf } from '../text/fold.js';

const keyOf = (name: string) => nameKeyOf(name.replace(/[&＆]/g, 'and')).replace(/\p{N}/gu, '');

const LETTERS = [...'ABCDEFGHIJKLMNOPQRSTUVWXYZ'];
const CODES = LETTERS.flatMap((first) => LETTERS.map((second) => first + second)).filter(isCountry);
const NAMERS = ['en', 'zh'].flatMap((language) =>
  (['long', 'short'] as const).map((style) => new Intl.DisplayNames(language, { type: 'region', style })),
);

const COUNTRIES = new Map([
  ...CODES.flatMap((code) =>
    [code, ...NAMERS.map((names) => names.of(code) ?? code)].map((name) => [keyOf(name), code] as const),
  ),
  ...Object.entries({
    usa: 'US',
    unitedstatesofamerica: 'US',
    greatbritain: 'GB',
    england: 'GB',
    uae: 'AE',
    turkey: 'TR',
    aus: 'AU',
    nzl: 'NZ',
    gbr: 'GB',
    deu: 'DE',
    chn: 'CN',
    jpn: 'JP',
  }),
]);

/** From a code or a name, in English or Chinese. */
export function countryNamed(name: string): string | undefined {
  return COUNTRIES.get(keyOf(name));
}
