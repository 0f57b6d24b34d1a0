export const ACTIONS = ['read', 'create', 'update', 'delete'] as const;
export type Action = (typeof ACTIONS)[number];

/** Who is reading. Staff and clients get different projections of the same record. */
export type Audience = 'staff' | 'client';

function under<const Group extends string, const Name extends string>(group: Group, names: readonly Name[]) {
  return names.map((name) => `${group}.${name}` as const);
}

export const COMPANY_FEATURES = [
  'DASHBOARD',
  'EWALLET',
  'FINANCE',
  'REPORT.STATEMENT',
  ...under('DEPOSIT', ['CREATE', 'HISTORY']),
  ...under('PAYMENT', ['CREATE', 'HISTORY']),
  ...under('CONVERSION', ['CREATE', 'HISTORY']),
  ...under('ORDER', ['CREATE', 'HISTORY']),
  ...under('MANAGE', ['COMPANY', 'BENEFICIARY', 'MEMBER', 'ACCOUNTING', 'CUSTOMER', 'NAMED-ACCOUNT', 'API']),
  ...under('RISK', ['LIMIT', 'CONVERSION', 'PAYMENT', 'ORDER']),
] as const;

export const INDIVIDUAL_FEATURES = [
  'HOME',
  'BENEFICIARY',
  ...under('PAYMENT', ['CREATE', 'HISTORY']),
] as const;

export const STAFF_FEATURES = [
  'DASHBOARD',
  'SENIOR-MANAGEMENT.COMPANY-APPROVAL',
  ...under('CASH-MANAGEMENT', ['ADMIN', 'PAYINPAYOUT', 'CAPITAL-ACCOUNT', 'TRANSFER']),
  ...under('BUSINESS-CENTRE', [
    'CONVERSION',
    'ORDER',
    'REVENUE',
    'PAYMENT',
    'DEPOSIT',
    'COMPANY-CHANNEL',
    'CHANNEL-SETTING',
    'PAYMENT-AUTHORIZATION',
    'PAYMENT-AUTHORIZATION-ADMIN',
    'RISK-HEDGING',
    'OPTION-QUOTATION',
    'OPTION',
  ]),
  ...under('CLIENT-SERVICE', [
    'CONVERSION',
    'DEPOSIT',
    'PAYMENT',
    'ORDER',
    'LIMIT',
    'LIMIT-LIVE',
    'TRANSACTION-MONITORING',
    'STATEMENT',
    'SUPPORT-TICKET',
    'SUPPORT-SUMMARY',
    'SUPPORT-TICKET.OWNER',
    'LOAN',
    'OPTION-QUOTATION',
    'OPTION',
  ]),
  ...under('CLIENT-MANAGEMENT', [
    'COMPANY',
    'NAMED-ACCOUNT',
    'ONBOARDING',
    'BENEFICIARY',
    'SETTING',
    'USER',
    'CUSTOMER-OPPORTUNITY',
    'CREDIT-LIMIT-MANAGEMENT',
  ]),
  ...under('COMPLIANCE', [
    'DD-APPROVAL',
    'ONBOARDING',
    'SETTING',
    'PTR',
    'IFTI',
    'DERIVATIVES',
    'TRANSACTION-MONITORING',
    'COMPANY-APPROVAL',
    'DAILY-AML-SCREENING',
    'SUSPICIOUS-MATTER',
    'AUDIT-LOG',
  ]),
  ...under('REPORT', ['REPORT', 'CROSS-REPORT', 'CASHFLOW', 'CASHLADDER', 'ADMIN', 'TEMPLATE']),
  ...under('SYSTEM-SETTING', ['GLOBAL', 'ROLE', 'USER', 'TENANT']),
  ...under('INDIVIDUAL-MANAGEMENT', [
    'CONVERSION',
    'DEPOSIT',
    'PAYMENT',
    'BENEFICIARY',
    'CONSUMER',
    'SUPPORT',
    'ONBOARDING',
  ]),
  ...under('CREDIT-RISK-CONTROL', ['CREDIT-MANAGEMENT', 'HRR-MATRIX', 'HRR-APPROVAL']),
] as const;

export type Feature = (typeof COMPANY_FEATURES | typeof INDIVIDUAL_FEATURES | typeof STAFF_FEATURES)[number];
export type Permission = `${Feature}:${Action}`;

/** Who may call an endpoint or follow a feed. A list means a holder of any one of its permissions. */
export type Access = 'public' | 'signedIn' | readonly Permission[];

export function allows(access: Access, held: readonly string[]): boolean {
  return typeof access === 'string' || access.some((permission) => held.includes(permission));
}

const STAFF_FEATURE_NAMES = new Set<string>(STAFF_FEATURES);
const CLIENT_FEATURE_NAMES = new Set<string>([...COMPANY_FEATURES, ...INDIVIDUAL_FEATURES]);

/** Whether any user of this audience could ever pass the access rule. */
export function reaches(access: Access, audience: Audience): boolean {
  const features = audience === 'staff' ? STAFF_FEATURE_NAMES : CLIENT_FEATURE_NAMES;
  return (
    typeof access === 'string' || access.some((permission) => features.has(permission.replace(/:.*/, '')))
  );
}
