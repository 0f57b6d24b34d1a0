import { sql } from 'kysely';
import { accountRefusals } from '#shared/modules/parties/sign-in/refusals';
import { DAY_MS } from '#shared/calendar/date';
import { Refusal } from '#shared/contract/refusal';
import { identityRefusals } from '#shared/modules/parties/identity/contract';
import type { CommandContext, ReadContext } from '#gateway/platform/commands/context';
import type { Schedule } from '#gateway/platform/jobs/job';

/** How many of each kind of attempt one subject gets, and in how many minutes. */
const ALLOWANCES = {
  wrongPassword: { count: 10, minutes: 15 },
  wrongSecondFactor: { count: 5, minutes: 15 },
  wrongActivationCode: { count: 5, minutes: 15 },
  codeSent: { count: 10, minutes: 60 },
  mailToAddress: { count: 5, minutes: 60 },
  // Counted apart, because only an account that exists spends it. A shared count would show at registration.
  resetToAddress: { count: 5, minutes: 60 },
  textToNumber: { count: 20, minutes: 60 },
  resetFromAddress: { count: 50, minutes: 60 },
  registrationFromAddress: { count: 50, minutes: 60 },
  nameCheckFromAddress: { count: 100, minutes: 60 },
  contactFromAddress: { count: 5, minutes: 60 },
  ticketOpened: { count: 20, minutes: 24 * 60 },
  fileUploaded: { count: 50, minutes: 24 * 60 },
  invitationSent: { count: 100, minutes: 24 * 60 },
  inviteeChecked: { count: 100, minutes: 24 * 60 },
};

type Kind = keyof typeof ALLOWANCES;

/** Attempts on one subject take turns from here to the commit, so that many at once get no more than one by one. */
export async function hasAllowance(
  { tx, now, tenantId }: ReadContext,
  kind: Kind,
  subject: string,
): Promise<boolean> {
  const { count, minutes } = ALLOWANCES[kind];
  await sql`select pg_advisory_xact_lock(hashtextextended(${`${tenantId} ${kind} ${subject}`}, 0))`.execute(
    tx,
  );
  const used = await tx
    .selectFrom('attempts')
    .select('at')
    .where((where) => where.and({ kind, subject }))
    .where('at', '>', new Date(now.getTime() - minutes * 60_000))
    .limit(count)
    .execute();
  return used.length < count;
}

export async function requireAllowance(context: ReadContext, kind: Kind, subject: string): Promise<void> {
  if (await hasAllowance(context, kind, subject)) return;
  const refuse =
    kind === 'wrongPassword' ? identityRefusals.tooManyFailures : accountRefusals.tooManyRequests;
  throw refuse({ minutes: ALLOWANCES[kind].minutes });
}

export async function spendAllowance(context: CommandContext, kind: Kind, subject: string): Promise<void> {
  await requireAllowance(context, kind, subject);
  await context.tx.insertInto('attempts').values({ kind, subject, at: context.now }).execute();
}

export async function restoreAllowance(
  { tx }: CommandContext,
  kind: Kind,
  subjects: readonly string[],
): Promise<void> {
  await tx.deleteFrom('attempts').where('kind', '=', kind).where('subject', 'in', subjects).execute();
}

/** A wrong guess must stay counted, so its command returns the refusal, and this throws it after the commit. */
export async function afterCommit<Result>(outcome: Promise<Result | Refusal>): Promise<Result> {
  const result = await outcome;
  if (result instanceof Refusal) throw result;
  return result;
}

export const forgetOldAttempts: Schedule = {
  name: 'forget old attempts',
  everyMs: 3_600_000,
  async run(runner, tenantId) {
    await runner.runAsSystem(tenantId, forgetOldAttempts.name, ({ tx, now }) =>
      tx
        .deleteFrom('attempts')
        .where('at', '<', new Date(now.getTime() - DAY_MS))
        .execute(),
    );
  },
};
