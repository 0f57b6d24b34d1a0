import {
  ACTIONS,
  COMPANY_FEATURES,
  INDIVIDUAL_FEATURES,
  STAFF_FEATURES,
  type Action,
  type Feature,
  type Permission,
} from '#shared/access/permissions';
import type { RoleCategory } from '#shared/modules/parties/identity/contract';

function grant(actions: readonly Action[], features: readonly Feature[]): Permission[] {
  return features.flatMap((feature) => actions.map((action) => `${feature}:${action}` as const));
}

const full = (...features: Feature[]) => grant(ACTIONS, features);
const write = (...features: Feature[]) => grant(['read', 'create', 'update'], features);
const read = (...features: Feature[]) => grant(['read'], features);
const group = (prefix: string) => STAFF_FEATURES.filter((feature) => feature.startsWith(`${prefix}.`));

const everyEmployee = read('DASHBOARD', 'CLIENT-MANAGEMENT.COMPANY');
const clientActivity = read(
  'CLIENT-SERVICE.CONVERSION',
  'CLIENT-SERVICE.ORDER',
  'CLIENT-SERVICE.PAYMENT',
  'CLIENT-SERVICE.DEPOSIT',
  'CLIENT-SERVICE.STATEMENT',
  'CLIENT-SERVICE.LIMIT',
  'CLIENT-MANAGEMENT.BENEFICIARY',
);

const sales = [
  ...write(
    'CLIENT-SERVICE.CONVERSION',
    'CLIENT-SERVICE.ORDER',
    'CLIENT-SERVICE.PAYMENT',
    'CLIENT-SERVICE.DEPOSIT',
  ),
  ...write(
    'CLIENT-SERVICE.SUPPORT-TICKET',
    'CLIENT-SERVICE.SUPPORT-TICKET.OWNER',
    'CLIENT-SERVICE.SUPPORT-SUMMARY',
    'CLIENT-SERVICE.OPTION-QUOTATION',
    'CLIENT-MANAGEMENT.ONBOARDING',
  ),
  ...write('CLIENT-MANAGEMENT.BENEFICIARY', 'CLIENT-MANAGEMENT.CUSTOMER-OPPORTUNITY'),
  ...write('CLIENT-SERVICE.TRANSACTION-MONITORING'),
  ...read('INDIVIDUAL-MANAGEMENT.CONSUMER'),
  ...read('CLIENT-SERVICE.LIMIT-LIVE', 'CLIENT-SERVICE.LOAN', 'CLIENT-SERVICE.OPTION'),
];

const trader = [
  ...write('BUSINESS-CENTRE.CONVERSION', 'BUSINESS-CENTRE.ORDER', 'BUSINESS-CENTRE.RISK-HEDGING'),
  ...write('CLIENT-SERVICE.CONVERSION', 'CLIENT-SERVICE.ORDER'),
  ...read('CLIENT-SERVICE.LIMIT-LIVE', 'BUSINESS-CENTRE.REVENUE', 'CREDIT-RISK-CONTROL.HRR-APPROVAL'),
];

const senior = [
  ...read(...group('BUSINESS-CENTRE'), ...group('REPORT'), ...group('CREDIT-RISK-CONTROL')),
  ...write(
    'SENIOR-MANAGEMENT.COMPANY-APPROVAL',
    'CREDIT-RISK-CONTROL.HRR-APPROVAL',
    'BUSINESS-CENTRE.PAYMENT-AUTHORIZATION',
  ),
];

