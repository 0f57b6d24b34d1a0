import { rolesFeed } from '#shared/modules/parties/administration/roles';
import {
  STAFF_CHANGE_APPROVERS,
  staffChangesFeed,
} from '#shared/modules/parties/administration/staff-changes';
import { employeesFeed } from '#shared/modules/parties/administration/users';
import { getSandbox } from '#shared/demo/contract';
import { parkedJobsFeed } from '#shared/modules/services/operations/contract';
import { load } from '../../../load';
import { STAFF_GROUPS, type AreaScreens } from '../area';

declare module '#console/platform/app-definition' {
  interface ScreenNames {
    role: true;
  }
}

const Employees = load(() => import('#console/features/parties/administration/Users'), 'Employees');
const StaffChanges = load(
  () => import('#console/features/parties/administration/StaffChanges'),
  'StaffChanges',
);
const Roles = load(() => import('#console/features/parties/administration/Roles'), 'Roles');
const RoleDetail = load(() => import('#console/features/parties/administration/RoleDetail'), 'RoleDetail');
const Features = load(() => import('#console/features/parties/administration/Features'), 'Features');
const Operations = load(() => import('#console/features/services/operations/Operations'), 'Operations');
const ControlPanel = load(() => import('#console/features/demo/ControlPanel'), 'ControlPanel');

const group = STAFF_GROUPS.system;

export const systemScreens: AreaScreens = [
  {
    path: '/system-settings/system-users',
    name: 'staff',
    access: employeesFeed.access,
    component: Employees,
    menu: { group, label: 'Staff' },
  },
  {
    path: '/system-settings/staff-changes',
    name: 'staffChange',
    access: staffChangesFeed.access,
    component: StaffChanges,
    menu: {
      group,
      label: 'Staff changes',
      count: { feed: staffChangesFeed, filter: { status: ['pending'] }, for: STAFF_CHANGE_APPROVERS },
    },
  },
  {
    path: '/system-settings/system-roles',
    access: rolesFeed.access,
    component: Roles,
    menu: { group, label: 'Roles' },
  },
  {
    path: '/system-settings/system-roles/roles-management/:id',
    name: 'role',
    access: rolesFeed.access,
    component: RoleDetail,
  },
  {
    path: '/system-settings/system-features',
    access: rolesFeed.access,
    component: Features,
    menu: { group, label: 'Features' },
  },
  {
    name: 'operations',
    path: '/system-settings/operations',
    access: parkedJobsFeed.access,
    component: Operations,
    menu: { group, label: 'Operations', count: { feed: parkedJobsFeed, filter: {} } },
  },
  {
    path: '/demo',
    access: getSandbox.access,
    demoOnly: true,
    component: ControlPanel,
    menu: { group, label: 'Demo control panel' },
  },
];
