import { defineText } from '#console/platform/text';

export const useShellText = defineText('shell', {
  menu: ['Menu', '菜单'],
  account: ['Account', '账户'],
  profile: ['Profile', '个人资料'],
  security: ['Security', '安全'],
  preference: ['Preferences', '偏好设置'],
  switchTo: ['Switch to {{name}}', '切换到 {{name}}'],
  toPersonal: ['Switch to your personal account', '切换到个人账户'],
  openPersonal: ['Open a personal account', '开通个人账户'],
  openBusiness: ['Open a business account', '开通企业账户'],
  joinCompany: ['Join a company with a code', '使用激活码加入公司'],
  unavailable: ['The service is unavailable just now.', '服务暂时不可用。'],
  contactUs: ['Contact us', '联系我们'],
  signIn: ['Sign in', '登录'],
  signOut: ['Sign out', '退出登录'],
  switchUser: ['Be another demo user in this window', '在此窗口切换演示用户'],
  simulated: ['Demo: rates and bank are simulated', '演示：汇率和银行均为模拟'],
  reconnecting: [
    'Reconnecting. What you see may be out of date, and dealing is paused.',
    '正在重新连接。当前信息可能不是最新的，交易已暂停。',
  ],
});
