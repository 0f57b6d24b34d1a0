import { defineText } from '#console/platform/text';

export const useDisclosureText = defineText('disclosure', {
  title: ['Forwards and options', '远期与期权'],
  youAre: ['We treat you as', '您的客户类别'],
  retail: ['A retail client', '零售客户'],
  wholesale: ['A wholesale client', '批发客户'],
  products: ['Open to you', '可办理的产品'],
  noProducts: ['None', '无'],
  acceptedOn: ['{{title}}, accepted on {{date}}', '《{{title}}》，已于 {{date}} 接受'],
  needed: [
    'Before you book a forward or move one to a later date, "{{title}}" must be accepted.',
    '办理远期或展期前，须先接受《{{title}}》。',
  ],
  neededFrom: [
    'From {{date}}, forwards and rollovers need "{{title}}" to be accepted.',
    '自 {{date}} 起，办理远期或展期须先接受《{{title}}》。',
  ],
  askAdmin: ["Ask your company's Admin to accept it.", '请联系贵公司管理员接受。'],
  readAndAccept: ['Read and accept', '阅读并接受'],
  read: ['Read', '阅读'],
  fullDocument: ['Open the full document', '打开完整文件'],
  accept: ['I have read it, and accept', '我已阅读并接受'],
  accepted: ['Accepted', '已接受'],
});
