// What people carry to the bank waits after a restore, until a settlement officer has compared it with the bank.
import { sql } from 'kysely';
import { amountOf, money } from '#shared/money/money';
import { ENDED_PAYMENT_STATUSES } from '#shared/modules/transfers/payments/contract';
import * as contract from '#shared/modules/transfers/restores/contract';
import { holdRestored, releaseRestored, setAtBank } from '../modules/transfers/restores/index.js';
import type { CommandContext } from '../platform/commands/context.js';
import type { Sql } from '../platform/db/tables.js';
import { findRecord } from '../platform/feeds/selection.js';
import { feedSource } from '../platform/feeds/source.js';
import { command, commandOn, readList } from '../platform/http/route.js';
import type { Module } from '../platform/module.js';

/** A connected bank is asked before anything is sent to it, so it needs no comparison. */
const PAYMENT = sql`payments.status <> all(${[...ENDED_PAYMENT_STATUSES]}::text[])
  and not exists (select from channels where channels.id = payments.channel_id and delivery = 'connected')`;
const BATCH = sql`batches.status in ('pendingApproval', 'preparing')`;
const REFUND = sql`refunds.status in ('pendingApproval', 'returnInitiated') and not refunds.by_bank`;
const DEBIT = sql`deposits.method = 'directDebit'
  and (deposits.status = 'pendingFund' and deposits.debit_file_id is null or deposits.clears_on is not null)`;

interface Item {
  readonly id: string;
  readonly seq: bigint;
  readonly kind: contract.RestoredKind;
  readonly referenceNo: string;
  readonly companyName: string | null;
  readonly party: string | null;
  readonly currency: string | null;
  readonly minor: bigint | null;
  readonly atBank: boolean;
}

/** A batch stands for the payments that it goes on to make, since those are new records. */
const ITEMS = sql<Item>`(
  select item.*, companies.name as company_name from (
    select r.id, r.seq, r.at_bank, 'payment' as kind, reference_no, company_id, payee ->> 'name' as party, currency, minor
    from restored_items as r join payments using (id) where ${PAYMENT}
    union all select r.id, r.seq, r.at_bank, 'batch', reference_no, company_id, file_name, null, null
    from restored_items as r join batches using (id)
    where ${BATCH} or exists (select from payments where batch_id = r.id and ${PAYMENT})
    union all select r.id, r.seq, r.at_bank, 'refund', reference_no, company_id, payer_name, currency, minor
    from restored_items as r join refunds using (id) where ${REFUND}
    union all select r.id, r.seq, r.at_bank, 'debit', reference_no, company_id, payer_name, currency, minor
    from restored_items as r join deposits using (id) where ${DEBIT}
  ) as item left join companies on companies.id = item.company_id)`;

/**
 * Gives how many wait, in all tenants. Any unfinished payment may have been released since, and a failed one retried.
 * Those that cannot leave by hand now are listed if they ever can.
 */
export async function holdUnfinished(owner: Sql): Promise<number> {
  await holdRestored(
    owner,
    sql`select tenant_id, id from payments where status not in ('completed', 'returned', 'rejected', 'cancelled')
      union all select tenant_id, id from batches where ${BATCH}
      union all select tenant_id, id from refunds where ${REFUND}
      union all select tenant_id, id from deposits where ${DEBIT}`,
  );
  const { rows } = await sql<{ total: number }>`select count(*)::int as total from ${ITEMS} as r`.execute(
    owner,
  );
  return rows[0]?.total ?? 0;
}

const rows = feedSource({
  feed: contract.restoredItemsFeed,
  scope: 'tenant',
  topics: ['restore', 'payment', 'batch', 'refund', 'deposit'],
  totals: true,
  query: () => ITEMS,
  present: ({ currency, minor, ...item }) => ({
    ...item,
    currencyCode: currency,
    amount: currency === null || minor === null ? null : amountOf(money(currency, minor)),
  }),
});

async function confirmComparison(context: CommandContext, comment?: string): Promise<{ released: number }> {
  const { tx, tenantId } = context;
  const { rows: items } = await sql<Item>`select * from ${ITEMS} as r`.execute(tx);
  const ids = await releaseRestored(
    context,
    items.map(({ id }) => id),
  );
  const released = new Set(ids);
  const referencesOf = (isReleased: boolean) =>
    items.filter(({ id }) => released.has(id) === isReleased).map(({ referenceNo }) => referenceNo);
  const after = { comment, released: referencesOf(true), keptBack: referencesOf(false) };
  context.changed({ type: 'restore.compared', id: tenantId, staffOnly: true, after });

  // So that the screens offer them again.
  const { rows: offered } = await sql<{ topic: string; id: string }>`
    select 'payment' as topic, id from payments
    where (id = any(${ids}::uuid[]) or batch_id = any(${ids}::uuid[])) and status in ('sending', 'sentToBank')
    union all select 'refund', id from refunds where id = any(${ids}::uuid[])`.execute(tx);
  for (const { topic, id } of offered)
    context.changed({ type: `${topic}.compared`, id, staffOnly: true, sight: 'settlement' });
  return { released: ids.length };
}

export const afterRestoreWorkflow: Module = {
  feeds: [rows],
  routes: [
    readList(rows, contract.listRestoredItems),
    commandOn(rows, contract.markAtBank, async (context, { params, body }) => {
      await setAtBank(context, params.id, body.atBank);
      return findRecord(context, rows, params.id);
    }),
    command(contract.confirmComparison, (context, { body }) => confirmComparison(context, body.comment)),
  ],
};
