import { z } from 'zod';
import { endpoint } from '../../../contract/endpoint.js';
import { byId, id, text, timeZone } from '../../../contract/fields.js';
import { feed, filterOf, listEndpoint } from '../../../contract/feed.js';
import { moment } from '../../../contract/reply.js';
import {
  credentials,
  emailAddress,
  FACTORS,
  identityRefusals,
  newPassword,
  password,
  personName,
  secondStep,
  tokens,
  username,
} from '../identity/contract.js';
import { LANGUAGES } from '../../../text/language.js';
import { accountRefusals, sixDigits } from './refusals.js';

export const PRODUCTS = ['enterprise', 'individual'] as const;

const { wrongCode, codeExpired, tooManyRequests, wrongPassword, linkNotValid, samePassword } =
  accountRefusals;
const { wrongCredentials, tooManyFailures } = identityRefusals;
const sent = z.object({ sentTo: z.string() });
const withCode = z.object({ code: sixDigits });

export const register = endpoint({
  method: 'POST',
  path: 'tenant/v2/users/register',
  summary: 'Open an account and sign in. A code goes to the e-mail address',
  access: 'public',
  body: z.object({
    category: z.enum(PRODUCTS),
    name: personName,
    username,
    email: emailAddress,
    password: newPassword,
    language: z.enum(LANGUAGES).optional(),
    timeZone: timeZone.optional(),
  }),
  reply: tokens,
  refusals: [identityRefusals.usernameTaken, tooManyRequests],
});

export const checkField = endpoint({
  method: 'POST',
  path: 'tenant/v2/users/checkfield',
  summary: 'Whether a username is free. E-mail addresses cannot be checked',
  access: 'public',
  body: z.object({ username }),
  reply: z.object({ available: z.boolean() }),
  refusals: [tooManyRequests],
});

export const sendEmailCode = endpoint({
  method: 'POST',
  path: 'tenant/v2/users/email/code',
  summary: 'Send another code to your unverified address, or to a corrected one',
  access: 'signedIn',
  body: z.object({ email: emailAddress.optional() }),
  reply: sent,
  refusals: [accountRefusals.alreadyVerified, tooManyRequests],
});

export const verifyEmail = endpoint({
  method: 'POST',
  path: 'tenant/v2/users/email/verify',
  summary: 'Verify your e-mail address',
  access: 'signedIn',
  body: withCode,
  reply: z.null(),
  refusals: [wrongCode, codeExpired],
});

export const getEmailChange = endpoint({
  method: 'GET',
  path: 'tenant/users/emailcode',
  summary: 'The address to which a code is outstanding, if any',
  access: 'signedIn',
  reply: z.object({ sentTo: z.string().nullable() }),
});

export const startEmailChange = endpoint({
  method: 'POST',
  path: 'tenant/users/emailcode',
  summary: 'Send a code to a new e-mail address',
  access: 'signedIn',
  body: z.object({ email: emailAddress, password }),
  reply: sent,
  refusals: [wrongPassword, tooManyRequests],
});

export const finishEmailChange = endpoint({
  ...verifyEmail,
  method: 'PUT',
  path: 'tenant/users/emailcode',
  summary: 'Move to the new address. The old one is told',
});

export const getVerification = endpoint({
  method: 'GET',
  path: 'user/users/identity',
  summary: 'What you have verified so far',
  access: 'signedIn',
  reply: z.object({ email: z.boolean(), phone: z.boolean(), identity: z.enum(['verified', 'unverified']) }),
});

export const prepareSignIn = endpoint({
  method: 'POST',
  path: 'tenant/users/login/pre',
  summary: 'Check a password, and learn what else signing in needs',
  access: 'public',
  body: credentials,
  reply: z.object({
    newPasswordNeeded: z.boolean(),
    /** The default comes first. None means that the password is enough. */
    factors: z.array(z.object({ type: z.enum(FACTORS), sendsTo: z.string().nullable() })),
  }),
  refusals: [wrongCredentials, tooManyFailures],
});

