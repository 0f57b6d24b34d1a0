import type { ApprovalAction } from '#shared/modules/money/approvals/contract';
import { describeMoney } from '#shared/money/money';
import type { Text } from '#shared/text/language';
import { costOf, type Approval } from './store.js';

type News = 'pending' | 'approved' | 'rejected';

const OF_NEW: Record<News, Text> = {
  pending: [
    '{{name}} needs your approval for {{reference}} ({{amount}})',
    '{{name}} 请您审批 {{reference}}（{{amount}}）',
  ],
  approved: ['{{reference}} ({{amount}}) was approved', '{{reference}}（{{amount}}）已获批准'],
  rejected: ['{{reference}} ({{amount}}) was not approved', '{{reference}}（{{amount}}）未获批准'],
};

const OF_DETAILS: Record<News, Text> = {
  pending: [
    '{{name}} needs your approval for new bank details for {{subject}} ({{reference}})',
    '{{name}} 请您审批 {{subject}} 的新银行信息（{{reference}}）',
  ],
  approved: ['The new bank details for {{subject}} were approved', '{{subject}} 的新银行信息已获批准'],
  rejected: ['The new bank details for {{subject}} were not approved', '{{subject}} 的新银行信息未获批准'],
};

const CHANGES: Record<Exclude<ApprovalAction, 'create'>, Text> = {
  amend: [
    'change {{reference}} to {{amount}} for {{subject}}',
    '将 {{reference}} 改为向 {{subject}} 支付 {{amount}}',
  ],
  split: ['split {{amount}} off {{reference}}', '从 {{reference}} 拆出 {{amount}}'],
  dateChange: ['change the date of {{reference}} ({{amount}})', '更改 {{reference}}（{{amount}}）的日期'],
  cancel: ['cancel {{reference}} ({{amount}})', '取消 {{reference}}（{{amount}}）'],
};

const ofChange = ([english, chinese]: Text): Record<News, Text> => ({
  pending: [`{{name}} needs your approval to ${english}`, `{{name}} 请您审批：${chinese}`],
  approved: [`Your request to ${english} was approved`, `您的申请已获批准：${chinese}`],
  rejected: [`Your request to ${english} was not approved`, `您的申请未获批准：${chinese}`],
});

const COSTS: Partial<Record<News, Text>> = {
  pending: ['. At the moment that costs {{cost}}', '。目前费用为 {{cost}}'],
  approved: [', at a cost of {{cost}}', '，费用为 {{cost}}'],
};

export function noticeOf(approval: Approval & { requestedBy: string }, news: News) {
  const { kind, action, subjectId: id, requestedBy: name, referenceNo: reference, subject } = approval;
  const cost = costOf(approval);
  const values = {
    name,
    reference,
    subject,
    amount: describeMoney(approval),
    cost: cost ? describeMoney(cost) : '',
  };
  if (kind === 'beneficiary')
    return { text: OF_DETAILS[news], values, link: { kind: 'beneficiaryChange' as const, id } };
  const [english, chinese] = (action === 'create' ? OF_NEW : ofChange(CHANGES[action]))[news];
  const ending = cost && COSTS[news];
  const text: Text = ending ? [english + ending[0], chinese + ending[1]] : [english, chinese];
  return { text, values, link: { kind, id } };
}
