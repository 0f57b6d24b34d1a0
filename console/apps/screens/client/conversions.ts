import History from '@mui/icons-material/History';
import SwapHoriz from '@mui/icons-material/SwapHoriz';
import { load } from '../../load';
import { approvalScreens, CLIENT_GROUPS, type AreaScreens } from './area';

declare module '#console/platform/app-definition' {
  interface ScreenNames {
    bookForClient: true;
    bookForTreasury: true;
    rollover: true;
  }
}

const Convert = load(() => import('#console/features/dealing/conversions/Convert'), 'Convert');
const MyConversions = load(
  () => import('#console/features/dealing/conversions/MyConversions'),
  'MyConversions',
);
const Detail = load(() => import('#console/features/overviews/ConversionDetail'), 'ConversionDetail');
const Approvals = load(
  () => import('#console/features/money/approvals/ApprovalLists'),
  'ConversionApprovals',
);

const convert = { label: ['Convert', '兑换'], icon: SwapHoriz } as const;
const history = { label: ['Conversions', '兑换记录'], icon: History } as const;

export const conversionScreens: AreaScreens = {
  business: [
    {
      path: '/conversion/create-conversion',
      name: 'convert',
      access: ['CONVERSION.CREATE:create'],
      component: Convert,
      menu: { ...convert, group: CLIENT_GROUPS.exchange },
    },
    {
      path: '/conversion/my-conversion',
      name: 'conversions',
      access: ['CONVERSION.HISTORY:read'],
      component: MyConversions,
      menu: { ...history, group: CLIENT_GROUPS.exchange },
    },
    {
      path: '/conversion/my-conversion/detail/:id',
      name: 'conversion',
      access: ['CONVERSION.HISTORY:read'],
      component: Detail,
    },
    ...approvalScreens('conversion', ['Conversion approvals', '兑换审批'], Approvals, Detail),
  ],
  individual: [
    { path: '/convert', name: 'convert', access: ['HOME:create'], component: Convert, menu: convert },
    {
      path: '/my-conversions',
      name: 'conversions',
      access: ['HOME:read'],
      component: MyConversions,
      menu: { ...history, group: CLIENT_GROUPS.history },
    },
    { path: '/my-conversions/detail/:id', name: 'conversion', access: ['HOME:read'], component: Detail },
  ],
};
