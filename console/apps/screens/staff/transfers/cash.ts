import {
  cashTransfersFeed,
  createCashTransfer,
  amendCashTransfer,
  OUTSIDE_KINDS,
} from '#shared/modules/transfers/cash/contract';
import { cashFlowFeed, cashLadderFeed } from '#shared/modules/transfers/cash/views';
import { breachesFeed, safeguardingFeed } from '#shared/modules/transfers/safeguarding/contract';
import { clientMoneyDaysFeed } from '#shared/modules/transfers/safeguarding/daily';
import { importsFeed, matchesFeed, READERS } from '#shared/modules/transfers/reconciliation/contract';
import { load } from '../../../load';
import { STAFF_GROUPS, type AreaScreens } from '../area';

declare module '#console/platform/app-definition' {
  interface ScreenNames {
    checkStatement: true;
    clientMoneyAsAt: true;
    clientMoneyDays: true;
    newCashTransfer: true;
    amendCashTransfer: true;
  }
}

const transfers = () => import('#console/features/transfers/cash/Transfers');
const TransferForm = load(() => import('#console/features/transfers/cash/TransferForm'), 'TransferForm');

const group = STAFF_GROUPS.cash;
const status = ['pendingApproval'];

export const cashScreens: AreaScreens = [
  {
    path: '/cash-management/statements',
    name: 'statementImport',
    access: READERS,
    component: load(() => import('#console/features/transfers/reconciliation/Imports'), 'Imports'),
    menu: { group, label: 'Bank statements', count: { feed: importsFeed, filter: { status } } },
  },
  {
    path: '/cash-management/statements/check',
    name: 'checkStatement',
    access: READERS,
    component: load(
      () => import('#console/features/transfers/statements/CheckStatements'),
      'CheckStatements',
    ),
  },
  {
    path: '/cash-management/reconciliation',
    name: 'match',
    access: READERS,
    component: load(
      () => import('#console/features/transfers/reconciliation/Reconciliation'),
      'Reconciliation',
    ),
    menu: { group, label: 'Reconciliation', count: { feed: matchesFeed, filter: { status } } },
  },
  {
    path: '/cash-management/payinandout',
    access: READERS,
    component: load(transfers, 'PayInAndOut'),
    menu: {
      group,
      label: 'Pay in and pay out',
      count: {
        feed: cashTransfersFeed,
        filter: { status, kind: [...OUTSIDE_KINDS] },
      },
    },
  },
  {
    path: '/cash-management/capital-accounts',
    access: ['CASH-MANAGEMENT.CAPITAL-ACCOUNT:read'],
    component: load(
      () => import('#console/features/transfers/capital-accounts/CapitalAccounts'),
      'CapitalAccounts',
    ),
    menu: { group, label: 'Capital accounts' },
  },
  {
    path: '/cash-management/transfers',
    access: ['CASH-MANAGEMENT.TRANSFER:read'],
    component: load(transfers, 'Transfers'),
    menu: {
      group,
      label: 'Transfers',
      count: { feed: cashTransfersFeed, filter: { status, kind: ['transfer'] } },
    },
  },
  {
    path: '/cash-management/transfers/create',
    name: 'newCashTransfer',
    access: createCashTransfer.access,
    component: TransferForm,
  },
  {
    path: '/cash-management/transfers/amend/:id',
    name: 'amendCashTransfer',
    access: amendCashTransfer.access,
    component: TransferForm,
  },
  {
    path: '/cash-management/transfers/detail/:id',
    name: 'cashTransfer',
    access: cashTransfersFeed.access,
    component: load(transfers, 'TransferDetail'),
  },
  {
    path: '/cash-management/safeguarding',
    access: safeguardingFeed.access,
    component: load(() => import('#console/features/transfers/safeguarding/Safeguarding'), 'Safeguarding'),
    menu: { group, label: 'Safeguarding', count: { feed: breachesFeed, filter: { status: ['open'] } } },
  },
  {
    path: '/cash-management/safeguarding/breaches/:id',
    name: 'breach',
    access: breachesFeed.access,
    component: load(() => import('#console/features/transfers/safeguarding/Breaches'), 'BreachDetail'),
  },
  {
    path: '/cash-management/client-money',
    name: 'clientMoneyDays',
    access: clientMoneyDaysFeed.access,
    component: load(() => import('#console/features/transfers/safeguarding/Days'), 'Days'),
    menu: {
      group,
      label: 'Daily client money',
      count: { feed: clientMoneyDaysFeed, filter: { status: ['due', 'pendingApproval'] } },
    },
  },
  {
    path: '/cash-management/client-money/as-at',
    name: 'clientMoneyAsAt',
    access: clientMoneyDaysFeed.access,
    component: load(() => import('#console/features/transfers/safeguarding/AsItStands'), 'AsAt'),
  },
  {
    path: '/cash-management/client-money/detail/:id',
    name: 'clientMoney',
    access: clientMoneyDaysFeed.access,
    component: load(() => import('#console/features/transfers/safeguarding/Day'), 'DayDetail'),
  },
  {
    path: '/data-report/cashflow',
    access: cashFlowFeed.access,
    component: load(() => import('#console/features/transfers/cash/CashFlow'), 'CashFlow'),
    menu: { group: STAFF_GROUPS.reports, label: 'Cash flow' },
  },
  {
    path: '/data-report/cash-ladder',
    access: cashLadderFeed.access,
    component: load(() => import('#console/features/transfers/cash/CashLadder'), 'CashLadder'),
    menu: { group: STAFF_GROUPS.reports, label: 'Cash ladder' },
  },
];
