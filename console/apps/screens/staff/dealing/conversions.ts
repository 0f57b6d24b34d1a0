import {
  conversionsFeed,
  getAmendmentTerms,
  getHrrMatrix,
  rolloversFeed,
} from '#shared/modules/dealing/conversions/contract';
import { load } from '../../../load';
import { STAFF_GROUPS, type AreaScreens } from '../area';

const Detail = load(() => import('#console/features/overviews/ConversionDetail'), 'ConversionDetail');
const Book = load(() => import('#console/features/dealing/conversions/BookForClient'), 'BookForClient');
const Matrix = load(() => import('#console/features/dealing/conversions/HrrMatrix'), 'HrrMatrix');
const blotters = () => import('#console/features/dealing/conversions/ConversionBlotter');
const queues = () => import('#console/features/dealing/conversions/AmendmentQueues');

export const conversionScreens: AreaScreens = [
  {
    path: '/business-center/treasury-conversion',
    access: ['BUSINESS-CENTRE.CONVERSION:read', 'CLIENT-SERVICE.CONVERSION:read'],
    component: load(blotters, 'ConversionBlotter'),
    menu: {
      group: STAFF_GROUPS.business,
      label: 'Conversions',
      count: { feed: conversionsFeed, filter: { status: ['overdue'] } },
    },
  },
  {
    path: '/business-center/treasury-conversion/detail/:id',
    name: 'conversion',
    access: conversionsFeed.access,
    component: Detail,
  },
  {
    path: '/business-center/treasury-conversion/create',
    name: 'bookForTreasury',
    access: ['BUSINESS-CENTRE.CONVERSION:create'],
    component: Book,
  },
  {
    path: '/business-center/treasury-conversion/edit/:id',
    access: conversionsFeed.access,
    component: Detail,
  },
  {
    path: '/business-center/treasury-conversion/cancel/:id',
    access: conversionsFeed.access,
    component: Detail,
  },
  {
    path: '/client-service/conversion',
    access: ['CLIENT-SERVICE.CONVERSION:read'],
    component: load(blotters, 'BusinessConversions'),
    menu: { group: STAFF_GROUPS.service, label: 'Business conversions' },
  },
  {
    path: '/client-service/conversion/create',
    name: 'bookForClient',
    access: ['CLIENT-SERVICE.CONVERSION:create'],
    component: Book,
  },
  {
    path: '/client-service/conversion/detail/:id',
    access: ['CLIENT-SERVICE.CONVERSION:read'],
    component: Detail,
  },
  {
    path: '/individual-management/individual-conversion',
    access: ['INDIVIDUAL-MANAGEMENT.CONVERSION:read'],
    component: load(blotters, 'IndividualConversions'),
    menu: { group: STAFF_GROUPS.individuals, label: 'Individual conversions' },
  },
  {
    path: '/credit-risk-control/hrr-approval',
    access: rolloversFeed.access,
    component: load(queues, 'HrrApprovals'),
    menu: {
      group: STAFF_GROUPS.credit,
      label: 'HRR approval',
      count: { feed: rolloversFeed, filter: {}, for: ['CREDIT-RISK-CONTROL.HRR-APPROVAL:update'] },
    },
  },
  {
    path: '/credit-risk-control/hrr-approval/detail/:id',
    name: 'rollover',
    access: rolloversFeed.access,
    component: Detail,
  },
  {
    path: '/credit-risk-control/hrr-matrix',
    access: getHrrMatrix.access,
    component: Matrix,
    menu: { group: STAFF_GROUPS.credit, label: 'HRR matrix' },
  },
  {
    path: '/system-setting/conversion-terms',
    access: getAmendmentTerms.access,
    component: load(() => import('#console/features/dealing/conversions/AmendmentTerms'), 'AmendmentTerms'),
    menu: { group: STAFF_GROUPS.system, label: 'Conversion terms' },
  },
  {
    path: '/credit-risk-control/amendments',
    access: ['CREDIT-RISK-CONTROL.CREDIT-MANAGEMENT:read', 'BUSINESS-CENTRE.CONVERSION:read'],
    component: load(queues, 'AmendmentApprovals'),
    menu: {
      group: STAFF_GROUPS.credit,
      label: 'Amendments',
      count: { feed: conversionsFeed, filter: { waitsFor: ['credit', 'secondPerson'] } },
    },
  },
];
