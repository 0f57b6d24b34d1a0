import AccountBalanceWalletOutlined from '@mui/icons-material/AccountBalanceWalletOutlined';
import AccountBalanceOutlined from '@mui/icons-material/AccountBalanceOutlined';
import BadgeOutlined from '@mui/icons-material/BadgeOutlined';
import AddCircleOutlineOutlined from '@mui/icons-material/AddCircleOutlineOutlined';
import History from '@mui/icons-material/History';
import { load } from '../../load';
import { CLIENT_GROUPS, type AreaScreens } from './area';

declare module '#console/platform/app-definition' {
  interface ScreenNames {
    transactions: true;
  }
}

const Wallet = load(() => import('#console/features/money/ledger/Wallet'), 'Wallet');
const AddMoney = load(() => import('#console/features/transfers/deposits/AddMoney'), 'AddMoney');
const MyDeposits = load(() => import('#console/features/transfers/deposits/MyDeposits'), 'MyDeposits');
const Detail = load(() => import('#console/features/transfers/deposits/DepositDetail'), 'DepositDetail');
const Transactions = load(() => import('#console/features/money/ledger/Transactions'), 'Transactions');
const MyAccounts = load(
  () => import('#console/features/transfers/bank-accounts/FundingAccounts'),
  'MyFundingAccounts',
);
const NamedAccounts = load(
  () => import('#console/features/transfers/bank-accounts/NamedAccounts'),
  'NamedAccounts',
);

const addMoney = { label: ['Add money', '入金'], icon: AddCircleOutlineOutlined } as const;
const history = { label: ['Deposits', '入金记录'], icon: History } as const;
const bankAccounts = { label: ['Bank accounts', '银行账户'], icon: AccountBalanceOutlined } as const;
const group = CLIENT_GROUPS.wallet;

export const moneyInScreens: AreaScreens = {
  business: [
    {
      path: '/e-wallet',
      name: 'wallet',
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
    {
      path: '/e-wallet/transaction/:currencyCode',
      name: 'transactions',
      access: ['EWALLET:read'],
      component: Transactions,
    },
    {
      path: '/management/bank-accounts',
      name: 'fundingAccount',
      access: ['MANAGE.COMPANY:read'],
      component: MyAccounts,
    },
    {
      path: '/management/named-accounts',
      name: 'virtualAccount',
      access: ['MANAGE.NAMED-ACCOUNT:read'],
      component: NamedAccounts,
      menu: { group, label: ['Named accounts', '同名账户'], icon: BadgeOutlined },
    },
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
    {
      path: '/dashboard/transaction/:currencyCode',
      name: 'transactions',
      access: ['HOME:read'],
      component: Transactions,
    },
    {
      path: '/bank-accounts',
      name: 'fundingAccount',
      access: ['HOME:read'],
      component: MyAccounts,
      menu: { ...bankAccounts, group: CLIENT_GROUPS.manage },
    },
    { path: '/named-accounts', name: 'virtualAccount', access: ['HOME:read'], component: NamedAccounts },
  ],
};
