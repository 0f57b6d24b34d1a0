import BusinessOutlined from '@mui/icons-material/BusinessOutlined';
import CodeOutlined from '@mui/icons-material/CodeOutlined';
import GroupOutlined from '@mui/icons-material/GroupOutlined';
import { membersFeed } from '#shared/modules/parties/members/contract';
import { load } from '../../load';
import { CLIENT_GROUPS, type AreaScreens } from './area';

declare module '#console/platform/app-definition' {
  interface ScreenNames {
    individualClient: true;
  }
}

export const clientScreens: AreaScreens = {
  business: [
    {
      path: '/management/my-company',
      name: 'company',
      access: ['MANAGE.COMPANY:read'],
      component: load(() => import('#console/features/overviews/MyCompany'), 'MyCompany'),
      menu: { group: CLIENT_GROUPS.manage, label: ['My company', '我的公司'], icon: BusinessOutlined },
    },
    {
      path: '/management/api',
      name: 'developers',
      access: ['MANAGE.API:read'],
      component: load(() => import('#console/features/services/client-api/Developers'), 'Developers'),
      menu: {
        group: CLIENT_GROUPS.manage,
        label: ['API and webhooks', 'API 与 Webhook'],
        icon: CodeOutlined,
      },
    },
    {
      path: '/management/members',
      name: 'member',
      access: ['MANAGE.MEMBER:read'],
      component: load(() => import('#console/features/parties/members/Members'), 'Members'),
      menu: {
        group: CLIENT_GROUPS.manage,
        label: ['Members', '成员'],
        icon: GroupOutlined,
        count: { feed: membersFeed, filter: { status: ['pending'] } },
      },
    },
  ],
};
