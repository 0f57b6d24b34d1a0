import { z } from 'zod';
import { endpoint } from '../../../contract/endpoint.js';
import { FACTORS, identityRefusals, password } from '../identity/contract.js';
import { accountRefusals, sixDigits } from './refusals.js';

const { wrongPassword, wrongCode, codeExpired, tooManyRequests } = accountRefusals;

/** New recovery codes come with the first factor. They are shown this once. */
const enrolled = z.object({ recoveryCodes: z.array(z.string()) });

export const getSecondFactors = endpoint({
  method: 'GET',
  path: 'tenant/users/mfasetting',
  summary: 'Your second factors',
  access: 'signedIn',
  beforeEnrolment: true,
  reply: z.object({
    factors: z.array(z.enum(FACTORS)),
    defaultType: z.enum(FACTORS).nullable(),
    recoveryCodesLeft: z.number(),
    /** The tenant asks for one. With none chosen, a client's code comes by e-mail. */
    isRequired: z.boolean(),
    /** Those that count for this user. */
    offered: z.array(z.enum(FACTORS)),
  }),
});

export const changeSecondFactors = endpoint({
  method: 'PUT',
  path: 'tenant/users/mfasetting',
  summary: 'Choose your default factor, or turn one off',
  access: 'signedIn',
  body: z.object({ password, defaultType: z.enum(FACTORS).optional(), remove: z.enum(FACTORS).optional() }),
  reply: z.null(),
  refusals: [wrongPassword, accountRefusals.factorNotSetUp, accountRefusals.lastFactorStays],
});

export const startCodeFactor = endpoint({
  method: 'POST',
  path: 'tenant/v3/users/registercode',
  summary: 'Start to turn on codes by e-mail or text, by sending one',
  access: 'signedIn',
  body: z.object({ type: z.enum(['email', 'sms']), password }),
  reply: z.object({ sentTo: z.string() }),
  refusals: [
    wrongPassword,
    identityRefusals.emailNotVerified,
    identityRefusals.phoneNotVerified,
    accountRefusals.mailIsNoFactor,
    tooManyRequests,
  ],
});

export const finishCodeFactor = endpoint({
  method: 'POST',
  path: 'tenant/users/verifycode',
  summary: 'Turn on codes by e-mail or text, with the one that was sent',
  access: 'signedIn',
  body: z.object({ code: sixDigits }),
  reply: enrolled,
  refusals: [wrongCode, codeExpired],
});

export const startAuthApp = endpoint({
  method: 'POST',
  path: 'tenant/v3/users/mfaqrcode',
  summary: 'A new secret for an authenticator app. It must be confirmed within 5 minutes',
  access: 'signedIn',
  beforeEnrolment: true,
  body: z.object({ password }),
  reply: z.object({
    secret: z.string(),
    uri: z.string(),
    qrCode: z.string().meta({ description: 'An image, as a data URL' }),
  }),
  refusals: [wrongPassword, identityRefusals.emailNotVerified],
});

export const finishAuthApp = endpoint({
  method: 'POST',
  path: 'tenant/v3/users/setupauthapp',
  summary: 'Turn the authenticator app on, with a code from it',
  access: 'signedIn',
  beforeEnrolment: true,
  body: z.object({ code: sixDigits }),
  reply: enrolled,
  refusals: [wrongCode, codeExpired],
});

export const renewRecoveryCodes = endpoint({
  method: 'POST',
  path: 'tenant/v3/users/recoverycodes',
  summary: 'Replace your recovery codes',
  access: 'signedIn',
  body: z.object({ password }),
  reply: enrolled,
  refusals: [wrongPassword, accountRefusals.factorNotSetUp],
});
