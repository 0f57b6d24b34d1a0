import type { Screen } from '#console/platform/app-definition';
import { inMenuOrder } from '../menu-order';
import { STAFF_GROUPS } from './area';
import { accountScreens } from './account';
import { cashScreens } from './cash';
import { clientScreens } from './clients';
import { complianceScreens } from './compliance';
import { connectionsScreens } from './connections';
import { conversionScreens } from './conversions';
import { creditScreens } from './credit';
import { homeScreens } from './home';
import { limitScreens } from './limits';
import { onboardingScreens } from './onboarding';
import { optionsScreens } from './options';
import { orderScreens } from './orders';
import { partnersScreens } from './partners';
import { payeeScreens } from './payees';
import { paymentScreens } from './payments';
import { pricingScreens } from './pricing';
import { reportingScreens } from './reporting';
import { settlementScreens } from './settlement';
import { supportScreens } from './support';
import { systemScreens } from './system';
import { treasuryScreens } from './treasury';
import { walletScreens } from './wallet';

const AREAS = [
  homeScreens,
  conversionScreens,
  orderScreens,
  treasuryScreens,
  walletScreens,
  paymentScreens,
  payeeScreens,
  settlementScreens,
  limitScreens,
  clientScreens,
  onboardingScreens,
  pricingScreens,
  complianceScreens,
  cashScreens,
  reportingScreens,
  optionsScreens,
  creditScreens,
  connectionsScreens,
  partnersScreens,
  supportScreens,
  systemScreens,
  accountScreens,
];

export const staffScreens: Screen[] = inMenuOrder(STAFF_GROUPS, AREAS.flat());
