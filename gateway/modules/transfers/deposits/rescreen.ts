// The payers of money that is already in wallets are screened again when a list changes, or their account comes into question.
import { chunk } from 'es-toolkit/array';
import { sql } from 'kysely';
import { DAY_MS } from '#shared/calendar/date';
import type { Party } from '#shared/modules/compliance/screening/party';
import { SYSTEM } from '#gateway/platform/actor';
import type { CommandContext, ReadContext } from '#gateway/platform/commands/context';
import { forEachRecord, reaction, type Job } from '#gateway/platform/jobs/job';
import type { BankCredit } from '../bank-formats/index.js';
import {
  CLIENT_QUESTIONED,
  findLatestAlertOn,
  questionsOn,
  SCREEN_AGAIN,
} from '../../compliance/monitoring/index.js';
import { screenAgain } from './commands/admit.js';
import { isInWallet, isUnderReview } from './deposit.js';
import { payerOf, payersOn, possiblePayersOf } from './possible-payers.js';
import { deposits } from './store.js';

const RECENT_DAYS = 30;
const PAYERS_PER_STEP = 100;

/** A line from the bank may be this deposit's money. */
export const PAYER_IN_DOUBT = 'depositPayer.doubted';

/** The deposits of the last month, and the older ones that a wallet still holds if the oldest money is spent first. */
async function mayBeUnspent({ tx, now }: ReadContext, companyId?: string): Promise<string[]> {
  const ofClient = companyId ? sql`company_id = ${companyId}` : sql`true`;
  const { rows } = await sql<{ id: string }>`
    with recursive unspent (company_id, currency, seq, cause_id, left_minor) as (
      select company_id, currency, 9223372036854775807, null::uuid, available + reserved + margin + collateral
      from balances where ${ofClient}
      union all
      select u.company_id, u.currency, e.seq, e.cause_id, u.left_minor - e.minor from unspent u, lateral (
        select seq, cause_id, minor from wallet_entries
        where company_id = u.company_id and currency = u.currency and seq < u.seq and minor > 0 order by seq desc limit 1
      ) as e where u.left_minor > 0
    )
    select id from deposits
    where status in ('completed', 'returnInitiated') and id in (
      select cause_id from unspent
      union select cause_id from wallet_entries
      where ${ofClient} and created_at > ${new Date(now.getTime() - RECENT_DAYS * DAY_MS)} and cause_kind = 'deposit'
    ) order by seq`.execute(tx);
  return rows.map(({ id }) => id);
}

async function inQuestion(
  context: CommandContext,
  depositIds: readonly string[],
  others: readonly Party[] = [],
): Promise<string[]> {
  const credited = await context.tx
    .selectFrom('deposits')
    .selectAll()
    .where('id', 'in', depositIds)
    .orderBy('seq')
    .execute();
  const payers = [];
  for (const deposit of credited) {
    const { id, companyId } = deposit;
    const { parties } = await possiblePayersOf(context, deposit);
    for (const party of [payerOf(deposit), ...parties, ...others])
      if (party) payers.push({ id, companyId, party });
  }
  const hits = (await questionsOn(context, payers)) ?? [];
  const ids = new Set<string>();
  for (const [at, { id }] of payers.entries()) {
    if (!hits[at]?.length) continue;
    // Two officers have let this very money go, knowing of those entries.
    const ticket = await findLatestAlertOn(context, id);
    const released = ticket?.status === 'released' ? ticket.hits.map(({ entry }) => entry.id) : [];
    if (hits[at].some(({ entry }) => !released.includes(entry.id))) ids.add(id);
  }
  return [...ids];
}

async function screenPayer(context: CommandContext, id: string, others?: readonly Party[]): Promise<void> {
  const deposit = await deposits.lock(context, id);
  const next =
    isInWallet(deposit) || isUnderReview(deposit) ? await screenAgain(context, deposit, others) : deposit;
  if (next !== deposit) await deposits.update(context, deposit, next);
}

/** `reported` is a credit that may be this money, and that the books do not hold as a line of its own. */
export async function screenPossiblePayers(
  context: CommandContext,
  id: string,
  reported?: BankCredit,
): Promise<void> {
  const others = reported
    ? await payersOn(context, { ...reported, payerAccount: reported.payerAccount ?? null })
    : [];
  if ((await inQuestion(context, [id], others)).length > 0) await screenPayer(context, id, others);
}

/** Staff had credited them, and screening could not run when the bank named the payer. */
async function withUnscreenedPayer({ tx }: ReadContext): Promise<string[]> {
  const found = await tx
    .selectFrom('deposits')
    .innerJoin('movements', 'movements.id', 'deposits.id')
    .select('deposits.id')
    .where('deposits.status', '=', 'completed')
    .whereRef('deposits.payerName', 'is distinct from', 'movements.counterpartyName')
    .execute();
  return found.map(({ id }) => id);
}

const screenLatePayers: Job = {
  name: 'screen late payers',
  queue: 'screening',
  on: [SCREEN_AGAIN],
  perform: (runner, tenantId) =>
    forEachRecord(runner, tenantId, 'screen late payer', withUnscreenedPayer, screenPayer),
};

const screenCreditedPayers: Job = {
  name: 'screen the payers of credited money',
  queue: 'screening',
  on: [SCREEN_AGAIN, CLIENT_QUESTIONED],
  async perform(runner, tenantId, { type, id }) {
    const action = 'screen the payers of credited money';
    const all = await runner.read(tenantId, SYSTEM, (context) =>
      mayBeUnspent(context, type === CLIENT_QUESTIONED ? id : undefined),
    );
    const ids: string[] = [];
    for (const step of chunk(all, PAYERS_PER_STEP)) {
      ids.push(...(await runner.runAsSystem(tenantId, action, (context) => inQuestion(context, step))));
    }
    await forEachRecord(runner, tenantId, action, () => Promise.resolve(ids), screenPayer);
  },
};

export const rescreeningJobs = [
  screenLatePayers,
  screenCreditedPayers,
  reaction('screen possible payers', [PAYER_IN_DOUBT], (context, id) => screenPossiblePayers(context, id)),
];
