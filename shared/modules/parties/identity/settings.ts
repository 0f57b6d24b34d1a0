import { z } from 'zod';

export const MFA_REQUIREMENTS = ['nobody', 'staff', 'everyone'] as const;

/** Part of the tenant's settings. Each has a default. */
export const identitySettings = {
  /** Outside the demo, `nobody` still covers staff. Whoever it names and has chosen no factor gets a code by e-mail. */
  mfaRequiredFor: z.enum(MFA_REQUIREMENTS).default('nobody'),
  /** Client features that no role gives, whatever its permissions say. */
  disabledFeatures: z.array(z.string()).default([]),
};
