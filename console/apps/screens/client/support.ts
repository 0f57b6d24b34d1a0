import HelpOutlineOutlined from '@mui/icons-material/HelpOutlineOutlined';
import SupportAgent from '@mui/icons-material/SupportAgent';
import { myTicketsFeed } from '#shared/modules/services/support/contract';
import type { Screen } from '#console/platform/app-definition';
import { load } from '../../load';
import { CLIENT_GROUPS, type AreaScreens } from './area';

declare module '#console/platform/app-definition' {
  interface ScreenNames {
    newTicket: true;
    tickets: true;
  }
}

const NewTicket = load(() => import('#console/features/services/support/NewTicket'), 'NewTicket');
const Detail = load(() => import('#console/features/services/support/TicketDetail'), 'TicketDetail');

const clients: Screen[] = [
  {
    path: '/contact-us',
    access: 'public',
    component: load(() => import('#console/features/services/support/ContactUs'), 'ContactUs'),
  },
  {
    path: '/help',
    access: 'signedIn',
    component: load(() => import('#console/features/services/help/HelpCentre'), 'HelpCentre'),
    menu: { group: CLIENT_GROUPS.help, label: ['Help centre', '帮助中心'], icon: HelpOutlineOutlined },
  },
  {
    path: '/support',
    name: 'tickets',
    access: 'signedIn',
    component: load(() => import('#console/features/services/support/MyTickets'), 'MyTickets'),
    menu: {
      group: CLIENT_GROUPS.help,
      label: ['Support', '客户支持'],
      icon: SupportAgent,
      count: { feed: myTicketsFeed, filter: { status: ['waitingForClient'] } },
    },
  },
  { path: '/support/new', name: 'newTicket', access: 'signedIn', component: NewTicket },
  { path: '/support/detail/:id', name: 'ticket', access: 'signedIn', component: Detail },
];

export const supportScreens: AreaScreens = {
  business: clients,
  individual: clients,
};
