// A line is one thing to tell the trade repository: an event in a deal's life, a valuation or a party's collateral.
import { defineRefusals } from '../../../contract/refusal.js';

export const EVENT_NAMES = {
  dealt: 'New deal',
  movedIn: 'Moved in',
  splitOff: 'Part of a split',
  predelivered: 'Pre-delivery',
  rolled: 'Rollover',
  rebooked: 'Corrected deal',
  amended: 'Terms amended',
  identified: 'Identifier changed',
  knockedIn: 'Knock-in',
  split: 'Split',
  dateChanged: 'Date changed',
  cancelled: 'Cancellation',
  closedOut: 'Close-out',
  exercised: 'Exercise',
  knockedOut: 'Knock-out',
  expired: 'Expiry',
  matured: 'Settlement',
  corrected: 'Replaced by a correction',
  voided: 'Void',
  valued: 'Valuation',
  collateral: 'Collateral',
} as const;
export type LineEvent = keyof typeof EVENT_NAMES;

/** ISO 20022's action types. */
export const LINE_ACTIONS = ['NEWT', 'MODI', 'CORR', 'TERM', 'EROR', 'VALU', 'MARU'] as const;
export type LineAction = (typeof LINE_ACTIONS)[number];

export const LINE_STATUSES = ['due', 'prepared', 'reported', 'rejected', 'excluded'] as const;
export type LineStatus = (typeof LINE_STATUSES)[number];

/** Each has a UPI for each pair. A call is one on the pair's base currency. */
export const UPI_PRODUCT_NAMES = {
  forward: 'Forward',
  call: 'Vanilla call',
  put: 'Vanilla put',
  barrierCall: 'Barrier call',
  barrierPut: 'Barrier put',
} as const;
export type UpiProduct = keyof typeof UPI_PRODUCT_NAMES;

export const MISSING_NAMES = {
  ownLei: 'your LEI',
  providerLei: "the provider's LEI",
  providerUti: "the provider's UTI",
  upi: "the product's UPI",
  closingRate: "the day's closing rate",
  earlierLine: "the deal's earlier line to be lodged",
} as const;
export type Missing = keyof typeof MISSING_NAMES;

/** auth.030 and auth.108. */
export const MESSAGES = ['trades', 'collateral'] as const;
export type Message = (typeof MESSAGES)[number];

export const REPORT_STATUSES = ['prepared', 'lodged', 'discarded'] as const;
export type ReportStatus = (typeof REPORT_STATUSES)[number];

export const derivativeRefusals = defineRefusals({
  notReportedHere: {
    status: 409,
    text: ['Only tenants in Australia report derivatives.', '仅澳大利亚的租户需要申报衍生品。'],
  },
  noLineReady: {
    status: 409,
    text: ['Nothing is due and complete.', '没有应申报且信息完整的记录。'],
  },
  lodgedOutOfTime: {
    status: 422,
    text: [
      'A report is lodged between the day it was prepared and today.',
      '提交日期须在报告生成日至今天之间。',
    ],
    field: 'lodgedOn',
  },
  leiInUse: {
    status: 409,
    text: [
      'Deals have been reported under this LEI, and their UTIs begin with it. It can change only while every line that was sent is rejected or discarded.',
      '已有交易以此 LEI 申报，其 UTI 以它开头。仅当所有已发送的记录均被拒绝或作废时才能更改。',
    ],
    field: 'lei',
  },
  utiTaken: {
    status: 409,
    text: ['{{reference}} already has this UTI.', '{{reference}} 已使用此 UTI。'],
    field: 'uti',
  },
  dealInPreparedReport: {
    status: 409,
    text: [
      '{{reference}} is in a report that has not been lodged. Lodge or discard that report first.',
      '{{reference}} 已列入尚未提交的报告，请先提交或作废该报告。',
    ],
  },
});
