export const MOVE_KINDS = ['clients', 'balances', 'beneficiaries', 'forwards'] as const;
export type MoveKind = (typeof MOVE_KINDS)[number];

export interface MoveColumn {
  /** Its own heading first, then others that mean it. */
  readonly headings: readonly [string, ...string[]];
  readonly kind?: 'amount' | 'date';
  readonly required?: true;
}

const client = {
  headings: ['Client ID', 'Client', 'Client reference', 'Client number', 'Customer ID', 'Customer number'],
  required: true,
} as const;
const country = { headings: ['Country', 'Country code'], required: true } as const;
const currency = { headings: ['Currency', 'Currency code', 'CCY'], required: true } as const;
const postcode = { headings: ['Postcode', 'Postal code', 'ZIP'] } as const;

const MOVE_COLUMNS = {
  clients: {
    client,
    name: { headings: ['Name', 'Client name', 'Legal name', 'Company name'], required: true },
    type: { headings: ['Type', 'Client type', 'Category'], required: true },
    countryCode: country,
    businessNumber: { headings: ['Business number', 'ABN', 'NZBN', 'BRN'] },
    address: { headings: ['Address', 'Street'] },
    city: { headings: ['City', 'Suburb'] },
    postcode,
    email: { headings: ['Admin e-mail', 'E-mail', 'E-mail address'] },
  },
  balances: {
    client,
    currencyCode: currency,
    amount: { headings: ['Balance', 'Amount', 'Opening balance'], kind: 'amount', required: true },
  },
  beneficiaries: {
    client,
    name: { headings: ['Beneficiary name', 'Beneficiary', 'Payee', 'Name'], required: true },
    type: { headings: ['Beneficiary type', 'Type'] },
    countryCode: country,
    currencyCode: currency,
    accountNumber: { headings: ['Account number', 'Account no', 'IBAN'], required: true },
    bankCode: { headings: ['Bank code', 'BSB', 'SWIFT', 'BIC', 'Sort code', 'Routing number'] },
    branchCode: { headings: ['Branch code'] },
    bankName: { headings: ['Bank name', 'Bank'] },
    address: { headings: ['Address', 'Street'] },
    city: { headings: ['City', 'Suburb'] },
    postcode,
  },
  forwards: {
    client,
    reference: { headings: ['Deal reference', 'Reference', 'Deal number', 'Deal ID'], required: true },
    sellCurrencyCode: { headings: ['Sell currency'], required: true },
    sellAmount: { headings: ['Sell amount'], kind: 'amount', required: true },
    buyCurrencyCode: { headings: ['Buy currency'], required: true },
    buyAmount: { headings: ['Buy amount'], kind: 'amount', required: true },
    rate: { headings: ['Rate', 'Client rate', 'Exchange rate'], kind: 'amount', required: true },
    tradeDate: { headings: ['Trade date', 'Deal date'], kind: 'date', required: true },
    settlementDate: {
      headings: ['Value date', 'Settlement date', 'Maturity date'],
      kind: 'date',
      required: true,
    },
    startDate: { headings: ['Window start', 'Start date'], kind: 'date' },
    margin: { headings: ['Initial margin', 'Margin held', 'Deposit'], kind: 'amount' },
    costRate: { headings: ['Cost rate'], kind: 'amount' },
    provider: { headings: ['Covered with', 'Provider', 'Liquidity provider'] },
  },
} as const satisfies Record<MoveKind, Record<string, MoveColumn>>;

export const columnsOf = (kind: MoveKind): [field: string, column: MoveColumn][] =>
  Object.entries(MOVE_COLUMNS[kind]);
