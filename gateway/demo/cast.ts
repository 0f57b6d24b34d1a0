// Everyone and everything here is invented.
import type { createBeneficiary } from '#shared/modules/transfers/beneficiaries/contract';
import type { BodyOf } from '#shared/contract/endpoint';
import type { addToWatchlist } from '#shared/modules/compliance/screening/contract';
import type { StandardRole } from '../modules/parties/identity/index.js';
import type { NewTenant } from '../modules/parties/tenants/index.js';

export const HISTORY_DAYS = 14;

export const DEMO_PASSWORD = 'Demo-pass-1';

export const TENANTS: readonly NewTenant[] = [
  {
    id: 'harbour',
    name: 'Harbour FX',
    hosts: ['harbour.localhost'],
    countryCode: 'AU',
    baseCurrency: 'AUD',
    timeZone: 'Australia/Sydney',
    brandColour: '#0b5cad',
    licenceStatement:
      'Harbour FX Pty Ltd is an invented provider, shown as the holder of Australian Financial Services Licence 000000.',
    supportEmail: 'support@harbour.example',
    simulated: true,
    settings: {
      compliance: {
        reportingEntityNumber: '100000',
        reportingAddress: { street: '1 Example Quay', city: 'Sydney', state: 'NSW', postcode: '2000' },
      },
    },
  },
  {
    id: 'kauri',
    name: 'Kauri Exchange',
    hosts: ['kauri.localhost'],
    countryCode: 'NZ',
    baseCurrency: 'NZD',
    timeZone: 'Pacific/Auckland',
    brandColour: '#17694a',
    licenceStatement:
      'Kauri Exchange Limited is an invented provider, shown as New Zealand financial service provider FSP000000.',
    supportEmail: 'support@kauri.example',
    simulated: true,
    settings: {
      compliance: {
        reportingEntityNumber: '1000',
        reportingAddress: { street: '1 Example Wharf', city: 'Auckland', postcode: '1010' },
        goAmlCodes: { transferMode: 'DEMO', funds: 'DEMO', homeAddress: 'DEMO', businessAddress: 'DEMO' },
      },
    },
  },
];

export interface Person {
  readonly username: string;
  readonly name: string;
  readonly role: StandardRole;
}

export const ADMINISTRATOR: Person = { username: 'admin', name: 'Alex Morgan', role: 'Administrator' };

export const STAFF: readonly Person[] = [
  { username: 'dealer', name: 'Dana Whitlock', role: 'Trader' },
  { username: 'treasury', name: 'Theo Anand', role: 'Treasury' },
  { username: 'compliance', name: 'Carmen Ito', role: 'Compliance' },
  { username: 'sales', name: 'Sam Okafor', role: 'Sales' },
  { username: 'settlement', name: 'Sofia Brandt', role: 'Settlement' },
  { username: 'settlement2', name: 'Noah Tran', role: 'Settlement' },
  { username: 'senior', name: 'Helen Marsh', role: 'Senior manager' },
];

type Payee = BodyOf<typeof createBeneficiary>;

function payee(name: string, place: string, bank: string, type: Payee['type'] = 'company'): Payee {
  const [currencyCode = '', countryCode = '', address = '', city = ''] = place.split('|');
  const [bankName = '', bankCode = '', accountNumber = ''] = bank.split('|');
  return { type, name, currencyCode, countryCode, address, city, bankName, bankCode, accountNumber };
}

const cascade = payee(
  'Cascade Roasting Equipment Inc',
  'USD|US|410 Alder Street|Portland',
  'Willamette Trust|WLMTUS66|400918273',
);
const lindner = payee(
  'Lindner Verpackung GmbH',
  'EUR|DE|Hafenweg 12|Bremen',
  'Weser Handelsbank|WESRDE22|DE89370400440532013000',
);
const hinode = payee(
  'Hinode Seiki KK',
  'JPY|JP|2-8 Minato-machi|Yokohama',
  'Minato Shinkin|MNTOJPJT|7741902',
);
const ningbo = payee(
  'Ningbo Yongtai Textiles Co',
  'CNY|CN|88 Jiangnan Lu|Ningbo',
  'Yongjiang Bank|YJBKCNBJ|6222020903001483077',
);
const thames = payee(
  'Thames Valley Analytics Ltd',
  'GBP|GB|5 Kennet Wharf|Reading',
  'Kennet Bank|KNETGB2L|GB29NWBK60161331926819',
);
const freight = payee(
  'Southern Cross Freight Pty Ltd',
  'AUD|AU|19 Dock Road|Port Botany',
  'Coastal Mutual|062000|10457788',
);
const straits = payee(
  'Straits Marine Supply Pte Ltd',
  'SGD|SG|31 Keppel Road|Singapore',
  'Lion City Bank|LCTYSGSG|0149027731',
);
const mother = payee(
  'Lin Xiuying',
  'CNY|CN|16 Hubin Lu|Hangzhou',
  'Qiantang Bank|QTBKCNBJ|6217001540009921846',
  'individual',
);

