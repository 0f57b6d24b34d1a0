import LinkOutlined from '@mui/icons-material/LinkOutlined';
import { accountingFeed, connectAccounting } from '#shared/modules/services/xero/contract';
import { load } from '../../load';
import { CLIENT_GROUPS, type AreaScreens } from './area';

declare module '#console/platform/app-definition' {
  interface ScreenNames {
    accountingConnections: true;
  }
}

export const partnersScreens: AreaScreens = {
  business: [
    {
      path: '/management/connections',
      name: 'accountingConnections',
      access: accountingFeed.access,
      component: load(() => import('#console/features/services/xero/Connections'), 'Connections'),
      menu: { group: CLIENT_GROUPS.manage, label: ['Connections', '连接'], icon: LinkOutlined },
    },
    {
      path: '/management/connections/manage-xero',
      name: 'accounting',
      access: accountingFeed.access,
      component: load(() => import('#console/features/services/xero/ManageXero'), 'ManageXero'),
    },
    {
      path: '/auth-xero-connections',
      access: connectAccounting.access,
      component: load(() => import('#console/features/services/xero/XeroReturn'), 'XeroReturn'),
    },
  ],
};
