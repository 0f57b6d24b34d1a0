import { createHmac, timingSafeEqual } from 'node:crypto';
import { z } from 'zod';
import type { CommandContext } from '#gateway/platform/commands/context';
import { noteTransactions } from './payins.js';

const TOLERANCE_MS = 5 * 60_000;

/** The header is `t=<seconds>,v=<signature>`, and may hold several signatures. */
export function isSigned(header: string | undefined, body: Buffer, secret: string, now: Date): boolean {
  const valuesOf = (name: string) =>
    (header ?? '')
      .split(',')
      .flatMap((part) => (part.trim().startsWith(`${name}=`) ? part.trim().slice(name.length + 1) : []));
  const [timestamp = ''] = valuesOf('t');
  if (!/^\d+$/.test(timestamp) || Math.abs(Number(timestamp) * 1000 - now.getTime()) > TOLERANCE_MS)
    return false;
  const expected = createHmac('sha256', secret).update(`${timestamp}.`).update(body).digest();
  return valuesOf('v')
    .map((signature) => Buffer.from(signature, 'base64url'))
    .some((given) => given.length === expected.length && timingSafeEqual(given, expected));
}

const id = z.string().regex(/^[\w-]{1,64}$/);

/** The object comes under its type's name, or bare. */
function objectOf<Schema extends z.ZodType>(body: Record<string, unknown>, type: string, schema: Schema) {
  return schema.safeParse(body[type] ?? body).data;
}

/** A notification only says what to ask Zai about. */
export async function takeNotification(
  context: CommandContext,
  body: Record<string, unknown>,
): Promise<void> {
  const { tx, now } = context;
  const transaction = objectOf(body, 'transactions', z.object({ id, type: z.literal('deposit') }));
  if (transaction) await noteTransactions(context, [transaction.id]);

  const wake = tx.updateTable('zaiAccounts').set({ dueAt: now });
  const account = objectOf(body, 'virtual_accounts', z.object({ id }));
  if (account) await wake.where('remoteId', '=', account.id).execute();

  const payId = objectOf(
    body,
    'pay_ids',
    z.object({ id, pay_id: z.email().toLowerCase(), status: z.string().optional() }),
  );
  if (!payId) return;
  const named = tx.selectFrom('zaiPayIds').select('accountId').where('payId', '=', payId.pay_id);
  await wake.where('id', 'in', named).execute();
  if (payId.status !== 'deregistered')
    await tx
      .updateTable('zaiPayIds')
      .set({ remoteId: payId.id })
      .where('payId', '=', payId.pay_id)
      .where('remoteId', 'is', null)
      .execute();
}
