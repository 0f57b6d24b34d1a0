import { defineText } from '#console/platform/text';

export const useShellText = defineText('shell', {
  menu: ['Menu', '菜单'],
  account: ['Account', '账户'],
  signOut: ['Sign out', '退出登录'],
  switchUser: ['Be another demo user in this window', '在此窗口切换演示用户'],
  simulated: ['Demo: rates and bank are simulated', '演示：汇率和银行均为模拟'],
  reconnecting: [
    'Reconnecting. What you see may be out of date, and dealing is paused.',
    '正在重新连接。当前信息可能不是最新的，交易已暂停。',
  ],
});
