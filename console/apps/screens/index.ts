import type { Screen } from '#console/platform/app-definition';
import type { AppName } from '#console/platform/app-name';
import { CLIENT_GROUPS, STAFF_GROUPS } from './area';
import { clientScreens } from './clients';
import { complianceScreens } from './compliance';
import { conversionScreens } from './conversions';
import { homeScreens } from './home';
import { limitScreens } from './limits';
import { orderScreens } from './orders';
import { payeeScreens } from './payees';
import { settlementScreens } from './settlement';
import { paymentScreens } from './payments';
import { pricingScreens } from './pricing';
import { systemScreens } from './system';
import { treasuryScreens } from './treasury';
import { walletScreens } from './wallet';
import { accountScreens } from './account';
import { onboardingScreens } from './onboarding';
import { supportScreens } from './support';
import { cashScreens } from './cash';
import { reportingScreens } from './reporting';
import { optionsScreens } from './options';
import { creditScreens } from './credit';
import { connectionsScreens } from './connections';
import { partnersScreens } from './partners';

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

const GROUPS: readonly unknown[] = [...Object.values(CLIENT_GROUPS), ...Object.values(STAFF_GROUPS)];

/** An app's route table, in the order of its menu. */
export function screensOf(app: AppName): Screen[] {
  const place = (screen: Screen) => GROUPS.indexOf(screen.menu?.group);
  return AREAS.flatMap((area) => area[app] ?? []).sort((a, b) => place(a) - place(b));
}
