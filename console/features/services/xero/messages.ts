import { FEED_PROBLEM_TEXT } from '#shared/modules/services/xero/contract';
import { defineText } from '#console/platform/text';

export const useAccountingText = defineText('accounting', {
  ...FEED_PROBLEM_TEXT,
  connections: ['Connections', '连接'],
  connectionsHint: ['Keep your books up to date without typing anything in.', '无需手动录入，账目自动更新。'],
  xeroHint: [
    "Each night, we send the previous day's transactions to Xero as a bank feed.",
    '我们每晚将前一天的交易记录以银行数据的形式同步至 Xero。',
  ],
  notOffered: ['No accounting service is available at present.', '目前没有可用的会计服务。'],
  connectXero: ['Connect to Xero', '连接 Xero'],
  reconnect: ['Connect again', '重新连接'],
  manage: ['Manage', '管理'],
  manageXero: ['Manage Xero', '管理 Xero'],
  organisation: ['Organisation', '组织'],
  currencies: ['Currencies', '货币'],
  none: ['None yet', '暂无'],
  expiredHint: [
    'Xero no longer accepts our access. Connect again, and we will send what it has missed.',
    'Xero 已不再接受我们的访问。重新连接后，我们将补发遗漏的记录。',
  ],
  noWallets: ['Your currencies appear here once they hold money.', '货币账户有资金后将显示在此处。'],
  connect: ['Connect', '连接'],
  connectTitle: ['Send {{currency}} to Xero', '将 {{currency}} 同步至 Xero'],
  account: ['Account in Xero', 'Xero 账户'],
  newAccount: ['Make a new account', '新建账户'],
  from: ['Send transactions from', '同步起始日期'],
  fromHint: [
    'Leave it empty to start today, or to go on from where it stopped',
    '留空则从今天或上次停止处开始',
  ],
  requested: ['Xero is setting it up', 'Xero 正在设置'],
  syncedTo: ['Up to date to {{day}}', '已同步至 {{day}}'],
  firstTonight: ['The first transactions go tonight', '首批交易记录将于今晚同步'],
  disconnect: ['Disconnect', '断开'],
  disconnectXero: ['Disconnect from Xero', '断开 Xero'],
  disconnectTitle: ['Disconnect {{name}}?', '断开 {{name}}？'],
  disconnectHint: [
    'We stop sending transactions. Those already in Xero stay there.',
    '我们将停止同步，已在 Xero 中的记录不受影响。',
  ],
  declined: [
    'Xero was not given permission, so nothing was connected.',
    '未获得 Xero 授权，因此未建立连接。',
  ],
  backToConnections: ['Back to connections', '返回连接'],
  'status.connecting': ['Connecting', '连接中'],
  'status.connected': ['Connected', '已连接'],
  'status.expired': ['Needs attention', '需要处理'],
  'status.disconnecting': ['Disconnecting', '断开中'],
  'status.disconnected': ['Not connected', '未连接'],
});
