import { createHash, randomBytes, randomUUID } from 'node:crypto';
import { sql } from 'kysely';
import { DAY_MS } from '#shared/calendar/date';
import { refusals } from '#shared/contract/refusal';
import type { Tokens } from '#shared/modules/parties/identity/contract';
import type { SignedInUser } from '#gateway/platform/actor';
import type { CommandContext } from '#gateway/platform/commands/context';
import type { Sql } from '#gateway/platform/db/tables';
import { precompiled } from '#gateway/platform/db/precompiled';
import { ACCESS_REVOKED } from '#gateway/platform/events';
import type { Visit } from '#gateway/platform/http/route';
import type { Platform } from '#gateway/platform/module';
import { actorsIn, asActor, workplaceOf, type Workplace } from './actors.js';
import { ID_TOKEN_SECONDS, type IdTokens } from './id-tokens.js';
import { strongFactors } from './questions.js';
import type { Account, Session } from './store.js';

const SESSION_MS = 7 * DAY_MS;

/** For a secret too long to guess, which therefore needs neither a salt nor a key. */
export const digestOf = (token: string) => createHash('sha256').update(token).digest('hex');
export const newToken = () => randomBytes(32).toString('base64url');

const REQUIRES_STAFF_FACTOR = sql<boolean>`(not tenants.simulated or coalesce(tenants.settings ->> 'mfaRequiredFor', 'nobody') <> 'nobody')`;

/** Gaining a first such factor ends the other sign-ins, so having one means that this sign-in passed it. */
const lacksStaffFactor = () =>
  sql<boolean>`(users.category = 'internal' and not sessions.by_single_sign_on
    and not exists ${strongFactors.rows(sql`coalesce(users.home_user_id, users.id)`)})`;

/** It needs the owner's connection, because a visitor's home account is in another tenant. */
const sessionAt = precompiled((owner, sessionId: string, now: string) => {
  const selected = sql<string | null>`(select selected_company_id from sessions where id = ${sessionId})`;
  return actorsIn(owner, selected)
    .innerJoin('sessions', 'sessions.userId', 'users.id')
    .select([REQUIRES_STAFF_FACTOR.as('requiresFactor'), lacksStaffFactor().as('lacksFactor')])
    .where('sessions.id', '=', sessionId)
    .where('sessions.revokedAt', 'is', null)
    .where('sessions.expiresAt', '>', sql<Date>`${now}`)
    .where(
      sql<boolean>`(users.home_user_id is null or exists (select from users home
        where home.id = users.home_user_id and home.active and home.sign_in_epoch = sessions.home_epoch))`,
    );
});

const liveSession = async (owner: Sql, sessionId: string, now: Date) =>
  (await sessionAt(owner, sessionId, now.toISOString()))[0];

async function issueTokens(context: CommandContext, idTokens: IdTokens, sessionId: string): Promise<Tokens> {
  const refreshToken = newToken();
  await context.tx
    .insertInto('refreshTokens')
    .values({ hash: digestOf(refreshToken), sessionId, usedAt: null })
    .execute();
  const idToken = await idTokens.issue(context, sessionId);
  return { idToken, accessToken: idToken, refreshToken, expire: ID_TOKEN_SECONDS };
}

export async function startSession(
  context: CommandContext,
  idTokens: IdTokens,
  account: Account,
  { address, userAgent }: Visit,
  {
    expiresAt = new Date(context.now.getTime() + SESSION_MS),
    homeEpoch = null,
    bySingleSignOn = false,
  }: Partial<Pick<Session, 'expiresAt' | 'homeEpoch' | 'bySingleSignOn'>> = {},
): Promise<Tokens> {
  const { tx, now } = context;
  const [id, userId] = [randomUUID(), account.id];
  const workplace = await workplaceOf(context, account);
  await tx
    .insertInto('sessions')
    .values({
      ...workplace,
      id,
      userId,
      address,
      userAgent,
      createdAt: now,
      refreshedAt: now,
      expiresAt,
      homeEpoch,
      bySingleSignOn,
      revokedAt: null,
    })
    .execute();
  await tx.updateTable('users').set({ lastSignInAt: now }).where('id', '=', userId).execute();
  context.changed({ type: 'session.started', id, ownerId: userId, after: { userId, address } });
  context.changed({ type: 'user.signedIn', id: userId });
  return issueTokens(context, idTokens, id);
}

