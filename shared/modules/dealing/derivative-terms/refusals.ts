import { defineRefusals } from '../../../contract/refusal.js';

export const eligibilityRefusals = defineRefusals({
  wholesaleOnly: {
    status: 422,
    text: [
      'This is offered only to wholesale clients, and this account is retail. An account manager can have that reviewed.',
      '此产品仅向批发客户提供，而本账户为零售客户。可联系客户经理申请复核。',
    ],
  },
  disclosureNotAccepted: {
    status: 422,
    text: [
      'Forwards, rollovers and options need "{{title}}" to be accepted first, by the account holder or a company Admin. It is offered on the Convert screen once a later date is chosen.',
      '办理远期、展期或期权前，须先由账户持有人或公司管理员接受《{{title}}》。在“兑换”页面选择远期日期后即可查看。',
    ],
  },
});
