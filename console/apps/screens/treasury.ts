import { positionsFeed } from '#shared/treasury/contract';
import { load } from '../load';
import { STAFF_GROUPS, type AreaScreens } from './area';

const RiskHedging = load(() => import('#console/features/treasury/RiskHedging'), 'RiskHedging');

export const treasuryScreens: AreaScreens = {
  staff: [
    {
      path: '/business-center/risk-hedging',
      access: positionsFeed.access,
      component: RiskHedging,
      menu: { group: STAFF_GROUPS.business, label: 'Risk and hedging' },
    },
  ],
};
