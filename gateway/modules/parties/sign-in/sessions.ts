import { sessionsFeed } from '#shared/modules/parties/sign-in/contract';
import { accountRefusals } from '#shared/modules/parties/sign-in/refusals';
import { refusals } from '#shared/contract/refusal';
import type { Tokens } from '#shared/modules/parties/identity/contract';
import type { SignedInUser } from '#gateway/platform/actor';
import type { Clock } from '#gateway/platform/clock';
import type { CommandContext } from '#gateway/platform/commands/context';
import type { Sql } from '#gateway/platform/db/tables';
import { feedSource } from '#gateway/platform/feeds/source';
import type { Call } from '#gateway/platform/http/route';
import {
  companiesOf,
  endSessions,
  familyOf,
  getAccount,
  moveSession,
  startSession,
  workplaceOf,
} from '../identity/index.js';
import { hasOwnFactor, isRequiredOf } from './second-factors.js';
import type { Keeper } from './sign-in.js';

export function sessionRowsAt(clock: Clock) {
  return feedSource({
    feed: sessionsFeed,
    scope: 'user',
    topics: ['session'],
    query: (tx) =>
      tx
        .selectFrom('sessions')
        .selectAll()
        .where('revokedAt', 'is', null)
        .where('expiresAt', '>', clock.now()),
    present: (session, viewer) => ({
      ...session,
      isCurrent: 'sessionId' in viewer && viewer.sessionId === session.id,
      creationTime: session.createdAt.toISOString(),
      lastSeenTime: session.refreshedAt.toISOString(),
      expiryTime: session.expiresAt.toISOString(),
    }),
  });
}

export async function switchCompany(context: CommandContext<SignedInUser>, companyId: string): Promise<null> {
  const company = (await companiesOf(context, context.actor.id)).find(({ id }) => id === companyId);
  if (!company) throw refusals.notFound();
  await moveSession(context, { category: familyOf(company), selectedCompanyId: companyId });
  return null;
}

export async function switchProduct(
  context: CommandContext<SignedInUser>,
  category: 'enterprise' | 'individual',
): Promise<null> {
  if (context.actor.kind !== 'client') throw accountRefusals.clientsOnly();
  const account = await getAccount(context, context.actor.id);
  await moveSession(context, await workplaceOf(context, account, familyOf({ category })));
  return null;
}

/** One person's account in each tenant that has given them a role, their own first. */
export function accountsAcrossTenants(owner: Sql, { id, homeUserId }: SignedInUser) {
  const homeId = homeUserId ?? id;
  return owner
    .selectFrom('users')
    .innerJoin('tenants', 'tenants.id', 'users.tenantId')
    .select(['tenants.id', 'tenants.name', 'users.id as userId', 'signInEpoch'])
    .where((where) => where.or([where('users.id', '=', homeId), where('homeUserId', '=', homeId)]))
    .where('active', '=', true)
    .orderBy('users.seq')
    .execute();
}

/** The new sign-in ends when the old one would have, and a tenant that requires a second factor gets one. */
export async function switchTenant(
  { runner, idTokens }: Keeper,
  owner: Sql,
  call: Call,
  tenantId: string,
): Promise<Tokens> {
  const { actor } = call;
  const accounts = await accountsAcrossTenants(owner, actor);
  const [home, there] = [accounts[0], accounts.find(({ id }) => id === tenantId)];
  if (!home || !there) throw refusals.notFound();
  const { expiresAt, bySingleSignOn } = await owner
    .selectFrom('sessions')
    .select(['expiresAt', 'bySingleSignOn'])
    .where('id', '=', actor.sessionId)
    .executeTakeFirstOrThrow();
  const hasFactor =
    bySingleSignOn || (await runner.read(home.id, actor, (context) => hasOwnFactor(context, home.userId)));

  const tokens = await runner.run({ tenantId, actor, action: 'switch tenant' }, async (context) => {
    const account = await getAccount(context, there.userId);
    if (!hasFactor && (await isRequiredOf(context, account)))
      throw accountRefusals.factorNeededThere({ tenant: there.name });
    return startSession(context, idTokens, account, call, {
      expiresAt,
      bySingleSignOn,
      homeEpoch: home.signInEpoch,
    });
  });
  await call.run((context) => endSessions(context, actor.id, { only: actor.sessionId }));
  return tokens;
}
