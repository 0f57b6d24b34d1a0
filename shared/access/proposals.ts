import type { Permission } from './permissions.js';

const decidedBy = (label: string, ...deciders: Permission[]) => ({ label, deciders });

const DEPOSITS = 'BUSINESS-CENTRE.DEPOSIT:update';
const PAYMENTS = 'BUSINESS-CENTRE.PAYMENT:update';
const CASH = 'CASH-MANAGEMENT.PAYINPAYOUT:update';
const CLIENTS = 'COMPLIANCE.COMPANY-APPROVAL:update';
const DILIGENCE = 'COMPLIANCE.DD-APPROVAL:update';
const ONBOARDING = 'COMPLIANCE.ONBOARDING:update';
const SENIOR = 'SENIOR-MANAGEMENT.COMPANY-APPROVAL:update';
const CREDIT = 'CREDIT-RISK-CONTROL.CREDIT-MANAGEMENT:update';

/**
 * All that waits for a second employee. The inbox shows a kind only to its deciders, so one that shows compliance's
 * hand names no permission of less sight.
 */
export const PROPOSAL_KINDS = {
  staffChange: decidedBy('Staff change', 'SYSTEM-SETTING.USER:update', SENIOR, CLIENTS),
  connection: decidedBy('Connection', 'SYSTEM-SETTING.GLOBAL:update'),
  company: decidedBy('New client', CLIENTS),

  creditLimit: decidedBy('Credit limit', CREDIT, 'CLIENT-MANAGEMENT.CREDIT-LIMIT-MANAGEMENT:update', SENIOR),
  goodwill: decidedBy('Goodwill credit', CASH),
  manualJournal: decidedBy('Manual journal', 'CASH-MANAGEMENT.ADMIN:update'),
  debt: decidedBy('Debt', CREDIT, SENIOR),
  margins: decidedBy('Negative margin', 'CLIENT-MANAGEMENT.SETTING:update'),
  curve: decidedBy('Rate curve', 'CLIENT-MANAGEMENT.SETTING:update'),
  volatility: decidedBy('Volatility', 'BUSINESS-CENTRE.OPTION-QUOTATION:update'),

  application: decidedBy('Application', ONBOARDING),
  personalApplication: decidedBy('Application', ONBOARDING, 'INDIVIDUAL-MANAGEMENT.ONBOARDING:update'),
  referredApplication: decidedBy('Referred application', SENIOR),
  diligenceReview: decidedBy('Due diligence', DILIGENCE),
  freezeRelease: decidedBy('Release of a freeze', 'COMPLIANCE.TRANSACTION-MONITORING:update'),

  creditCheck: decidedBy('Credit check', CREDIT),
  rollover: decidedBy('Rollover', 'CREDIT-RISK-CONTROL.HRR-APPROVAL:update'),
  correction: decidedBy('Correction', 'BUSINESS-CENTRE.CONVERSION:update'),
  optionQuote: decidedBy(
    'Option quote',
    'CLIENT-SERVICE.OPTION-QUOTATION:update',
    'BUSINESS-CENTRE.OPTION-QUOTATION:update',
  ),
  optionAction: decidedBy('Option', 'BUSINESS-CENTRE.OPTION:update'),
  cover: decidedBy('Cover', 'BUSINESS-CENTRE.RISK-HEDGING:update'),
  default: decidedBy('Default', 'BUSINESS-CENTRE.RISK-HEDGING:update', CREDIT, SENIOR),

  collectionAccount: decidedBy('Collection account', 'CASH-MANAGEMENT.CAPITAL-ACCOUNT:update', DEPOSITS),
  fundingAccount: decidedBy('Funding account', DILIGENCE),
  earlyRelease: decidedBy('Early-release limit', DILIGENCE, 'CLIENT-SERVICE.LIMIT:update'),
  deposit: decidedBy('Deposit', DEPOSITS),
  dishonour: decidedBy('Dishonour', DEPOSITS),
  allocation: decidedBy('Allocation', DEPOSITS),
  refund: decidedBy('Refund', DEPOSITS),
  refundFailure: decidedBy('Failed refund', DEPOSITS),
  payingAccount: decidedBy('Paying account', 'BUSINESS-CENTRE.CHANNEL-SETTING:update'),
  authorisationRules: decidedBy('Authorisation rules', 'BUSINESS-CENTRE.PAYMENT-AUTHORIZATION-ADMIN:update'),
  payment: decidedBy('Payment', 'BUSINESS-CENTRE.PAYMENT-AUTHORIZATION:update'),
  paymentOutcome: decidedBy('Payment outcome', PAYMENTS),
  resend: decidedBy('Bank file', PAYMENTS),
  cashTransfer: decidedBy('Cash transfer', 'CASH-MANAGEMENT.TRANSFER:update'),
  cashPayment: decidedBy('Pay-in or pay-out', CASH),
  statement: decidedBy('Bank statement', CASH),
  match: decidedBy('Match', CASH),
  clientMoney: decidedBy('Daily reconciliation', CASH),

  movedClients: decidedBy('Moving in', CLIENTS),
  movedRecords: decidedBy('Moving in', 'CASH-MANAGEMENT.ADMIN:update'),
};
export type ProposalKind = keyof typeof PROPOSAL_KINDS;

/** These are proposed and approved by one call on their record, so the inbox rejects them. Each has its record's topic. */
export const REJECTED_IN_INBOX: Partial<Record<ProposalKind, string>> = {
  freezeRelease: 'alert',
  optionAction: 'option',
  dishonour: 'deposit',
};

/**
 * Why someone cannot be a proposal's second person. They had a hand in making it, gave an earlier approval of it, are
 * whom it is about, gave its client its first user alone, or have a role that it does not accept.
 */
export const OBJECTIONS = ['made', 'approved', 'concerned', 'admitted', 'role'] as const;
export type Objection = (typeof OBJECTIONS)[number];
