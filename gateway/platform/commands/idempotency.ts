import { createHash } from 'node:crypto';
import { refusals } from '#shared/contract/refusal';
import type { Sql } from '../db/tables.js';
import { writeLater } from '../db/write-later.js';
import { toJson } from './audit.js';

export interface Claim {
  readonly actorId: string;
  readonly action: string;
  readonly key: string;
  readonly input: unknown;
}

/**
 * Runs the work once for a key, and replays its reply afterwards. A concurrent twin waits at the insert until
 * the first commits or rolls back, so a refused command leaves its key free.
 */
export async function once<Reply>(
  tx: Sql,
  now: Date,
  { input, ...claim }: Claim,
  work: () => Promise<Reply>,
): Promise<Reply> {
  const inputHash = createHash('sha256').update(toJson(input)).digest('base64');
  const claimed = await tx
    .insertInto('idempotencyKeys')
    .values({ ...claim, inputHash, createdAt: now })
    .onConflict((conflict) => conflict.doNothing())
    .returning('key')
    .executeTakeFirst();

  if (claimed) {
    const reply = await work();
    await writeLater(
      tx,
      tx
        .updateTable('idempotencyKeys')
        .set({ reply: toJson(reply) })
        .where((where) => where.and(claim)),
    );
    return reply;
  }

  const earlier = await tx
    .selectFrom('idempotencyKeys')
    .select(['inputHash', 'reply'])
    .where((where) => where.and(claim))
    .executeTakeFirstOrThrow();
  if (earlier.inputHash !== inputHash) throw refusals.keyReused();
  if (earlier.reply === null) throw refusals.alreadyDone();
  return JSON.parse(earlier.reply) as Reply;
}
