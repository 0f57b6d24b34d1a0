import * as contract from '#shared/identity/contract';
import type { Identity } from '#gateway/platform/actor';
import { command, read, unauthenticated } from '#gateway/platform/http/route';
import type { Module, Platform } from '#gateway/platform/module';
import { tenantIdFor } from '../tenants/index.js';
import { changePreferences } from './accounts.js';
import { IdTokens } from './id-tokens.js';
import { profileOf } from './queries.js';
import { authenticate, endSession, rotateTokens } from './sessions.js';
import { signIn } from './sign-in.js';

export { changeAccess, createStandardRoles, createUser } from './accounts.js';
export { hashPassword } from './passwords.js';
export { findUser, staffRolesWith, usersById, usersInRoles, usersWith, type Recipient } from './queries.js';
export type { StandardRole } from './standard-roles.js';

export async function identityModule(platform: Platform): Promise<Module & Identity> {
  const idTokens = await IdTokens.load(platform.database.owner);
  return {
    authenticate: (token) => authenticate(platform, idTokens, token),
    tenantOf: (host, requestedId) => tenantIdFor(platform.database.owner, host, requestedId),
    routes: [
      unauthenticated(contract.signIn, (visit, { body }) => signIn(platform, idTokens, visit, body)),
      unauthenticated(contract.refreshTokens, (_, { body }) =>
        rotateTokens(platform, idTokens, body.refreshToken),
      ),
      command(contract.signOut, (context) => endSession(context, context.actor.sessionId).then(() => null)),
      read(contract.getProfile, profileOf),
      command(contract.updateProfile, async (context, { body }) => {
        await changePreferences(context, context.actor.id, body);
        return profileOf(context);
      }),
    ],
  };
}
