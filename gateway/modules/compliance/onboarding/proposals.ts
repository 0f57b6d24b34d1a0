import { onboardingRefusals } from '#shared/modules/compliance/onboarding/contract';
import { proposalStore } from '#gateway/platform/proposals/store';
import { proposesItself, stepsOf } from '#gateway/platform/proposals/watch';
import type { Application } from './application.js';

export const submittedApplications = proposalStore(
  ['application', 'personalApplication', 'referredApplication'],
  {
    refusals: { made: onboardingRefusals.preparerCannotApprove },
  },
);

/** Nobody who prepared it approves it, and a senior manager is not whoever referred it. */
export const watchApplication = proposesItself<Application>(submittedApplications, {
  rejectedBy: ['rejected'],
  waitOf(application) {
    const { stage, schemaType, name, countryCode } = application;
    const prepared = stepsOf(application, 'created', 'edited', 'forwarded');
    const shown = { summary: `Take on ${name}`, figures: { Country: countryCode } };
    if (stage === 'complianceReview')
      return {
        ...shown,
        kind: schemaType === 'individual' ? 'personalApplication' : 'application',
        madeBy: prepared,
      };
    if (stage !== 'extraApproval') return undefined;
    const referred = stepsOf(application, 'extraRequested').slice(-1);
    return { ...shown, kind: 'referredApplication', madeBy: [...prepared, ...referred] };
  },
});
