import {
  approveJournal,
  manualJournalsFeed,
  proposeJournal,
} from '#shared/modules/money/manual-journals/contract';
import { load } from '../../../load';
import { STAFF_GROUPS, type AreaScreens } from '../area';

declare module '#console/platform/app-definition' {
  interface ScreenNames {
    newManualJournal: true;
  }
}

export const manualJournalScreens: AreaScreens = [
  {
    path: '/cash-management/manual-journals',
    access: manualJournalsFeed.access,
    component: load(() => import('#console/features/money/manual-journals/Journals'), 'Journals'),
    menu: {
      group: STAFF_GROUPS.books,
      label: 'Manual journals',
      count: {
        feed: manualJournalsFeed,
        filter: { status: ['pendingApproval'] },
        for: approveJournal.access,
      },
    },
  },
  {
    path: '/cash-management/manual-journals/create',
    name: 'newManualJournal',
    access: proposeJournal.access,
    component: load(() => import('#console/features/money/manual-journals/JournalForm'), 'JournalForm'),
  },
  {
    path: '/cash-management/manual-journals/detail/:id',
    name: 'manualJournal',
    access: manualJournalsFeed.access,
    component: load(() => import('#console/features/money/manual-journals/JournalDetail'), 'JournalDetail'),
  },
];
