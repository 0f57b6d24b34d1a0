// The words that people use in their own spreadsheets.
import { ALL_BATCH_COLUMNS, type BatchColumn } from '#shared/modules/transfers/batches/fields';
import { CURRENCIES } from '#shared/money/currency';
import { PAYMENT_REASONS, type PaymentReason } from '#shared/modules/transfers/payments/contract';
import type { Headings } from '#gateway/platform/files/table/columns';

const OTHER_HEADINGS: Partial<Record<BatchColumn, string[]>> = {
  beneficiaryName: [
    'Beneficiary',
    'Payee name',
    'Payee',
    'Recipient name',
    'Recipient',
    'Account name',
    'Supplier name',
    'Supplier',
    'Vendor name',
    'Vendor',
    'Name',
    '收款人',
  ],
  country: ['Country code', 'Beneficiary country', 'Bank country', '国家'],
  currencyCode: ['Currency code', 'CCY', '币种'],
  amount: ['Payment amount', 'Amount to pay', 'Amount due', ...CURRENCIES.map((code) => `Amount ${code}`)],
  accountNumber: [
    'Account no',
    'Account number or IBAN',
    'Account number IBAN',
    'Account IBAN',
    'IBAN Account number',
    'Bank account number',
    'Acct no',
    'Bank account',
    'Account',
  ],
  bankCode: ['BSB SWIFT', 'SWIFT BSB', 'BSB or SWIFT'],
  iban: ['IBAN number'],
  swiftCode: ['SWIFT', 'BIC', 'SWIFT BIC', 'BIC SWIFT', 'BIC code', 'SWIFT BIC code'],
  bsb: ['BSB number', 'BSB no', 'BSB code'],
  routingNumber: ['ABA routing number', 'Routing', 'ABA'],
  ifsc: ['IFSC code'],
  paymentDate: ['Pay date', 'Value date', 'Date', '日期'],
  reason: ['Payment reason', 'Purpose', '用途'],
  reference: ['Payment reference', 'Ref'],
  purposeCode: ['Purpose of payment code', 'Payment purpose code', 'POP code'],
  city: ['Town', 'Town or city', 'Town City', 'City Town', 'Town name', 'Beneficiary city', 'Suburb'],
  postcode: ['Postal code', 'ZIP', 'ZIP code'],
  chargeType: ['Charges'],
  invoiceNumber: ['Invoice no', 'Inv no', 'Invoice'],
};

export const HEADINGS = Object.fromEntries(
  Object.entries(ALL_BATCH_COLUMNS).map(([column, names]) => [
    column,
    [...names, ...(OTHER_HEADINGS[column as BatchColumn] ?? [])],
  ]),
) as unknown as Headings<BatchColumn>;

const REASON_WORDS: Partial<Record<PaymentReason, RegExp>> = {
  salary: /salar|wage|payroll|工资/i,
  services: /servic|consult|服务/i,
  goods: /goods|supplier|stock|import|货款/i,
  family: /family|赡家/i,
  education: /educat|tuition|school|教育|学费/i,
  property: /property|\brent|房/i,
};

export function reasonFrom(words: string): PaymentReason {
  return PAYMENT_REASONS.find((reason) => REASON_WORDS[reason]?.test(words)) ?? 'other';
}

export function beneficiaryTypeFrom(word: string): 'company' | 'individual' | undefined {
  if (/^(|company|business|corporate|organi[sz]ation|公司)$/i.test(word)) return 'company';
  return /^(individual|person|personal|个人)$/i.test(word) ? 'individual' : undefined;
}

export function chargeTypeFrom(word: string): 'SHA' | 'OUR' | undefined {
  if (/^(|sha|shared?)$/i.test(word)) return 'SHA';
  return /^ours?$/i.test(word) ? 'OUR' : undefined;
}
