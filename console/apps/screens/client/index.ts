import type { Screen } from '#console/platform/app-definition';
import { inMenuOrder } from '../menu-order';
import { CLIENT_GROUPS, type ClientApp } from './area';
import { accountScreens } from './account';
import { clientScreens } from './clients';
import { conversionScreens } from './conversions';
import { creditScreens } from './credit';
import { homeScreens } from './home';
import { limitScreens } from './limits';
import { onboardingScreens } from './onboarding';
import { orderScreens } from './orders';
import { partnersScreens } from './partners';
import { payeeScreens } from './payees';
import { paymentScreens } from './payments';
import { reportingScreens } from './reporting';
import { supportScreens } from './support';
import { riskScreens } from './treasury';
import { moneyInScreens } from './wallet';

const AREAS = [
  homeScreens,
  conversionScreens,
  orderScreens,
  riskScreens,
  moneyInScreens,
  paymentScreens,
  payeeScreens,
  limitScreens,
  clientScreens,
  onboardingScreens,
  reportingScreens,
  creditScreens,
  partnersScreens,
  supportScreens,
  accountScreens,
];

/** Kept apart from the staff's routes, whose contracts a client's browser need not load. */
export function clientScreensOf(app: ClientApp): Screen[] {
  return inMenuOrder(
    CLIENT_GROUPS,
    AREAS.flatMap((area) => area[app] ?? []),
  );
}
