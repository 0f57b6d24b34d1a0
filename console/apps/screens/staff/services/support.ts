import { helpArticlesFeed } from '#shared/modules/services/help/contract';
import {
  individualTicketsFeed,
  supportSummaryFeed,
  ticketsFeed,
} from '#shared/modules/services/support/contract';
import { getGlobalSettings, getOwnTenant } from '#shared/modules/parties/tenants/administration';
import { load } from '../../../load';
import { STAFF_GROUPS, type AreaScreens } from '../area';

const grids = () => import('#console/features/services/support/TicketGrids');
const NewTicket = load(() => import('#console/features/services/support/NewTicket'), 'NewTicket');
const Detail = load(() => import('#console/features/services/support/TicketDetail'), 'TicketDetail');

export const supportScreens: AreaScreens = [
  {
    path: '/client-service/support-tickets',
    name: 'tickets',
    access: ticketsFeed.access,
    component: load(grids, 'SupportTickets'),
    menu: {
      group: STAFF_GROUPS.service,
      label: 'Support tickets',
      count: { feed: ticketsFeed, filter: { status: ['open'] } },
    },
  },
  {
    path: '/client-service/support-tickets/new',
    name: 'newTicket',
    access: ['CLIENT-SERVICE.SUPPORT-TICKET:create', 'INDIVIDUAL-MANAGEMENT.SUPPORT:create'],
    component: NewTicket,
  },
  {
    path: '/client-service/support-tickets/detail/:id',
    name: 'ticket',
    access: [...ticketsFeed.access, ...individualTicketsFeed.access],
    component: Detail,
  },
  {
    path: '/client-service/support-summary',
    access: supportSummaryFeed.access,
    component: load(grids, 'SupportSummary'),
    menu: { group: STAFF_GROUPS.service, label: 'Support summary' },
  },
  {
    path: '/individual-management/support-tickets',
    access: individualTicketsFeed.access,
    component: load(grids, 'IndividualTickets'),
    menu: { group: STAFF_GROUPS.individuals, label: "Individuals' tickets" },
  },
  {
    path: '/system-settings/global-settings',
    access: getGlobalSettings.access,
    component: load(() => import('#console/features/parties/tenants/GlobalSettings'), 'GlobalSettings'),
    menu: { group: STAFF_GROUPS.system, label: 'Global settings' },
  },
  {
    path: '/system-settings/tenant-info-settings',
    access: getOwnTenant.access,
    component: load(() => import('#console/features/parties/tenants/TenantInformation'), 'TenantInformation'),
    menu: { group: STAFF_GROUPS.system, label: 'Tenant information' },
  },
  {
    path: '/system-settings/help-articles',
    access: helpArticlesFeed.access,
    component: load(() => import('#console/features/services/help/HelpArticles'), 'HelpArticles'),
    menu: { group: STAFF_GROUPS.system, label: 'Help articles' },
  },
];