export const sendSignInCode = endpoint({
  method: 'POST',
  path: 'tenant/v3/users/mfacode',
  summary: 'Send a sign-in code by e-mail or text',
  access: 'public',
  body: credentials.extend({ type: z.enum(['email', 'sms']) }),
  reply: z.null(),
  refusals: [wrongCredentials, tooManyFailures, accountRefusals.factorNotSetUp, tooManyRequests],
});

export const signInWithNewPassword = endpoint({
  method: 'POST',
  path: 'tenant/users/loginnewpass',
  summary: 'Sign in with a temporary password, and replace it',
  access: 'public',
  body: credentials.extend({ newPassword, ...secondStep }),
  reply: tokens,
  refusals: [wrongCredentials, tooManyFailures, identityRefusals.secondFactorNeeded, wrongCode, samePassword],
});

export const requestReset = endpoint({
  method: 'GET',
  path: 'tenant/users/forgotpassword/{username}',
  summary:
    'Mail a reset link to the account with this username or address. The answer is the same if there is none',
  access: 'public',
  params: z.object({ username: text(200) }),
  reply: z.null(),
  refusals: [tooManyRequests],
});

export const resetPassword = endpoint({
  method: 'POST',
  path: 'tenant/users/forgotpassword',
  summary: "Set a new password with the link's token. It ends every sign-in",
  access: 'public',
  body: z.object({ token: text(100), newPassword }),
  reply: z.null(),
  refusals: [linkNotValid],
});

export const changePassword = endpoint({
  method: 'POST',
  path: 'tenant/users/changepassword',
  summary: 'Change your password. It ends your other sign-ins',
  access: 'signedIn',
  body: z.object({ password, newPassword }),
  reply: z.null(),
  refusals: [wrongPassword, samePassword],
});

export const sessionsFeed = feed({
  name: 'sessions',
  access: 'signedIn',
  filter: filterOf({}),
  row: z.object({
    id: z.string(),
    address: z.string(),
    userAgent: z.string(),
    isCurrent: z.boolean(),
    creationTime: moment,
    lastSeenTime: moment,
    expiryTime: moment,
  }),
});

export const listSessions = listEndpoint(sessionsFeed, 'user/sessions', 'Where you are signed in');

export const endSession = endpoint({
  method: 'DELETE',
  path: 'user/sessions/{id}',
  summary: 'End one of your sign-ins',
  access: 'signedIn',
  params: byId,
  reply: z.null(),
});

export const endOtherSessions = endpoint({
  method: 'DELETE',
  path: 'user/sessions',
  summary: 'End all your sign-ins but this one',
  access: 'signedIn',
  reply: z.null(),
});

export const switchCompany = endpoint({
  method: 'PUT',
  path: 'user/v2/users/company/{id}',
  summary: 'Work in another of your companies, in this sign-in',
  access: 'signedIn',
  params: z.object({ id }),
  reply: z.null(),
});

export const switchProduct = endpoint({
  method: 'POST',
  path: 'tenant/v2/users/switchproduct',
  summary: 'Move between the business and the personal product. You need not have an account in it yet',
  access: 'signedIn',
  body: z.object({ category: z.enum(PRODUCTS) }),
  reply: z.null(),
  refusals: [accountRefusals.clientsOnly],
});

export const listMyTenants = endpoint({
  method: 'GET',
  path: 'tenant/users/tenant',
  summary: 'The tenants to which you can switch, your own first',
  access: 'signedIn',
  reply: z.array(z.object({ id: z.string(), name: z.string() })),
});

export const switchTenant = endpoint({
  method: 'POST',
  path: 'tenant/v2/users/switchtenant',
  summary: 'Swap this sign-in for one in a tenant that has given you a role',
  access: 'signedIn',
  body: z.object({ tenantId: text(60) }),
  reply: tokens,
});
