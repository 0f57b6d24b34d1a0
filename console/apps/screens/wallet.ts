import AccountBalanceWalletOutlined from '@mui/icons-material/AccountBalanceWalletOutlined';
import AddCircleOutlineOutlined from '@mui/icons-material/AddCircleOutlineOutlined';
import History from '@mui/icons-material/History';
import { depositsFeed } from '#shared/deposits/contract';
import { load } from '../load';
import { CLIENT_GROUPS, STAFF_GROUPS, type AreaScreens } from './area';

const Wallet = load(() => import('#console/features/ledger/Wallet'), 'Wallet');
const AddMoney = load(() => import('#console/features/deposits/AddMoney'), 'AddMoney');
const MyDeposits = load(() => import('#console/features/deposits/MyDeposits'), 'MyDeposits');
const Detail = load(() => import('#console/features/deposits/DepositDetail'), 'DepositDetail');
const ConfirmDeposits = load(() => import('#console/features/deposits/ConfirmDeposits'), 'ConfirmDeposits');

const addMoney = { label: ['Add money', '入金'], icon: AddCircleOutlineOutlined } as const;
const history = { label: ['Deposits', '入金记录'], icon: History } as const;
const group = CLIENT_GROUPS.wallet;

export const walletScreens: AreaScreens = {
  business: [
    {
      path: '/e-wallet',
      access: ['EWALLET:read'],
      component: Wallet,
      menu: { group, label: ['Balances', '余额'], icon: AccountBalanceWalletOutlined },
    },
    {
      path: '/e-wallet/deposit',
      name: 'addMoney',
      access: ['DEPOSIT.CREATE:create'],
      component: AddMoney,
      menu: { ...addMoney, group },
    },
    {
      path: '/e-wallet/deposit/history',
      access: ['DEPOSIT.HISTORY:read'],
      component: MyDeposits,
      menu: { ...history, group },
    },
    { path: '/e-wallet/deposit/:id', name: 'deposit', access: ['DEPOSIT.HISTORY:read'], component: Detail },
  ],
  individual: [
    { path: '/add-money', name: 'addMoney', access: ['HOME:create'], component: AddMoney, menu: addMoney },
    {
      path: '/my-deposits',
      access: ['HOME:read'],
      component: MyDeposits,
      menu: { ...history, group: CLIENT_GROUPS.history },
    },
    { path: '/my-deposits/detail/:id', name: 'deposit', access: ['HOME:read'], component: Detail },
  ],
  staff: [
    {
      path: '/business-center/confirm-deposit',
      access: ['BUSINESS-CENTRE.DEPOSIT:read'],
      component: ConfirmDeposits,
      menu: {
        group: STAFF_GROUPS.business,
        label: 'Confirm deposits',
        count: { feed: depositsFeed, filter: { status: ['pendingFund'] } },
      },
    },
    {
      path: '/business-center/confirm-deposit/detail/:id',
      name: 'deposit',
      access: depositsFeed.access,
      component: Detail,
    },
  ],
};
