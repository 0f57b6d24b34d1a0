import { BOOKKEEPERS, DAY_CLOSERS } from '#shared/reports/books';
import { load } from '../../load';
import { STAFF_GROUPS, type AreaScreens } from './area';

declare module '#console/platform/app-definition' {
  interface ScreenNames {
    accountCodes: true;
    closingMarket: true;
    profit: true;
    valuations: true;
  }
}

export const bookScreens: AreaScreens = [
  {
    path: '/books/profit',
    name: 'profit',
    access: BOOKKEEPERS,
    component: load(() => import('#console/features/reports/general-ledger/Profit'), 'Profit'),
    menu: { group: STAFF_GROUPS.books, label: 'Profit' },
  },
  {
    path: '/books/balance-sheet',
    access: BOOKKEEPERS,
    component: load(() => import('#console/features/reports/general-ledger/BalanceSheet'), 'BalanceSheet'),
    menu: { group: STAFF_GROUPS.books, label: 'Balance sheet' },
  },
  {
    path: '/cash-management/trial-balance',
    name: 'trialBalance',
    access: BOOKKEEPERS,
    component: load(() => import('#console/features/reports/TrialBalance'), 'TrialBalance'),
    menu: { group: STAFF_GROUPS.books, label: 'Trial balance' },
  },
  {
    path: '/books/valuations',
    name: 'valuations',
    access: BOOKKEEPERS,
    component: load(() => import('#console/features/reports/general-ledger/Valuations'), 'Valuations'),
    menu: { group: STAFF_GROUPS.books, label: 'Valuations' },
  },
  {
    path: '/books/closing-markets',
    name: 'closingMarket',
    access: BOOKKEEPERS,
    component: load(() => import('#console/features/reports/general-ledger/ClosingMarket'), 'ClosingMarket'),
    menu: { group: STAFF_GROUPS.books, label: 'Closing markets' },
  },
  {
    path: '/books/general-ledger',
    access: BOOKKEEPERS,
    component: load(() => import('#console/features/reports/general-ledger/Journal'), 'Journal'),
    menu: { group: STAFF_GROUPS.books, label: 'General ledger' },
  },
  {
    path: '/books/general-ledger/account-codes',
    name: 'accountCodes',
    access: DAY_CLOSERS,
    component: load(() => import('#console/features/reports/general-ledger/AccountCodes'), 'AccountCodes'),
  },
  {
    path: '/cash-management/day-close',
    access: BOOKKEEPERS,
    component: load(() => import('#console/features/reports/DayClose'), 'DayClose'),
    menu: { group: STAFF_GROUPS.books, label: 'Day close' },
  },
];
