import * as contract from '#shared/modules/parties/identity/contract';
import type { Identity } from '#gateway/platform/actor';
import { command, read, unauthenticated } from '#gateway/platform/http/route';
import type { Module, Platform } from '#gateway/platform/module';
import { tenantIdFor } from '../tenants/index.js';
import { updateAccount } from './accounts.js';
import { answers } from './answers.js';
import type { IdTokens } from './id-tokens.js';
import { profileOf } from './queries.js';
import { authenticate, endSessions, rotateTokens } from './sessions.js';
import { lockAccount, profileVersions } from './store.js';

export {
  adoptEmail,
  changeAccess,
  createUser,
  insertAccount,
  requireVerified,
  setVisitingRight,
  updateAccount,
} from './accounts.js';
export { actorOf, actorsIn, asActor, companiesOf, findUser, workplaceOf } from './actors.js';
export { IdTokens } from './id-tokens.js';
export {
  addMembership,
  adminRoleOf,
  changeMembership,
  familyOf,
  findMembership,
  lockMembership,
  makeAdmin,
  memberVersions,
  removeMembers,
} from './memberships.js';
export { hashPassword, isPasswordRight } from './passwords.js';
export { staffRolesWith, usersById, usersInRoles, usersWith, type Recipient } from './queries.js';
export { strongFactors } from './questions.js';
export {
  createStandardRoles,
  getRole,
  grantableRole,
  holdsAllOf,
  insertRoles,
  lockRoles,
  requireHolding,
  standardRole,
  updateRole,
} from './roles.js';
export { digestOf, endSessions, moveSession, newToken, startSession } from './sessions.js';
export type { StandardRole } from './standard-roles.js';
export {
  accountNamed,
  accountWithEmail,
  getAccount,
  lockAccount,
  userVersions,
  type Account,
  type Membership,
  type Role,
} from './store.js';

export function identityModule(platform: Platform, idTokens: IdTokens): Module & Identity {
  return {
    authenticate: (token) => authenticate(platform, idTokens, token),
    async idIn(tenantId, homeUserId) {
      const visitor = await platform.database.owner
        .selectFrom('users')
        .select('id')
        .where((where) => where.and({ tenantId, homeUserId }))
        .executeTakeFirst();
      return visitor?.id ?? homeUserId;
    },
    tenantOf: (host, requestedId) => tenantIdFor(platform.database.owner, host, requestedId),
    answers,
    routes: [
      unauthenticated(contract.refreshTokens, (_, { body }) =>
        rotateTokens(platform, idTokens, body.refreshToken),
      ),
      command(contract.signOut, async (context) => {
        await endSessions(context, context.actor.id, { only: context.actor.sessionId });
        return null;
      }),
      read(contract.getProfile, profileOf),
      command(contract.updateProfile, async (context, { body: { expectedVersion, ...changes } }) => {
        const { id } = await lockAccount(context, context.actor.id);
        await profileVersions.advance(context, id, expectedVersion);
        await updateAccount(context, id, 'changed', changes);
        return profileOf(context);
      }),
    ],
  };
}
