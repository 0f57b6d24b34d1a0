// What margin depends on, read for any number of clients in a few statements.
import { sql, type Expression } from 'kysely';
import type { CalendarDate } from '#shared/calendar/date';
import { refusals } from '#shared/contract/refusal';
import type { Pair } from '#shared/money/pair';
import { legsOf } from '#streams/risk/holdings';
import type { ReadContext } from '#gateway/platform/commands/context';
import type { Company } from '../../../parties/clients/index.js';
import { tenantOf } from '../../../parties/tenants/index.js';
import { maxLossesOf } from '../../../money/limits/index.js';
import { IS_UNSETTLED } from '../../conversions/index.js';
import { optionHoldingsOf } from '../../options/index.js';
import type { MarginCall } from '../margin-call.js';
import { liveCallsOf } from '../store.js';

/** The legs are the client's: negative for what it sells. */
export interface Held {
  readonly id: string;
  readonly companyId: string;
  readonly referenceNo: string;
  readonly currencyPair: Pair;
  readonly exchangeRate: string;
  readonly settlementDate: CalendarDate;
  readonly baseMinor: bigint;
  readonly counterMinor: bigint;
}

export interface Deal extends Held {
  readonly seq: bigint;
  readonly isOpen: boolean;
  readonly isOverdue: boolean;
}

export interface Account extends Pick<Company, 'id' | 'name' | 'stoppedFor' | 'archivedAt'> {
  /** Of the wallet in the base currency. */
  readonly availableMinor: bigint;
  readonly collateralMinor: bigint;
  readonly maxLossAudMinor: bigint;
  readonly hasDebts: boolean;
  readonly call: MarginCall | undefined;
}

export interface Client {
  readonly account: Account;
  /** Oldest first. */
  readonly deals: readonly Deal[];
  /** Each as the holding at spot that has its value in this market. */
  readonly options: readonly Held[];
}

/** A deal whose sold amount is already reserved, if only by the credit facility, cannot be defaulted on, so only the others are marked. */
export const IS_OPEN = sql`(${IS_UNSETTLED} and not funded)`;

export async function dealsWhere({ tx }: ReadContext, condition: Expression<unknown>): Promise<Deal[]> {
  const { rows } = await sql<Deal>`
    select id, seq, company_id, reference_no, pair as currency_pair, rate as exchange_rate, settlement_date,
      case when buy_currency = left(pair, 3) then buy_minor else -sell_minor end as base_minor,
      case when buy_currency = right(pair, 3) then buy_minor else -sell_minor end as counter_minor,
      ${IS_OPEN} as is_open, status = 'overdue' as is_overdue
    from conversions where ${condition} order by seq`.execute(tx);
  return rows;
}

export async function accountsOf(context: ReadContext, ids: readonly string[]): Promise<Account[]> {
  if (ids.length === 0) return [];
  const { baseCurrency } = await tenantOf(context);
  const { rows } = await sql<Omit<Account, 'maxLossAudMinor' | 'call'>>`
    select c.id, name, stopped_for, archived_at, coalesce(available, 0) as available_minor, coalesce(collateral, 0) as collateral_minor,
      exists (select from receivables where company_id = c.id and owed_minor > 0) as has_debts
    from companies as c left join balances as b on b.company_id = c.id and b.currency = ${baseCurrency}
    where c.id = any(${ids})`.execute(context.tx);
  const [maxLossOf, calls] = [await maxLossesOf(context, ids), await liveCallsOf(context, ids)];
  return rows.map((row) => ({ ...row, maxLossAudMinor: maxLossOf(row.id), call: calls.get(row.id) }));
}

/** One company's, or everyone's. */
export async function optionsHeld(
  context: ReadContext,
  companyId?: string,
  volatilityPoints = 0,
): Promise<Held[]> {
  return (await optionHoldingsOf(context, companyId, volatilityPoints)).map(({ option, ...holding }) => {
    const [base, counter] = legsOf(holding);
    return { ...holding, companyId: option.companyId, baseMinor: base.minor, counterMinor: counter.minor };
  });
}

/** As it stands in this transaction, which may be a command's. */
export async function clientOf(context: ReadContext, id: string): Promise<Client> {
  const [account] = await accountsOf(context, [id]);
  if (!account) throw refusals.notFound();
  const deals = await dealsWhere(context, sql`company_id = ${id} and ${IS_OPEN}`);
  return { account, deals, options: await optionsHeld(context, id) };
}
