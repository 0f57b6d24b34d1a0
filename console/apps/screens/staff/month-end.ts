import { getMonthEnd } from '#shared/reports/month-end';
import { load } from '../../load';
import { STAFF_GROUPS, type AreaScreens } from './area';

declare module '#console/platform/app-definition' {
  interface ScreenNames {
    monthEnd: true;
  }
}

export const monthEndScreens: AreaScreens = [
  {
    path: '/books/month-end',
    name: 'monthEnd',
    access: getMonthEnd.access,
    component: load(() => import('#console/features/reports/month-end/MonthEnd'), 'MonthEnd'),
    menu: { group: STAFF_GROUPS.books, label: 'Month end' },
  },
];
