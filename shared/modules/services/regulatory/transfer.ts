import { z } from 'zod';
import { countryCode, optionalText } from '../../../contract/fields.js';
import { defineRefusals } from '../../../contract/refusal.js';

/** Australia's international funds transfer instructions, and New Zealand's prescribed transaction reports. */
export type Regime = 'ifti' | 'ptr';

export const regulatoryRefusals = defineRefusals({
  fieldsMissing: {
    status: 422,
    text: [
      '{{reference}} cannot be reported without: {{fields}}.',
      '{{reference}} 缺少以下信息，无法申报：{{fields}}。',
    ],
  },
  nothingToReport: {
    status: 409,
    text: ['No transfer is due, complete and outside another report.', '没有可申报的交易。'],
  },
  inPreparedReport: {
    status: 409,
    text: [
      '{{reference}} is in a report that has not been lodged. Lodge or discard that report first.',
      '{{reference}} 已列入尚未提交的报告，请先提交或作废该报告。',
    ],
  },
  nothingChanged: { status: 422, text: ['Change at least one field.', '请至少修改一项。'] },
  lodgementDate: {
    status: 422,
    text: [
      'A report is lodged between the day it was prepared and today.',
      '提交日期须在报告生成日至今天之间。',
    ],
    field: 'lodgedOn',
  },
});

const line = optionalText(200);
const country = z.union([countryCode, z.literal('')]);

/** What a report says of a transfer beside its date and amount. A detail that is not known is empty. */
export const transferDetails = z.object({
  payerName: line,
  payerAddress: line,
  payerCountry: country,
  payerAccount: line,
  payerIdentifier: line,
  payerBank: line,
  payeeName: line,
  payeeAddress: line,
  payeeCountry: country,
  payeeAccount: line,
  payeeBank: line,
  purpose: line,
});
export type TransferDetails = z.output<typeof transferDetails>;
export const detailField = transferDetails.keyof();
export type DetailField = z.output<typeof detailField>;

export const DETAIL_NAMES: Record<DetailField, string> = {
  payerName: "Payer's name",
  payerAddress: "Payer's address",
  payerCountry: "Payer's country",
  payerAccount: "Payer's account",
  payerIdentifier: "Payer's ID or birth date",
  payerBank: "Payer's bank",
  payeeName: "Payee's name",
  payeeAddress: "Payee's address",
  payeeCountry: "Payee's country",
  payeeAccount: "Payee's account",
  payeeBank: "Payee's bank",
  purpose: 'Purpose',
};

export const TRANSFER_KINDS = [
  'payment',
  'paymentReturn',
  'deposit',
  'refund',
  'unmatched',
  'other',
] as const;
export const TRANSFER_STATUSES = ['due', 'reported', 'excluded'] as const;
export const TRANSFER_STEPS = [
  'found',
  'amended',
  'corrected',
  'excluded',
  'included',
  'prepared',
  'unprepared',
  'reported',
] as const;
export const REPORT_STATUSES = ['prepared', 'lodged', 'discarded'] as const;
export type TransferKind = (typeof TRANSFER_KINDS)[number];
export type TransferStatus = (typeof TRANSFER_STATUSES)[number];
export type TransferStep = (typeof TRANSFER_STEPS)[number];
export type ReportStatus = (typeof REPORT_STATUSES)[number];

export const KIND_NAMES: Record<TransferKind, string> = {
  payment: 'Payment',
  paymentReturn: 'Returned payment',
  deposit: 'Deposit',
  refund: 'Refund',
  unmatched: 'Unmatched credit',
  other: 'Other bank entry',
};
