import { defineRefusals } from '../../../contract/refusal.js';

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
  originUndecided: {
    status: 422,
    text: [
      'It is not known whether {{reference}} crossed a border. Decide that first.',
      '尚不清楚 {{reference}} 是否为跨境交易，请先作出判定。',
    ],
  },
  originIsHome: {
    status: 422,
    text: ['Money from abroad needs a country other than our own.', '跨境交易须选择本国以外的国家或地区。'],
    field: 'countryCode',
  },
  regimeDoesNotApply: {
    status: 409,
    text: [
      "A provider in this tenant's country does not file this report.",
      '本机构所在地无需提交此类报告。',
    ],
  },
  entityNumberNeeded: {
    status: 422,
    text: [
      'A report needs our number with the regulator. Enter it under AML/CTF settings.',
      '报告须包含本机构的监管编号，请先在反洗钱设置中填写。',
    ],
  },
  lookupCodesNeeded: {
    status: 422,
    text: [
      "A goAML file needs the FIU's codes for the transfer mode, funds and addresses. Enter them under AML/CTF settings.",
      'goAML 文件须包含转账方式、资金及地址类型的代码，请先在反洗钱设置中填写。',
    ],
  },
  noLodgementFile: {
    status: 409,
    text: [
      'No file can be written for the form {{form}}. Lodge it from the spreadsheet.',
      '无法生成 {{form}} 表格的申报文件，请根据电子表格申报。',
    ],
  },
  failsSchema: {
    status: 422,
    text: [
      "{{reference}} does not pass the regulator's schema. {{problems}}",
      '{{reference}} 未通过监管机构的格式校验。{{problems}}',
    ],
  },
  dayToCome: { status: 422, text: ['{{detail}} cannot be after today.', '{{detail}} 不能晚于今天。'] },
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
  'reopened',
  'prepared',
  'unprepared',
  'reported',
  'receiptCorrected',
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
