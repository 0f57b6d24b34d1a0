import { isCountry } from '../contract/fields.js';
import { nameKeyOf } from '../text/fold.js';

const keyOf = (name: string) => nameKeyOf(name.replace(/[&＆]/g, 'and')).replace(/\p{N}/gu, '');

const LETTERS = [...'ABCDEFGHIJKLMNOPQRSTUVWXYZ'];
const CODES = LETTERS.flatMap((first) => LETTERS.map((second) => first + second)).filter(isCountry);
const NAMERS = ['en', 'zh'].flatMap((language) =>
  (['long', 'short'] as const).map((style) => new Intl.DisplayNames(language, { type: 'region', style })),
);

/** ISO 3166's three-letter codes. The two-letter code follows one that does not start with it. */
const LONG_CODES = `
  ABW:AW AFG AGO:AO AIA ALA:AX ALB AND:AD ARE:AE ARG ARM:AM ASM ATA:AQ ATF:TF ATG:AG AUS AUT:AT AZE BDI:BI
  BEL BEN:BJ BES:BQ BFA BGD:BD BGR BHR BHS:BS BIH:BA BLM BLR:BY BLZ:BZ BMU BOL BRA BRB:BB BRN:BN BTN BVT
  BWA CAF:CF CAN CCK CHE CHL:CL CHN:CN CIV CMR COD:CD COG:CG COK:CK COL COM:KM CPV:CV CRI CUB CUW:CW CXR
  CYM:KY CYP CZE DEU DJI DMA DNK:DK DOM DZA ECU EGY ERI ESH:EH ESP EST:EE ETH FIN FJI FLK:FK FRA FRO:FO
  FSM:FM GAB GBR GEO GGY GHA GIB GIN:GN GLP:GP GMB GNB:GW GNQ:GQ GRC GRD:GD GRL:GL GTM GUF:GF GUM GUY:GY
  HKG HMD HND HRV HTI HUN IDN IMN IND IOT IRL:IE IRN IRQ:IQ ISL ISR:IL ITA JAM:JM JEY JOR JPN KAZ:KZ KEN
  KGZ KHM KIR KNA KOR:KR KWT LAO LBN LBR:LR LBY:LY LCA LIE LKA LSO LTU LUX LVA MAC:MO MAF:MF MAR MCO MDA
  MDG:MG MDV:MV MEX:MX MHL MKD MLI MLT:MT MMR MNE:ME MNG MNP:MP MOZ:MZ MRT MSR MTQ:MQ MUS MWI MYS MYT:YT
  NAM NCL NER NFK NGA NIC NIU:NU NLD NOR NPL NRU NZL OMN PAK:PK PAN PCN:PN PER PHL PLW:PW PNG:PG POL:PL
  PRI PRK:KP PRT:PT PRY:PY PSE PYF:PF QAT REU ROU RUS RWA SAU SDN SEN:SN SGP SGS:GS SHN SJM SLB:SB SLE
  SLV:SV SMR SOM SPM:PM SRB:RS SSD STP SUR:SR SVK:SK SVN:SI SWE:SE SWZ:SZ SXM SYC:SC SYR TCA TCD:TD TGO
  THA TJK TKL TKM:TM TLS TON TTO TUN:TN TUR:TR TUV:TV TWN TZA UGA UKR:UA UMI URY:UY USA UZB VAT VCT VEN
  VGB VIR VNM VUT WLF:WF WSM YEM ZAF ZMB ZWE`;

const OTHER_NAMES = {
  AE: ['UAE'],
  CD: ['Democratic Republic of the Congo'],
  CI: ['Ivory Coast'],
  CZ: ['Czech Republic'],
  GB: ['Great Britain', 'England', 'Scotland', 'Northern Ireland'],
  KP: ["Democratic People's Republic of Korea", 'DPRK'],
  KR: ['Republic of Korea'],
  LA: ["Lao People's Democratic Republic"],
  MM: ['Burma'],
  RU: ['Russian Federation'],
  SY: ['Syrian Arab Republic'],
  TR: ['Turkey'],
  TW: ['Republic of China'],
  US: ['United States of America', 'New Jersey', 'New Mexico'],
};

const NAMES = [
  ...CODES.flatMap((code) =>
    [code, ...NAMERS.map((names) => names.of(code) ?? code)].map((name) => [name, code] as const),
  ),
  ...LONG_CODES.trim()
    .split(/\s+/)
    .map((codes) => [codes.slice(0, 3), codes.slice(4) || codes.slice(0, 2)] as const),
  ...Object.entries(OTHER_NAMES).flatMap(([code, names]) => names.map((name) => [name, code] as const)),
];
const COUNTRIES = new Map(NAMES.map(([name, code]) => [keyOf(name), code]));

const FORM_OF_STATE = /\b(the|of|islamic|federal|people['’]?s|socialist|republic|rep|kingdom|union)\b/gi;

/** From a code or a name, in English or Chinese. A formal name may be turned round, as in `Iran, Islamic Republic of`. */
export function countryNamed(name: string): string | undefined {
  if (/^\W*n\/a\W*$/i.test(name)) return undefined;
  const turned = name
    .replace(/\(the\)|\bthe(?= democratic| republic)/gi, '')
    .replace(/^([^,(]+)[,(](.+)$/, '$2 $1');
  const bare = keyOf(turned.replace(FORM_OF_STATE, ''));
  // What is left of Union St is no name, though it is a code.
  const keys = [keyOf(name), keyOf(turned), ...(bare.length > 3 ? [bare] : [])];
  return keys.map((key) => COUNTRIES.get(key)).find(Boolean);
}
