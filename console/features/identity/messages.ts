import { defineText } from '#console/platform/text';

export const useIdentityText = defineText('identity', {
  signIn: ['Sign in', '登录'],
  staffSignIn: ['Staff sign-in', '员工登录'],
  username: ['Username', '用户名'],
  password: ['Password', '密码'],
  idle: ['You were signed out after a time without activity.', '由于长时间未操作，您已退出登录。'],
  rejected: ['Your sign-in has ended. Please sign in again.', '登录已失效，请重新登录。'],
  demoUsers: ['Demo users', '演示用户'],
  demoHint: [
    'One click signs you in. Open more windows to be several people at once.',
    '点击即可登录。打开多个窗口可同时扮演多个角色。',
  ],
  provider: ['Provider', '服务商'],
  clients: ['Clients', '客户'],
  staff: ['Staff', '员工'],
});
