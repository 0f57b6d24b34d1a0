import CreditScoreOutlined from '@mui/icons-material/CreditScoreOutlined';
import { load } from '../../load';
import { CLIENT_GROUPS, type AreaScreens } from './area';

declare module '#console/platform/app-definition' {
  interface ScreenNames {
    facilities: true;
    importFacilities: true;
  }
}

const LoanDetail = load(() => import('#console/features/money/credit/LoanDetail'), 'LoanDetail');

export const creditScreens: AreaScreens = {
  business: [
    {
      path: '/finance',
      access: ['FINANCE:read'],
      component: load(() => import('#console/features/money/credit/Finance'), 'Finance'),
      menu: { group: CLIENT_GROUPS.wallet, label: ['Finance', '融资'], icon: CreditScoreOutlined },
    },
    { path: '/finance/detail/:id', name: 'loan', access: ['FINANCE:read'], component: LoanDetail },
  ],
};
