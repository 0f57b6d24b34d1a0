import { defineText } from '#console/platform/text';

export const useNotificationText = defineText('notifications', {
  title: ['Notifications', '通知'],
  open: ['Notifications, {{unread}} unread', '通知，{{unread}} 条未读'],
  markAll: ['Mark all as read', '全部标为已读'],
  seeAll: ['See all', '查看全部'],
  none: ['Nothing yet. News of your money appears here.', '暂无通知。资金动态将显示在这里。'],
  unread: ['Unread', '未读'],
  read: ['Read', '已读'],

  byMail: ['Notifications by e-mail', '邮件通知'],
  byMailHint: [
    'Everything appears in the app. Security notices and margin calls are always mailed too.',
    '所有通知都会显示在应用内。安全通知和追加保证金通知始终会通过邮件发送。',
  ],
  saveChoices: ['Update e-mail choices', '更新邮件设置'],
  saved: ['Saved', '已保存'],
  'topic.deposits': ['Deposits and refunds', '入金与退款'],
  'topic.conversions': ['Conversions', '兑换'],
  'topic.orders': ['Orders and rate alerts', '订单与汇率提醒'],
  'topic.payments': ['Payments', '付款'],
  'topic.support': ['Support tickets', '工单'],
  'choice.all': ['Mail everything', '全部发送邮件'],
  'choice.important': ['Mail what is important', '仅发送重要通知'],
  'choice.none': ['Mail nothing', '不发送邮件'],
});
