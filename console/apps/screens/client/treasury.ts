import ShieldOutlined from '@mui/icons-material/ShieldOutlined';
import { getMarginPosition, marginCallsFeed } from '#shared/modules/dealing/margin/contract';
import { load } from '../../load';
import { CLIENT_GROUPS, type AreaScreens } from './area';

declare module '#console/platform/app-definition' {
  interface ScreenNames {
    whatIf: true;
  }
}

const MyMargin = load(() => import('#console/features/dealing/margin/MyMargin'), 'MyMargin');

const openCalls = { feed: marginCallsFeed, filter: { status: ['open'] } };

export const riskScreens: AreaScreens = {
  business: [
    {
      path: '/conversion/margin',
      name: 'marginCall',
      access: getMarginPosition.access,
      component: MyMargin,
      menu: {
        group: CLIENT_GROUPS.exchange,
        label: ['Margin', '保证金'],
        icon: ShieldOutlined,
        count: openCalls,
      },
    },
  ],
};
