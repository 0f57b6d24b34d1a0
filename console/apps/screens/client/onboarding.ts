import { load } from '../../load';
import { type AreaScreens } from './area';

const apply = () => import('#console/features/compliance/onboarding/Apply');
const DigitalOnboard = load(apply, 'DigitalOnboard');

declare module '#console/platform/app-definition' {
  interface ScreenNames {
    applications: true;
    editApplication: true;
  }
}

export const onboardingScreens: AreaScreens = {
  business: [
    { path: '/digital-onboard', access: 'signedIn', component: DigitalOnboard },
    { path: '/application-company-success', access: 'signedIn', component: DigitalOnboard },
  ],
  individual: [
    {
      path: '/individual-onboard/verify-identity',
      access: 'signedIn',
      component: load(apply, 'VerifyIdentity'),
    },
  ],
};