/** Moves this sign-in to another company or product. Its sockets close, so that no feed of the old one goes on. */
export async function moveSession(
  context: CommandContext<SignedInUser>,
  workplace: Workplace,
): Promise<void> {
  const { tx, actor } = context;
  await tx.updateTable('sessions').set(workplace).where('id', '=', actor.sessionId).execute();
  await tx
    .updateTable('users')
    .set({ category: workplace.category, lastCompanyId: workplace.selectedCompanyId ?? undefined })
    .where('id', '=', actor.id)
    .execute();
  context.changed({ type: ACCESS_REVOKED, id: actor.sessionId, after: workplace });
}

async function endVisits(context: CommandContext, userId: string): Promise<void> {
  await context.tx
    .updateTable('users')
    .set({ signInEpoch: sql`sign_in_epoch + 1` })
    .where('id', '=', userId)
    .execute();
  context.changed({ type: ACCESS_REVOKED, id: userId });
}

/** Ends a user's sign-ins: all of them, only one, or all but one. Says how many there were. */
export async function endSessions(
  context: CommandContext,
  userId: string,
  { only, except }: { only?: string; except?: string } = {},
): Promise<number> {
  if (!only) await endVisits(context, userId);
  let query = context.tx
    .updateTable('sessions')
    .set({ revokedAt: context.now })
    .where('userId', '=', userId)
    .where('revokedAt', 'is', null)
    .where('expiresAt', '>', context.now);
  if (only) query = query.where('id', '=', only);
  if (except) query = query.where('id', '<>', except);
  const ended = await query.returning('id').execute();
  for (const { id } of ended) {
    context.changed({ type: 'session.ended', id, ownerId: userId });
    context.changed({ type: ACCESS_REVOKED, id });
  }
  return ended.length;
}

/** A refresh token works once. A second use means that it was copied, so the whole sign-in ends. */
export async function rotateTokens(
  { database, runner, clock }: Platform,
  idTokens: IdTokens,
  refreshToken: string,
): Promise<Tokens> {
  const hash = digestOf(refreshToken);
  const known = await database.owner
    .selectFrom('refreshTokens')
    .select('sessionId')
    .where('hash', '=', hash)
    .executeTakeFirst();
  const user = known && (await liveSession(database.owner, known.sessionId, clock.now()));
  if (!user) throw refusals.notSignedIn();

  const { sessionId } = known;
  const tokens = await runner.runAsSystem(user.tenantId, 'refresh token reused', async (context) => {
    const { tx, now } = context;
    const firstUse = await tx
      .updateTable('refreshTokens')
      .set({ usedAt: now })
      .where('hash', '=', hash)
      .where('usedAt', 'is', null)
      .returning('hash')
      .executeTakeFirst();
    if (!firstUse) return void (await endSessions(context, user.id, { only: sessionId }));
    await tx.updateTable('sessions').set({ refreshedAt: now }).where('id', '=', sessionId).execute();
    return issueTokens(context, idTokens, sessionId);
  });
  if (!tokens) throw refusals.notSignedIn();
  return tokens;
}

/** Of these tenants, those that let staff in with no second factor. */
async function lenientAmong(owner: Sql, tenantIds: string[]): Promise<string[]> {
  const rows = await owner
    .selectFrom('tenants')
    .select('id')
    .where('id', 'in', tenantIds)
    .where((where) => where.not(REQUIRES_STAFF_FACTOR))
    .execute();
  return rows.map(({ id }) => id);
}

export async function authenticate(
  { database, clock }: Platform,
  idTokens: IdTokens,
  token: string,
): Promise<SignedInUser | undefined> {
  const claims = await idTokens.read(token, clock.now());
  const row = claims && (await liveSession(database.owner, claims.sessionId, clock.now()));
  if (!row) return undefined;
  const mustEnrol = row.lacksFactor && row.requiresFactor;
  if (mustEnrol) Object.assign(row, { permissions: [], crossTenantIds: [] });
  if (row.lacksFactor && row.crossTenantIds.length > 0)
    row.crossTenantIds = await lenientAmong(database.owner, row.crossTenantIds);
  return Object.assign(asActor(row), claims, { homeUserId: row.homeUserId, mustEnrol });
}
