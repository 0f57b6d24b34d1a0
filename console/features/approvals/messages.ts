import { defineText } from '#console/platform/text';

export const useApprovalText = defineText('approvals', {
  payment: ['Payment approvals', '付款审批'],
  batch: ['Batch approvals', '批量付款审批'],
  beneficiary: ['Bank detail approvals', '银行信息审批'],
  conversion: ['Conversion approvals', '兑换审批'],
  order: ['Order approvals', '订单审批'],
  subtitle: [
    "Requests above a member's own limit wait here for an Admin.",
    '超过成员个人限额的申请在此等待管理员审批。',
  ],
  detailsSubtitle: [
    'Bank details that anyone else changes wait here for an Admin.',
    '他人修改的银行信息在此等待管理员审批。',
  ],
  bankDetails: ['{{name}} · new bank details', '{{name}} · 新的银行信息'],
  none: ['No requests yet.', '暂无申请。'],
  single: ['{{name}} · above their limit of {{limit}}', '{{name}} · 超过其 {{limit}} 的单笔限额'],
  daily: ['{{name}} · above their daily total of {{limit}}', '{{name}} · 超过其 {{limit}} 的每日限额'],
  pending: ['Needs approval', '待审批'],
  approved: ['Approved', '已批准'],
  rejected: ['Rejected', '已拒绝'],
  withdrawn: ['Withdrawn', '已撤回'],
  approve: ['Approve', '批准'],
  reject: ['Reject', '拒绝'],
  approveTitle: ['Approve {{reference}}?', '批准 {{reference}}？'],
  rejectTitle: ['Reject {{reference}}?', '拒绝 {{reference}}？'],
  approveDone: ['{{reference}} approved', '已批准 {{reference}}'],
  rejectDone: ['{{reference}} rejected', '已拒绝 {{reference}}'],
});
