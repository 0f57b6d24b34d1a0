// The payers of money that is already in wallets are screened again when a list changes, or their account comes into question.
import { sql } from 'kysely';
import { DAY_MS } from '#shared/calendar/date';
import { SYSTEM } from '#gateway/platform/actor';
import type { CommandContext, ReadContext } from '#gateway/platform/commands/context';
import { forEachRecord, type Job } from '#gateway/platform/jobs/job';
import { CLIENT_QUESTIONED, findLatestAlertOn, questionsOn, SCREEN_AGAIN } from '../monitoring/index.js';
import { payerOf, screenAgain } from './commands/admit.js';
import { isInWallet, type Deposit } from './deposit.js';
import { deposits } from './store.js';

const RECENT_DAYS = 30;
const PAYERS_PER_STEP = 100;

type Credited = Pick<Deposit, 'id' | 'companyId' | 'payerName' | 'payerAccount'>;

/** The deposits of the last month, and the older ones that a wallet still holds if the oldest money is spent first. */
async function mayBeUnspent({ tx, now }: ReadContext, companyId?: string): Promise<Credited[]> {
  const ofClient = companyId ? sql`company_id = ${companyId}` : sql`true`;
  const { rows } = await sql<Credited>`
    with recursive unspent (company_id, currency, seq, source_id, left_minor) as (
      select company_id, currency, 9223372036854775807, null::uuid, available + reserved + margin + collateral
      from balances where ${ofClient}
      union all
      select u.company_id, u.currency, e.seq, e.source_id, u.left_minor - e.minor from unspent u, lateral (
        select seq, source_id, minor from wallet_entries
        where company_id = u.company_id and currency = u.currency and seq < u.seq and minor > 0 order by seq desc limit 1
      ) as e where u.left_minor > 0
    )
    select id, company_id, payer_name, payer_account from deposits
    where status in ('completed', 'returnInitiated') and payer_name is not null and id in (
      select source_id from unspent
      union select source_id from wallet_entries
      where ${ofClient} and created_at > ${new Date(now.getTime() - RECENT_DAYS * DAY_MS)} and cause like 'deposit:%'
    ) order by seq`.execute(tx);
  return rows;
}

async function inQuestion(context: CommandContext, credited: readonly Credited[]): Promise<string[]> {
  const payers = credited.flatMap(({ id, companyId, ...deposit }) => {
    const party = payerOf(deposit);
    return party ? { id, companyId, party } : [];
  });
  const hits = (await questionsOn(context, payers)) ?? [];
  const ids = [];
  for (const [at, { id }] of payers.entries()) {
    if (!hits[at]?.length) continue;
    // Two officers have let this very money go, knowing of those entries.
    const ticket = await findLatestAlertOn(context, id);
    const released = ticket?.status === 'released' ? ticket.hits.map(({ entry }) => entry.id) : [];
    if (hits[at].some(({ entry }) => !released.includes(entry.id))) ids.push(id);
  }
  return ids;
}

async function screenPayer(context: CommandContext, id: string): Promise<void> {
  const deposit = await deposits.lock(context, id);
  const next = isInWallet(deposit) ? await screenAgain(context, deposit) : deposit;
  if (next !== deposit) await deposits.update(context, deposit, next);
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
  queue: 'reactions',
  on: [SCREEN_AGAIN],
  perform: (runner, tenantId) =>
    forEachRecord(runner, tenantId, 'screen late payer', withUnscreenedPayer, screenPayer),
};

const screenCreditedPayers: Job = {
  name: 'screen the payers of credited money',
  queue: 'reactions',
  on: [SCREEN_AGAIN, CLIENT_QUESTIONED],
  async perform(runner, tenantId, { type, id }) {
    const action = 'screen the payers of credited money';
    const all = await runner.read(tenantId, SYSTEM, (context) =>
      mayBeUnspent(context, type === CLIENT_QUESTIONED ? id : undefined),
    );
    const ids: string[] = [];
    for (let at = 0; at < all.length; at += PAYERS_PER_STEP) {
      const step = all.slice(at, at + PAYERS_PER_STEP);
      ids.push(...(await runner.runAsSystem(tenantId, action, (context) => inQuestion(context, step))));
    }
    await forEachRecord(runner, tenantId, action, () => Promise.resolve(ids), screenPayer);
  },
};

export const rescreeningJobs = [screenLatePayers, screenCreditedPayers];
