export const MOVE_KINDS = [
  'clients',
  'ratings',
  'classes',
  'owners',
  'margins',
  'limits',
  'balances',
  'debts',
  'beneficiaries',
  'forwards',
] as const;
export type MoveKind = (typeof MOVE_KINDS)[number];

export interface MoveColumn {
  /** Its own heading first, then others that mean it. */
  readonly headings: readonly [string, ...string[]];
  readonly kind?: 'amount' | 'percent' | 'date';
  readonly required?: true;
}

const client = {
  headings: ['Client ID', 'Client', 'Client reference', 'Client number', 'Customer ID', 'Customer number'],
  required: true,
} as const;
const country = { headings: ['Country', 'Country code'], required: true } as const;
const currency = { headings: ['Currency', 'Currency code', 'CCY'], required: true } as const;
const postcode = { headings: ['Postcode', 'Postal code', 'ZIP'] } as const;

const riskRating = {
  headings: ['Risk rating', 'Risk', 'Rating', 'Risk level', 'AML risk', 'AML risk rating'],
} as const;
const rating = {
  riskRating,
  lastReviewDate: { headings: ['Last review', 'Last review date', 'Last reviewed'], kind: 'date' },
  nextReviewDate: {
    headings: ['Next review', 'Next review date', 'Review date', 'Review due'],
    kind: 'date',
  },
  industry: { headings: ['Industry', 'Occupation'] },
  lei: { headings: ['LEI', 'Legal entity identifier'] },
} as const;

const MOVE_COLUMNS = {
  clients: {
    client,
    name: { headings: ['Name', 'Client name', 'Legal name', 'Company name'], required: true },
    type: { headings: ['Type', 'Client type', 'Category'], required: true },
    countryCode: country,
    businessNumber: { headings: ['Business number', 'ABN', 'NZBN', 'BRN'] },
    address: { headings: ['Address', 'Street'] },
    city: { headings: ['City', 'Suburb'] },
    state: { headings: ['State', 'Region', 'Province'] },
    postcode,
    email: { headings: ['Admin e-mail', 'E-mail', 'E-mail address'] },
    ...rating,
  },
  ratings: { client, ...rating, riskRating: { ...riskRating, required: true } },
  classes: {
    client,
    clientClass: {
      headings: ['Class', 'Client class', 'Classification', 'Retail or wholesale'],
      required: true,
    },
    ground: { headings: ['Ground', 'Wholesale ground', 'Basis'] },
    validUntil: { headings: ['Valid until', 'Certificate expiry', 'Expiry date'], kind: 'date' },
  },
  owners: {
    client,
    name: { headings: ['Name', 'Full name', 'Owner', 'Owner name', 'Contact name'], required: true },
    ownershipPercent: { headings: ['Share', 'Ownership', 'Share owned', 'Shareholding'], kind: 'percent' },
    isDirector: { headings: ['Director'] },
    isAuthorised: { headings: ['Authorised', 'Authorized', 'Signatory'] },
    dateOfBirth: { headings: ['Birth date', 'Date of birth', 'DOB'], kind: 'date' },
    countryCode: { headings: ['Country', 'Country code', 'Country of residence'] },
    address: { headings: ['Address', 'Home address'] },
    email: { headings: ['E-mail', 'E-mail address'] },
    type: { headings: ['ID type', 'Document type'] },
    number: { headings: ['ID number', 'Document number'] },
    issueCountryCode: { headings: ['ID country', 'Issuing country', 'Issued by'] },
    expiryDate: { headings: ['ID expiry', 'Expiry date'], kind: 'date' },
  },
  margins: {
    client,
    default: { headings: ['Default margin', 'Margin', 'Default'], kind: 'percent' },
    spot: { headings: ['Spot margin', 'Spot'], kind: 'percent' },
    forward: { headings: ['Forward margin', 'Forward'], kind: 'percent' },
    order: { headings: ['Order margin', 'Order'], kind: 'percent' },
    change: { headings: ['Change margin', 'Change'], kind: 'percent' },
    option: { headings: ['Option margin', 'Option'], kind: 'percent' },
  },
  limits: {
    client,
    singleConversion: {
      headings: ['Single conversion', 'Conversion limit', 'Single conversion limit'],
      kind: 'amount',
    },
    singlePayment: { headings: ['Single payment', 'Payment limit', 'Single payment limit'], kind: 'amount' },
    hedging: { headings: ['Hedging limit', 'Hedging'], kind: 'amount' },
    maxUnrealisedLoss: { headings: ['Maximum unrealised loss', 'Max unrealised loss'], kind: 'amount' },
    tenorDays: {
      headings: ['Longest tenor', 'Longest tenor in days', 'Tenor days', 'Max tenor'],
      kind: 'amount',
    },
    initialMarginPercent: { headings: ['Initial margin', 'Initial margin percent'], kind: 'percent' },
  },
  debts: {
    client,
    currencyCode: currency,
    amount: { headings: ['Owed', 'Amount owed', 'Debt', 'Amount'], kind: 'amount', required: true },
    reference: { headings: ['Reference', 'Debt reference', 'Invoice'] },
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
