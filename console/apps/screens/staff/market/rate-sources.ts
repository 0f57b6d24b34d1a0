import { load } from '../../../load';
import { STAFF_GROUPS, type AreaScreens } from '../area';

export const rateSourceScreens: AreaScreens = [
  {
    path: '/business-center/reference-rates',
    access: ['BUSINESS-CENTRE.CONVERSION:read', 'BUSINESS-CENTRE.RISK-HEDGING:read'],
    component: load(() => import('#console/features/market/rate-sources/ReferenceRates'), 'ReferenceRates'),
    menu: { group: STAFF_GROUPS.market, label: 'Reference rates' },
  },
];
