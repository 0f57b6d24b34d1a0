import Speed from '@mui/icons-material/Speed';
import { companyLimitsFeed } from '#shared/modules/money/limits/contract';
import { load } from '../../load';
import { CLIENT_GROUPS, type AreaScreens } from './area';

declare module '#console/platform/app-definition' {
  interface ScreenNames {
    limits: true;
  }
}

const MyLimits = load(() => import('#console/features/money/limits/LimitSettings'), 'MyLimits');

export const limitScreens: AreaScreens = {
  business: [
    {
      path: '/risk-control/limits-setting',
      access: companyLimitsFeed.access,
      component: MyLimits,
      menu: { group: CLIENT_GROUPS.control, label: ['Limits', '限额设置'], icon: Speed },
    },
  ],
};
