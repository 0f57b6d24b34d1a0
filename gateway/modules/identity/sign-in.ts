import { sql } from 'kysely';
import type { BodyOf } from '#shared/contract/endpoint';
import { identityRefusals, type signIn as signInCall, type Tokens } from '#shared/identity/contract';
import { SYSTEM } from '#gateway/platform/actor';
import type { ReadContext } from '#gateway/platform/commands/context';
import type { Visit } from '#gateway/platform/http/route';
import type { Platform } from '#gateway/platform/module';
import type { IdTokens } from './id-tokens.js';
import { isPasswordRight } from './passwords.js';
import { activeUsers, ACTOR_COLUMNS, asActor } from './queries.js';
import { startSession } from './sessions.js';

const MAX_FAILURES = 10;
const LOCK_OUT_MINUTES = 15;

/** Failures are counted by the name typed, whether or not it exists, so a lock-out reveals nothing. */
async function refuseIfLockedOut({ tx, now }: ReadContext, username: string): Promise<void> {
  const since = new Date(now.getTime() - LOCK_OUT_MINUTES * 60_000);
  const failures = await tx
    .selectFrom('signInAttempts')
    .select('at')
    .where('username', '=', username)
    .where('at', '>', since)
    .limit(MAX_FAILURES)
    .execute();
  if (failures.length === MAX_FAILURES) throw identityRefusals.tooManyFailures({ minutes: LOCK_OUT_MINUTES });
}

export async function signIn(
  { runner }: Platform,
  idTokens: IdTokens,
  { tenantId, address }: Visit,
  credentials: BodyOf<typeof signInCall>,
): Promise<Tokens> {
  const username = credentials.username.toLowerCase();
  const account = await runner.read(tenantId, SYSTEM, async (context) => {
    await refuseIfLockedOut(context, username);
    return activeUsers(context.tx)
      .select([...ACTOR_COLUMNS, 'passwordHash'])
      .where(sql`lower(username)`, '=', username)
      .executeTakeFirst();
  });

  // Hashing is slow, so it happens between transactions. Guesses made meanwhile are counted again below.
  if (!(await isPasswordRight(credentials.password, account?.passwordHash)) || !account) {
    await runner.runAsSystem(tenantId, 'sign in', async (context) => {
      await refuseIfLockedOut(context, username);
      await context.tx.insertInto('signInAttempts').values({ username, at: context.now }).execute();
    });
    await runner.audit(tenantId, {
      actor: { id: account?.id ?? null, name: username },
      action: 'sign in',
      outcome: 'denied',
      details: { address },
    });
    throw identityRefusals.wrongCredentials();
  }

  return runner.run({ tenantId, actor: asActor(account), action: 'sign in' }, async (context) => {
    await refuseIfLockedOut(context, username);
    await context.tx.deleteFrom('signInAttempts').where('username', '=', username).execute();
    return startSession(context, idTokens, account.id, address);
  });
}
