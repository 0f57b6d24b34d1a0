export interface KnownBank {
  readonly countryCode: string;
  readonly name: string;
  /** How the bank's local and SWIFT codes begin. */
  readonly prefixes: readonly string[];
}

const banks = (countryCode: string, byName: Record<string, string>): KnownBank[] =>
  Object.entries(byName).map(([name, prefixes]) => ({ countryCode, name, prefixes: prefixes.split(' ') }));

/** The large banks of the main corridors, to suggest a name. Any other bank can be typed. */
const KNOWN_BANKS: readonly KnownBank[] = [
  ...banks('AU', {
    ANZ: '01 ANZBAU',
    Westpac: '03 73 WPACAU',
    'Commonwealth Bank': '06 76 CTBAAU',
    'National Australia Bank': '08 NATAAU',
    'Macquarie Bank': '18 MACQAU',
    'Bendigo Bank': '633 BENDAU',
  }),
  ...banks('NZ', {
    ANZ: '01 06 ANZBNZ',
    'Bank of New Zealand': '02 BKNZNZ',
    Westpac: '03 WPACNZ',
    ASB: '12 ASBBNZ',
    Kiwibank: '38 KIWINZ',
  }),
  ...banks('HK', {
    'Standard Chartered': '003 SCBLHK',
    HSBC: '004 HSBCHK',
    'Bank of China (Hong Kong)': '012 BKCHHK',
    'Bank of East Asia': '015 BEASHK',
    'Hang Seng Bank': '024 HASEHK',
  }),
  ...banks('CN', {
    'Bank of China': 'BKCHCN',
    'Industrial and Commercial Bank of China': 'ICBKCN',
    'China Construction Bank': 'PCBCCN',
    'Agricultural Bank of China': 'ABOCCN',
    'Bank of Communications': 'COMMCN',
    'China Merchants Bank': 'CMBCCN',
  }),
  ...banks('IN', {
    'State Bank of India': 'SBIN',
    'HDFC Bank': 'HDFC',
    'ICICI Bank': 'ICIC',
    'Axis Bank': 'UTIB',
  }),
  ...banks('GB', { Barclays: 'BARCGB BUKBGB', 'Lloyds Bank': 'LOYDGB', NatWest: 'NWBKGB', HSBC: 'HBUKGB' }),
  ...banks('US', {
    'JPMorgan Chase': 'CHASUS',
    'Bank of America': 'BOFAUS',
    Citibank: 'CITIUS',
    'Wells Fargo': 'WFBIUS',
  }),
  ...banks('SG', { DBS: 'DBSSSG', OCBC: 'OCBCSG', 'United Overseas Bank': 'UOVBSG' }),
];

export function banksMatching(countryCode: string, bankCode?: string): KnownBank[] {
  return KNOWN_BANKS.filter(
    (bank) =>
      bank.countryCode === countryCode &&
      (!bankCode || bank.prefixes.some((prefix) => bankCode.startsWith(prefix))),
  );
}