const STAFF_ROLES = {
  Administrator: full(...STAFF_FEATURES),
  Sales: sales,
  'Account manager': [
    ...sales,
    ...write(
      'CLIENT-MANAGEMENT.COMPANY',
      'CLIENT-MANAGEMENT.USER',
      'CLIENT-SERVICE.LIMIT',
      ...group('INDIVIDUAL-MANAGEMENT'),
    ),
  ],
  Trader: trader,
  Treasury: [
    ...trader,
    ...write(
      ...group('CASH-MANAGEMENT'),
      ...group('CREDIT-RISK-CONTROL'),
      'CLIENT-MANAGEMENT.SETTING',
      'CLIENT-SERVICE.LIMIT',
    ),
    ...write('BUSINESS-CENTRE.OPTION-QUOTATION', 'BUSINESS-CENTRE.OPTION'),
    ...read('REPORT.REPORT', 'REPORT.CASHFLOW', 'REPORT.CASHLADDER'),
    ...write('REPORT.TEMPLATE'),
  ],
  Settlement: [
    ...write('BUSINESS-CENTRE.DEPOSIT', 'BUSINESS-CENTRE.PAYMENT', 'BUSINESS-CENTRE.PAYMENT-AUTHORIZATION'),
    ...write(
      'BUSINESS-CENTRE.CHANNEL-SETTING',
      'BUSINESS-CENTRE.COMPANY-CHANNEL',
      'CASH-MANAGEMENT.PAYINPAYOUT',
    ),
    ...read('REPORT.CASHFLOW', 'REPORT.CASHLADDER'),
  ],
  Compliance: write(
    ...group('COMPLIANCE'),
    'CLIENT-SERVICE.TRANSACTION-MONITORING',
    'INDIVIDUAL-MANAGEMENT.ONBOARDING',
    'CLIENT-SERVICE.SUPPORT-TICKET',
    'CLIENT-SERVICE.SUPPORT-TICKET.OWNER',
    'CLIENT-SERVICE.SUPPORT-SUMMARY',
  ),
  'Senior manager': senior,
  Director: [...senior, ...read(...group('CASH-MANAGEMENT'), ...group('SYSTEM-SETTING'))],
};

const isRisk = (feature: Feature) => feature.startsWith('RISK.');
const dailyWork = COMPANY_FEATURES.filter((feature) => !isRisk(feature) && !feature.startsWith('MANAGE.'));

const COMPANY_ROLES = {
  Admin: full(...COMPANY_FEATURES),
  Operator: [
    ...write(...dailyWork, 'MANAGE.BENEFICIARY', 'MANAGE.CUSTOMER'),
    ...read('MANAGE.COMPANY', 'RISK.LIMIT'),
  ],
  Viewer: read(...dailyWork, 'MANAGE.BENEFICIARY', 'MANAGE.COMPANY'),
};

const INDIVIDUAL_ROLES = { Individual: full(...INDIVIDUAL_FEATURES) };

export type StandardRole =
  keyof typeof STAFF_ROLES | keyof typeof COMPANY_ROLES | keyof typeof INDIVIDUAL_ROLES;

/** The role in each family that holds everything. It can be neither changed nor removed, so nobody is locked out. */
export const LEADING_ROLES = {
  internal: 'Administrator',
  company: 'Admin',
  individual: 'Individual',
} as const;

const DESCRIPTIONS: Record<StandardRole, string> = {
  Administrator: 'Holds every staff permission',
  Sales: 'Brings clients on board and deals for them',
  'Account manager': "Looks after clients' details, members and limits",
  Trader: 'Runs the desk and the order book',
  Treasury: 'Manages cash, credit, margins and options',
  Settlement: 'Confirms money in and authorises money out',
  Compliance: 'Approves clients and decides alerts',
  'Senior manager': 'Gives the extra approvals',
  Director: 'Oversees the business',
  Admin: 'Does everything, approves, and manages members',
  Operator: 'Converts and pays within their limits',
  Viewer: 'Sees balances and history, and changes nothing',
  Individual: 'Sends money on their own account',
};

function rolesOf(category: RoleCategory, roles: Record<string, Permission[]>, shared: Permission[] = []) {
  return Object.entries(roles).map(([name, own]) => ({
    name,
    category,
    description: DESCRIPTIONS[name as StandardRole],
    fixed: Object.values<string>(LEADING_ROLES).includes(name),
    permissions: [...new Set([...shared, ...own])],
  }));
}

/** The roles that a new tenant starts with. */
export const STANDARD_ROLES = [
  ...rolesOf('internal', STAFF_ROLES, [...everyEmployee, ...clientActivity]),
  ...rolesOf('company', COMPANY_ROLES),
  ...rolesOf('individual', INDIVIDUAL_ROLES),
];
