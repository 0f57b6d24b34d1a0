import { defineRefusals } from '../../../contract/refusal.js';

/** Who may confirm a client's authorisation of a deal above its company's single limit. */
export const DEALERS = ['BUSINESS-CENTRE.CONVERSION:create', 'BUSINESS-CENTRE.ORDER:create'] as const;

export const limitSettingRefusals = defineRefusals({
  cannotRaiseOwnLimit: {
    status: 403,
    text: [
      'You cannot raise or remove your own limit. Ask another Admin or your account manager.',
      '您不能提高或取消自己的限额，请联系另一位管理员或您的客户经理。',
    ],
  },
  limitAboveCeiling: {
    status: 422,
    text: [
      'A single limit that a company sets for itself cannot exceed {{limit}}.',
      '公司自行设定的单笔限额不能超过 {{limit}}。',
    ],
  },
});

export const limitRefusals = defineRefusals({
  clientAuthorisationNeeded: {
    status: 422,
    text: [
      "This exceeds the company's limit of {{limit}}. A dealer must confirm that the client has authorised it.",
      '金额超过该公司 {{limit}} 的限额，须由交易员确认客户已授权。',
    ],
    field: 'clientAuthorised',
  },
  companyLimitExceeded: {
    status: 422,
    text: [
      "This exceeds your company's limit of {{limit}}. Contact your account manager.",
      '金额超过贵公司 {{limit}} 的限额，请联系您的客户经理。',
    ],
    field: 'amount',
  },
  hedgingLimitExceeded: {
    status: 422,
    text: [
      'With your unsettled conversions and open orders, this exceeds your hedging limit of {{limit}}.',
      '加上未结算的兑换和未成交的订单，将超过 {{limit}} 的对冲限额。',
    ],
    field: 'amount',
  },
  unfundedCapReached: {
    status: 422,
    text: [
      'Bookings that are not yet paid for are limited to {{bookings}}, and to {{limit}} in all. Add the money first, and pay for this one from the wallet.',
      '尚未付款的预订最多 {{bookings}} 笔，合计不超过 {{limit}}。请先入金，再用钱包支付这一笔。',
    ],
  },
  limitNotMeasurable: {
    status: 409,
    text: [
      'Rate unavailable: {{currency}} cannot be checked against your limits just now.',
      '汇率不可用：暂时无法按限额核对 {{currency}} 金额。',
    ],
  },
});
