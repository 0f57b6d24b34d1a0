import type { Screen } from '#console/platform/app-definition';
import { inMenuOrder } from '../menu-order';
import { STAFF_GROUPS } from './area';
import { complianceScreens } from './compliance/compliance';
import { onboardingScreens } from './compliance/onboarding';
import { conversionScreens } from './dealing/conversions';
import { optionsScreens } from './dealing/options';
import { orderScreens } from './dealing/orders';
import { replayScreens } from './dealing/replay';
import { riskScreens } from './dealing/risk';
import { homeScreens } from './home';
import { pricingScreens } from './market/pricing';
import { rateSourceScreens } from './market/rate-sources';
import { creditScreens } from './money/credit';
import { goodwillScreens } from './money/goodwill';
import { limitScreens } from './money/limits';
import { bookScreens } from './books';
import { manualJournalScreens } from './money/manual-journals';
import { monthEndScreens } from './month-end';
import { accountScreens } from './parties/account';
import { clientScreens } from './parties/clients';
import { systemScreens } from './parties/system';
import { reportingScreens } from './reporting';
import { supportScreens } from './services/support';
import { cashScreens } from './transfers/cash';
import { moneyInScreens } from './transfers/money-in';
import { partnersScreens } from './transfers/partners';
import { payeeScreens } from './transfers/payees';
import { paymentScreens } from './transfers/payments';
import { settlementScreens } from './transfers/settlement';

const TABLES = [
  homeScreens,
  conversionScreens,
  orderScreens,
  riskScreens,
  moneyInScreens,
  paymentScreens,
  payeeScreens,
  settlementScreens,
  limitScreens,
  goodwillScreens,
  clientScreens,
  onboardingScreens,
  pricingScreens,
  replayScreens,
  complianceScreens,
  cashScreens,
  bookScreens,
  manualJournalScreens,
  monthEndScreens,
  reportingScreens,
  optionsScreens,
  creditScreens,
  rateSourceScreens,
  partnersScreens,
  supportScreens,
  systemScreens,
  accountScreens,
];

export const staffScreens: Screen[] = inMenuOrder(STAFF_GROUPS, TABLES.flat());
