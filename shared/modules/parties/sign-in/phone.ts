// Apart from the other account calls, so that signing in does not load every country's numbering plan.
import { z } from 'zod';
import { endpoint } from '../../../contract/endpoint.js';
import { phoneNumber } from '../../../contract/phone.js';
import { identityRefusals, password } from '../identity/contract.js';
import { verifyEmail } from './contract.js';
import { accountRefusals } from './refusals.js';

export const sendPhoneCode = endpoint({
  method: 'POST',
  path: 'tenant/users/phone',
  summary: 'Text a code to a mobile number. Replacing a verified number needs your password',
  access: 'signedIn',
  body: z.object({ phone: phoneNumber, password: password.optional() }),
  reply: z.object({ sentTo: z.string() }),
  refusals: [
    identityRefusals.emailNotVerified,
    accountRefusals.wrongPassword,
    accountRefusals.tooManyRequests,
  ],
});

export const verifyPhone = endpoint({
  ...verifyEmail,
  path: 'tenant/users/verifyphone',
  summary: 'Verify the mobile number',
});
