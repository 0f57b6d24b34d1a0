import History from '@mui/icons-material/History';
import SwapHoriz from '@mui/icons-material/SwapHoriz';
import {
  conversionsFeed,
  getAmendmentTerms,
  getHrrMatrix,
  rolloversFeed,
} from '#shared/conversions/contract';
import { load } from '../load';
import { approvalScreens, CLIENT_GROUPS, STAFF_GROUPS, type AreaScreens } from './area';

declare module '#console/platform/app-definition' {
  interface ScreenNames {
    bookForClient: true;
    bookForTreasury: true;
    rollover: true;
  }
}

const Convert = load(() => import('#console/features/conversions/Convert'), 'Convert');
const MyConversions = load(() => import('#console/features/conversions/MyConversions'), 'MyConversions');
const Detail = load(() => import('#console/features/conversions/ConversionDetail'), 'ConversionDetail');
const Book = load(() => import('#console/features/conversions/BookForClient'), 'BookForClient');
const Matrix = load(() => import('#console/features/conversions/HrrMatrix'), 'HrrMatrix');
const blotters = () => import('#console/features/conversions/ConversionBlotter');
const queues = () => import('#console/features/conversions/AmendmentQueues');
const Approvals = load(() => import('#console/features/approvals/ApprovalLists'), 'ConversionApprovals');

const convert = { label: ['Convert', '兑换'], icon: SwapHoriz } as const;
const history = { label: ['Conversions', '兑换记录'], icon: History } as const;

export const conversionScreens: AreaScreens = {
  business: [
    {
      path: '/conversion/create-conversion',
      name: 'convert',
      access: ['CONVERSION.CREATE:create'],
      component: Convert,
      menu: { ...convert, group: CLIENT_GROUPS.exchange },
    },
    {
      path: '/conversion/my-conversion',
      name: 'conversions',
      access: ['CONVERSION.HISTORY:read'],
      component: MyConversions,
      menu: { ...history, group: CLIENT_GROUPS.exchange },
    },
    {
      path: '/conversion/my-conversion/detail/:id',
      name: 'conversion',
      access: ['CONVERSION.HISTORY:read'],
      component: Detail,
    },
    ...approvalScreens('conversion', ['Conversion approvals', '兑换审批'], Approvals, Detail),
  ],
  individual: [
    { path: '/convert', name: 'convert', access: ['HOME:create'], component: Convert, menu: convert },
    {
      path: '/my-conversions',
      name: 'conversions',
      access: ['HOME:read'],
      component: MyConversions,
      menu: { ...history, group: CLIENT_GROUPS.history },
    },
    { path: '/my-conversions/detail/:id', name: 'conversion', access: ['HOME:read'], component: Detail },
  ],
  staff: [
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
      menu: { group: STAFF_GROUPS.credit, label: 'HRR approval', count: { feed: rolloversFeed, filter: {} } },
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
      component: load(() => import('#console/features/conversions/AmendmentTerms'), 'AmendmentTerms'),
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
  ],
};
