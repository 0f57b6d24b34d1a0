import { DAY_MS } from '#shared/calendar/date';
import { confirmPayId, dropPayId, type VirtualAccount } from '../bank-accounts/index.js';
import type { ZaiPayId } from './store.js';
import type { Round } from './zai.js';

/** Zai retries a notification for a day. */
const NOTICE_WITHIN_MS = DAY_MS;

function forget(
  { run }: Round,
  { accountId, payId }: Pick<ZaiPayId, 'accountId' | 'payId'>,
  reason?: string,
): Promise<void> {
  return run(async (context) => {
    if (reason) await dropPayId(context, accountId, payId, reason);
    await context.tx
      .deleteFrom('zaiPayIds')
      .where((where) => where.and({ accountId, payId }))
      .execute();
  });
}

/**
 * Zai cannot list an account's PayIDs. So when an answer was lost, a 409 may be about our own first call, and only
 * Zai's notification can tell.
 */
async function register(
  round: Round,
  account: VirtualAccount,
  remoteId: string,
  payId: string,
  earlier: ZaiPayId | undefined,
): Promise<void> {
  const key = { accountId: account.id, payId };
  const now = await round.run(async ({ tx, now }) => {
    if (!earlier)
      await tx
        .insertInto('zaiPayIds')
        .values({ ...key, remoteId: null, sentAt: now })
        .execute();
    return now;
  });
  const answer = await round.zai.registerPayId(remoteId, payId, account.holderName);
  if (answer === 'notActive') return earlier ? undefined : forget(round, key);
  if (answer === 'taken') {
    if (!earlier || now.getTime() - earlier.sentAt.getTime() > NOTICE_WITHIN_MS)
      await forget(round, key, 'It is taken');
    return;
  }
  if ('refused' in answer) return forget(round, key, answer.refused);
  await round.run(({ tx }) =>
    tx
      .updateTable('zaiPayIds')
      .set({ remoteId: answer.id })
      .where((where) => where.and(key))
      .execute(),
  );
}

/** Says whether this PayID needs no more attention. */
async function follow(
  round: Round,
  account: VirtualAccount,
  remoteId: string,
  known: ZaiPayId,
): Promise<boolean> {
  if (known.remoteId === null) return true;
  const { status, accountId = remoteId } = await round.zai.payId(known.remoteId);
  if (status === 'pending_activation') return false;
  if (accountId !== remoteId || status !== 'active') {
    // One that is asked for again while it is being deregistered is registered afresh.
    const isWantedAgain = status === 'deregistered' && known.payId === account.pendingPayId;
    await forget(
      round,
      known,
      isWantedAgain ? undefined : accountId === remoteId ? 'The bank did not activate it' : 'It is taken',
    );
    return !isWantedAgain;
  }
  if (account.status !== 'closed' && known.payId === account.pendingPayId) {
    await round.run((context) => confirmPayId(context, account.id, known.payId));
    return true;
  }
  if (account.status !== 'closed' && known.payId === account.payId) return true;
  await round.zai.deregisterPayId(known.remoteId);
  return false;
}

/** Brings Zai's PayIDs a step nearer to the one that the account should have, and says whether they are there. */
export async function syncPayIds(round: Round, account: VirtualAccount, remoteId: string): Promise<boolean> {
  const known = await round.read(({ tx }) =>
    tx.selectFrom('zaiPayIds').selectAll().where('accountId', '=', account.id).orderBy('seq').execute(),
  );
  let isSettled = true;
  for (const each of known) isSettled = (await follow(round, account, remoteId, each)) && isSettled;

  const wanted = account.status === 'active' ? account.pendingPayId : null;
  const earlier = known.find(({ payId }) => payId === wanted);
  if (wanted === null || earlier?.remoteId) return isSettled;
  await register(round, account, remoteId, wanted, earlier);
  return false;
}
