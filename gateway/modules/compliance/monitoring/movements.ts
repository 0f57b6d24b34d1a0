import { createHash } from 'node:crypto';
import { sql } from 'kysely';
import { addDays, DAY_MS } from '#shared/calendar/date';
import { dateIn } from '#shared/calendar/zone';
import { countriesOfAccount } from '#shared/identifiers/country';
import { amountOf, money, type Money } from '#shared/money/money';
import { valueIn } from '#shared/money/market';
import type { Party } from '#shared/modules/compliance/screening/party';
import type { CommandContext, ReadContext } from '#gateway/platform/commands/context';
import { insertAll, isAmong } from '#gateway/platform/db/sets';
import type { TableOf } from '#gateway/platform/db/tables';
import { tenantOf } from '../../parties/tenants/index.js';

/** Money on its way out (a payment) or in (a deposit). */
export interface Movement {
  readonly kind: 'payment' | 'deposit';
  readonly id: string;
  readonly referenceNo: string;
  readonly companyId: string;
  readonly amount: Money;
  /** The beneficiary or the payer. Null when the payer is not known. */
  readonly counterparty: Omit<Party, 'role'> | null;
  /** Beside the counterparty's own, and its account's: those of a payer's address, its bank, and the banks in between. */
  readonly countries?: readonly string[];
  readonly beneficiaryId?: string;
  /** For a deposit: whether the payer is the client itself or on its whitelist. */
  readonly payerWhitelisted?: boolean;
  /** Such as the customer on whose behalf a payment is made. The client and its owners are added here. */
  readonly otherParties?: readonly Party[];
  /** For a ticket, on why those parties are asked about. */
  readonly note?: string | undefined;
}

/** A movement as the rules see it. */
export interface Flow extends Money {
  readonly id: string;
  readonly companyId: string;
  readonly direction: 'in' | 'out';
  readonly referenceNo: string;
  /** Its worth in the tenant's base currency when it was first seen. Null when there was no rate. */
  readonly baseMinor: bigint | null;
  readonly counterpartyName: string | null;
  readonly countryCode: string | null;
  /** The other countries that the money came from, passed through or goes to. */
  readonly otherCountries: string[];
  /** The beneficiary under its present name, so that renaming one makes it new. */
  readonly payeeKey: string | null;
  readonly payerWhitelisted: boolean | null;
  /** An amendment changes it, and what compliance passed was the movement as it stood before. */
  readonly fingerprint: string;
  /** Compliance rejected or froze it. */
  readonly stopped: boolean;
  readonly createdAt: Date;
}

declare module '#gateway/platform/db/tables' {
  interface Tables {
    movements: TableOf<Flow>;
  }
}

export const kindOf = ({ direction }: Pick<Flow, 'direction'>) =>
  direction === 'out' ? ('payment' as const) : ('deposit' as const);

function factsOf({ amount, counterparty, beneficiaryId, countries = [] }: Movement) {
  const ofAccount = counterparty?.account ? countriesOfAccount(counterparty.account) : [];
  const [countryCode = null, ...otherCountries] = new Set(
    [counterparty?.countryCode ?? '', ...ofAccount, ...countries].filter(Boolean),
  );
  const facts = {
    currency: amount.currency,
    minor: amount.minor,
    counterpartyName: counterparty?.name ?? null,
    countryCode,
    payeeKey: beneficiaryId ? `${beneficiaryId} ${counterparty?.name.toLowerCase()}` : null,
  };
  const fingerprint = createHash('sha256')
    .update([...Object.values(facts), ...otherCountries].join('\n'))
    .digest('base64url')
    .slice(0, 12);
  return { ...facts, otherCountries, fingerprint };
}

/** Each with its flow. `isNew` is false when the same movement is asked about again. */
export async function recordFlows<Each extends { readonly movement: Movement }>(
  context: CommandContext,
  asked: readonly Each[],
): Promise<(Each & { flow: Flow; isNew: boolean })[]> {
  const { tx } = context;
  const ids = asked.map(({ movement }) => movement.id);
  const stored = await tx.selectFrom('movements').selectAll().where(isAmong('id', ids)).execute();
  const [recorded, added]: [(Each & { flow: Flow; isNew: boolean })[], Flow[]] = [[], []];
  for (const each of asked) {
    const { id, companyId, referenceNo, amount, kind, payerWhitelisted = null } = each.movement;
    const [facts, known] = [factsOf(each.movement), stored.find((row) => row.id === id)];
    if (known?.fingerprint === facts.fingerprint) {
      // The bank can report the same name from another account, which is another payer.
      if (known.payerWhitelisted !== payerWhitelisted)
        await tx.updateTable('movements').set({ payerWhitelisted }).where('id', '=', id).execute();
      recorded.push({ ...each, flow: { ...known, payerWhitelisted }, isNew: false });
      continue;
    }

    const flow: Flow = {
      id,
      companyId,
      referenceNo,
      ...facts,
      direction: kind === 'payment' ? 'out' : 'in',
      baseMinor: valueIn((await tenantOf(context)).baseCurrency, amount, context.market)?.minor ?? null,
      payerWhitelisted,
      stopped: false,
      createdAt: known?.createdAt ?? context.now,
    };
    if (known) await tx.updateTable('movements').set(flow).where('id', '=', id).execute();
    else added.push(flow);
    recorded.push({ ...each, flow, isNew: true });
  }
  await insertAll(tx, { table: 'movements', rows: added });
  return recorded;
}

export async function markStopped({ tx }: CommandContext, id: string): Promise<void> {
  await tx.updateTable('movements').set({ stopped: true }).where('id', '=', id).execute();
}

const CHART_DAYS = 60;
const LATEST_SHOWN = 8;

export async function recentFlowsOf(context: ReadContext, companyId: string) {
  const { timeZone, baseCurrency } = await tenantOf(context);
  const ofClient = context.tx.selectFrom('movements').where('companyId', '=', companyId);
  const totals = await ofClient
    .select([
      'direction',
      sql<string>`(created_at at time zone ${timeZone})::date`.as('date'),
      sql<bigint>`coalesce(sum(base_minor), 0)::bigint`.as('minor'),
    ])
    .where('createdAt', '>', new Date(context.now.getTime() - (CHART_DAYS + 1) * DAY_MS))
    .groupBy(sql`1, 2`)
    .execute();
  const totalOn = (date: string, direction: string) =>
    amountOf(
      money(
        baseCurrency,
        totals.find((each) => each.date === date && each.direction === direction)?.minor ?? 0n,
      ),
    );
  const dates = Array.from({ length: CHART_DAYS }, (_, index) =>
    addDays(dateIn(timeZone, context.now), index + 1 - CHART_DAYS),
  );
  const latest = await ofClient
    .selectAll()
    .orderBy('createdAt', 'desc')
    .orderBy('seq', 'desc')
    .limit(LATEST_SHOWN)
    .execute();
  return {
    currencyCode: baseCurrency,
    days: dates.map((date) => ({ date, in: totalOn(date, 'in'), out: totalOn(date, 'out') })),
    latest: latest.map((flow) => ({
      ...flow,
      kind: kindOf(flow),
      currencyCode: flow.currency,
      amount: amountOf(flow),
      creationTime: flow.createdAt.toISOString(),
    })),
  };
}