/** Paying this name raises an alert. */
export const WATCHED_PAYEE = payee(
  'Tomas Verano',
  'USD|PA|Calle 50|Panama City',
  'Banco del Istmo Sur|BISUPAPA|220184457',
  'individual',
);

export const WATCHLIST: readonly BodyOf<typeof addToWatchlist>[] = [
  {
    name: 'VERANO QUILES, Tomas',
    entityType: 'person',
    countryCode: 'PA',
    note: 'Invented entry: smuggling network',
  },
  { name: 'DRAVENKO, Ilya Borisovich', entityType: 'person', note: 'Invented entry: arms broker' },
  {
    name: 'Obsidian Meridian Shipping LLC',
    entityType: 'organisation',
    note: 'Invented entry: front company',
  },
  { name: 'Karsovia Petrochemical JSC', entityType: 'organisation', note: 'Invented entry: export ban' },
];

export interface DemoClient {
  /** Its name in each tenant. */
  readonly names: Readonly<Record<string, string>>;
  readonly users: readonly [Person, ...Person[]];
  readonly payees: readonly Payee[];
  /** The size of its usual deal, in the tenant's currency. */
  readonly usualAmount: number;
  readonly spotMargin?: string;
}

/** The clients that visitors sign in as. Simulated activity leaves them alone. */
export const FEATURED_CLIENTS: readonly [DemoClient, DemoClient, DemoClient] = [
  {
    names: { harbour: 'Wattle Coffee Importers Pty Ltd', kauri: 'Tui Coffee Importers Limited' },
    users: [
      { username: 'client.admin', name: 'Priya Raman', role: 'Admin' },
      { username: 'client.member', name: 'Jack Lowe', role: 'Operator' },
    ],
    payees: [cascade, lindner, hinode, freight, WATCHED_PAYEE],
    usualAmount: 30_000,
  },
  {
    names: { harbour: 'Bluegum Outdoor Pty Ltd', kauri: 'Rimu Outdoor Limited' },
    users: [{ username: 'other.admin', name: 'Marcus Bell', role: 'Admin' }],
    payees: [ningbo, thames],
    usualAmount: 18_000,
  },
  {
    names: { harbour: 'Mei Lin', kauri: 'Mei Lin' },
    users: [{ username: 'individual', name: 'Mei Lin', role: 'Individual' }],
    payees: [mother],
    usualAmount: 1500,
    spotMargin: '0.8',
  },
];

/** The clients that the demo plays itself. */
export const BACKGROUND_CLIENTS: readonly [DemoClient, ...DemoClient[]] = [
  {
    names: { harbour: 'Redgum Mining Services Pty Ltd', kauri: 'Southland Dairy Plant Limited' },
    users: [{ username: 'grace.holt', name: 'Grace Holt', role: 'Admin' }],
    payees: [cascade, hinode, WATCHED_PAYEE],
    usualAmount: 140_000,
    spotMargin: '0.2',
  },
  {
    names: { harbour: 'Coral Bay Marine Pty Ltd', kauri: 'Hauraki Boatworks Limited' },
    users: [{ username: 'owen.pike', name: 'Owen Pike', role: 'Admin' }],
    payees: [straits, lindner],
    usualAmount: 45_000,
  },
  {
    names: { harbour: 'Lantern Homewares Pty Ltd', kauri: 'Koru Homewares Limited' },
    users: [{ username: 'amy.zhou', name: 'Amy Zhou', role: 'Admin' }],
    payees: [ningbo, cascade, thames],
    usualAmount: 60_000,
    spotMargin: '0.35',
  },
];

/** The accounts that the sign-in page offers. */
export function demoAccounts() {
  const account = (category: 'internal' | 'company' | 'individual') => (person: Person) => ({
    ...person,
    category,
  });
  const clients = FEATURED_CLIENTS.flatMap((client) => client.users);
  return [
    ...clients.filter((person) => person.role !== 'Individual').map(account('company')),
    ...clients.filter((person) => person.role === 'Individual').map(account('individual')),
    ...[...STAFF, ADMINISTRATOR].map(account('internal')),
  ];
}
