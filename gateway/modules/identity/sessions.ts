import { createHash, randomBytes, randomUUID } from 'node:crypto';
import { DAY_MS } from '#shared/calendar/date';
import { refusals } from '#shared/contract/refusal';
import type { Tokens } from '#shared/identity/contract';
import type { SignedInUser } from '#gateway/platform/actor';
import type { CommandContext } from '#gateway/platform/commands/context';
import type { Sql } from '#gateway/platform/db/tables';
import { ACCESS_REVOKED } from '#gateway/platform/events';
import type { Platform } from '#gateway/platform/module';
import { ID_TOKEN_SECONDS, type IdTokens } from './id-tokens.js';
import { activeUsers, ACTOR_COLUMNS, asActor } from './queries.js';

const SESSION_MS = 7 * DAY_MS;

const digest = (refreshToken: string) => createHash('sha256').update(refreshToken).digest('hex');

function liveSession(db: Sql, sessionId: string, now: Date) {
  return activeUsers(db)
    .innerJoin('sessions', 'sessions.userId', 'users.id')
    .select(ACTOR_COLUMNS)
    .where('sessions.id', '=', sessionId)
    .where('sessions.revokedAt', 'is', null)
    .where('sessions.expiresAt', '>', now)
    .executeTakeFirst();
}

async function issueTokens(
  { tx, now }: CommandContext,
  idTokens: IdTokens,
  sessionId: string,
): Promise<Tokens> {
  const refreshToken = randomBytes(32).toString('base64url');
  await tx
    .insertInto('refreshTokens')
    .values({ hash: digest(refreshToken), sessionId, usedAt: null })
    .execute();
  const idToken = await idTokens.issue(sessionId, now);
  return { idToken, accessToken: idToken, refreshToken, expire: ID_TOKEN_SECONDS };
}

export async function startSession(
  context: CommandContext,
  idTokens: IdTokens,
  userId: string,
  address: string,
): Promise<Tokens> {
  const { tx, now } = context;
  const id = randomUUID();
  await tx
    .insertInto('sessions')
    .values({ id, userId, createdAt: now, expiresAt: new Date(now.getTime() + SESSION_MS), revokedAt: null })
    .execute();
  context.changed({ type: 'session.started', id, ownerId: userId, after: { userId, address } });
  return issueTokens(context, idTokens, id);
}

export async function endSession(context: CommandContext, sessionId: string): Promise<void> {
  await context.tx
    .updateTable('sessions')
    .set({ revokedAt: context.now })
    .where('id', '=', sessionId)
    .where('revokedAt', 'is', null)
    .execute();
  context.changed({ type: ACCESS_REVOKED, id: sessionId });
}

/** A refresh token works once. A second use means that it was copied, so the whole sign-in ends. */
export async function rotateTokens(
  { database, runner }: Platform,
  idTokens: IdTokens,
  refreshToken: string,
): Promise<Tokens> {
  const hash = digest(refreshToken);
  const known = await database.owner
    .selectFrom('refreshTokens')
    .select(['tenantId', 'sessionId'])
    .where('hash', '=', hash)
    .executeTakeFirst();
  if (!known) throw refusals.notSignedIn();

  const tokens = await runner.runAsSystem(known.tenantId, 'refresh token reused', async (context) => {
    const { tx, now } = context;
    if (!(await liveSession(tx, known.sessionId, now))) return undefined;
    const firstUse = await tx
      .updateTable('refreshTokens')
      .set({ usedAt: now })
      .where('hash', '=', hash)
      .where('usedAt', 'is', null)
      .returning('hash')
      .executeTakeFirst();
    if (firstUse) return issueTokens(context, idTokens, known.sessionId);
    await endSession(context, known.sessionId);
    return undefined;
  });
  if (!tokens) throw refusals.notSignedIn();
  return tokens;
}

export async function authenticate(
  { database, clock }: Platform,
  idTokens: IdTokens,
  token: string,
): Promise<SignedInUser | undefined> {
  const claims = await idTokens.read(token, clock.now());
  const user = claims && (await liveSession(database.owner, claims.sessionId, clock.now()));
  return user && asActor({ ...user, ...claims });
}
