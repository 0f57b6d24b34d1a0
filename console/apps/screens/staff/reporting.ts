import { MOVE_UPLOADERS, movesFeed } from '#shared/modules/services/moving-in/contract';
import { load } from '../../load';
import { STAFF_GROUPS, type AreaScreens } from './area';

const statements = () => import('#console/features/reports/Statement');
const reports = () => import('#console/features/reports/Report');
const moves = () => import('#console/features/services/moving-in/Moves');
const TemplateEditor = load(() => import('#console/features/reports/TemplateEditor'), 'TemplateEditor');

export const reportingScreens: AreaScreens = [
  {
    path: '/business-center/revenue',
    access: ['BUSINESS-CENTRE.REVENUE:read'],
    component: load(() => import('#console/features/reports/Revenue'), 'Revenue'),
    menu: { group: STAFF_GROUPS.business, label: 'Revenue' },
  },
  {
    path: '/client-service/statement',
    access: ['CLIENT-SERVICE.STATEMENT:read'],
    component: load(statements, 'StaffStatement'),
    menu: { group: STAFF_GROUPS.service, label: 'Client statements' },
  },
  {
    path: '/cash-management/moving-in',
    access: movesFeed.access,
    component: load(moves, 'Moves'),
    menu: {
      group: STAFF_GROUPS.cash,
      label: 'Moving in',
      count: { feed: movesFeed, filter: { status: ['pendingApproval'] } },
    },
  },
  {
    path: '/cash-management/moving-in/upload',
    name: 'uploadMove',
    access: MOVE_UPLOADERS,
    component: load(() => import('#console/features/services/moving-in/UploadMove'), 'UploadMove'),
  },
  {
    path: '/cash-management/moving-in/detail/:id',
    name: 'moveIn',
    access: movesFeed.access,
    component: load(moves, 'MoveDetail'),
  },
  {
    path: '/data-report/report',
    name: 'report',
    access: ['REPORT.REPORT:read'],
    component: load(reports, 'Report'),
    menu: { group: STAFF_GROUPS.reports, label: 'Reports' },
  },
  {
    path: '/data-report/cross-report',
    access: ['REPORT.CROSS-REPORT:read'],
    component: load(reports, 'CrossReport'),
    menu: { group: STAFF_GROUPS.reports, label: 'Cross-tenant reports' },
  },
  {
    path: '/data-report/template',
    name: 'reportRun',
    access: ['REPORT.TEMPLATE:read', 'REPORT.REPORT:read'],
    component: load(() => import('#console/features/reports/Templates'), 'Templates'),
    menu: { group: STAFF_GROUPS.reports, label: 'Report templates' },
  },
  {
    path: '/data-report/template/create',
    name: 'newTemplate',
    access: ['REPORT.TEMPLATE:create'],
    component: TemplateEditor,
  },
  {
    path: '/data-report/template/edit/:id',
    name: 'editTemplate',
    access: ['REPORT.TEMPLATE:update'],
    component: TemplateEditor,
  },
];
