import { randomBytes } from 'node:crypto';
import { accountingRefusals as refuse } from '#shared/modules/services/xero/contract';
import { ownCompanyId } from '#gateway/platform/actor';
import type { CommandContext } from '#gateway/platform/commands/context';
import type { Call } from '#gateway/platform/http/route';
import type { Platform } from '#gateway/platform/module';
import { listTenants } from '../../parties/tenants/index.js';
import { announce, findLink } from './store.js';
import type { Reach } from './tokens.js';
import type { Organisation } from './xero.js';

const STATE_LASTS_MS = 15 * 60_000;

/** The first tenant answers at any address, so on a single machine it needs no host name. */
async function callbackUrlOf({ site, database }: Platform, tenantId: string): Promise<string> {
  const tenants = await listTenants(database.owner);
  const host = tenants.find(({ id }) => id === tenantId)?.hosts[0];
  return site.urlOf(
    '/auth-xero-connections',
    tenants[0]?.id === tenantId && host?.endsWith('localhost') ? undefined : host,
  );
}

export async function startAuthorisation(call: Call, { platform, xero, connection }: Reach) {
  const [userId, companyId, state] = [
    call.actor.id,
    ownCompanyId(call.actor),
    randomBytes(24).toString('base64url'),
  ];
  await call.run(async ({ tx, now }) => {
    await tx.deleteFrom('accountingStates').where('expiresAt', '<', now).execute();
    const expiresAt = new Date(now.getTime() + STATE_LASTS_MS);
    await tx
      .insertInto('accountingStates')
      .values({ digest: platform.vault.digest(userId, state), userId, companyId, expiresAt })
      .execute();
  });
  const callbackUrl = await callbackUrlOf(platform, call.tenantId);
  return {
    provider: 'xero',
    callbackUrl,
    redirectUrl: xero.authorisationUrl(connection.settings, callbackUrl, state),
  } as const;
}

export async function spendState(call: Call, { vault }: Platform, state: string): Promise<void> {
  const key = { digest: vault.digest(call.actor.id, state), companyId: ownCompanyId(call.actor) };
  const spent = await call.run(({ tx, now }) =>
    tx
      .deleteFrom('accountingStates')
      .where((where) => where.and(key))
      .where('expiresAt', '>', now)
      .returning('digest')
      .executeTakeFirst(),
  );
  if (!spent) throw refuse.authorisationLapsed();
}

export async function exchangeCode({ platform, xero, connection }: Reach, code: string) {
  const { tokens, organisation } = await xero.authorise(
    connection.settings,
    await callbackUrlOf(platform, connection.tenantId),
    code,
  );
  return { ...organisation, sealedTokens: platform.vault.seal(JSON.stringify(tokens)) };
}

/** Feeds to the same organisation go on from where they stopped. Another one starts with none. */
export async function saveLink(
  context: CommandContext,
  granted: Organisation & { sealedTokens: string },
): Promise<{ id: string }> {
  const { tx, now } = context;
  const companyId = ownCompanyId(context.actor);
  await context.lockCompany(companyId);
  const earlier = await findLink(context, companyId);
  if (earlier && earlier.organisationId !== granted.organisationId) {
    if (earlier.status !== 'disconnected') throw refuse.otherOrganisation({ name: earlier.organisationName });
    await tx.deleteFrom('accountingFeeds').where('companyId', '=', companyId).execute();
  }
  const fresh = {
    ...granted,
    status: 'connected',
    refreshingUntil: null,
    pausedUntil: null,
    failures: 0,
  } as const;
  await tx
    .insertInto('accountingLinks')
    .values({ ...fresh, companyId, createdAt: now })
    .onConflict((conflict) => conflict.column('companyId').doUpdateSet(fresh))
    .execute();
  return announce(context, companyId, 'connected', { organisationName: granted.organisationName });
}
