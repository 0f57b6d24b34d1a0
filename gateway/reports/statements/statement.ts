import { sql } from 'kysely';
import type { CalendarDate } from '#shared/calendar/date';
import type { TransactionKind } from '#shared/modules/money/ledger/contract';
import { amountOf, describeMoney, groupDigits, money } from '#shared/money/money';
import { statementRefusals, type ClientStatement } from '#shared/reports/statement';
import { STATEMENT_TEXT } from '#shared/reports/statement-text';
import { say, type Language } from '#shared/text/language';
import type { ReadContext } from '#gateway/platform/commands/context';
import type { CauseSort } from '../../modules/money/ledger/index.js';
import { getCompany } from '../../modules/parties/clients/index.js';
import { tenantOf } from '../../modules/parties/tenants/index.js';
import { WHOLE_WALLET } from '../../modules/transfers/cash/index.js';
import { joinOrigin } from '../causes.js';
import { boundsOf, localDay } from '../sql.js';
import { transactionKindOf } from '../transactions.js';
import type { Asked } from './asked.js';
import { openAtEndOf } from './open.js';

const entriesOf = ({ companyId, currencyCode }: Asked) =>
  sql`e.company_id = ${companyId} ${currencyCode ? sql`and e.currency = ${currencyCode}` : sql``}`;

/** Each opens at the wallet's balance now less what has moved since, so nothing before the period is read. */
async function balancesOf(context: ReadContext, asked: Asked): Promise<ClientStatement['balances']> {
  const { timeZone, baseCurrency } = await tenantOf(context);
  const [start, end] = boundsOf(asked, timeZone);
  const { rows } = await sql<
    Record<'currency' | 'opening' | 'moneyIn' | 'moneyOut' | 'closing', string> & { transactions: bigint }
  >`
    select * from (
      select currency, count(*) filter (where is_within) as transactions, sum(since) as opening,
        coalesce(sum(minor) filter (where is_within and minor > 0), 0) as money_in,
        coalesce(-sum(minor) filter (where is_within and minor < 0), 0) as money_out
      from (
        select currency, 0 as minor, ${WHOLE_WALLET} as since, false as is_within from balances as e where ${entriesOf(asked)}
        union all select currency, minor, -minor, created_at < ${end} from wallet_entries as e where ${entriesOf(asked)} and created_at >= ${start}
      ) as parts group by currency
    ) as sums, lateral (select opening + money_in - money_out as closing) as ended where closing <> 0 or transactions > 0
    order by currency <> ${baseCurrency}, currency`.execute(context.tx);
  return rows.map(({ currency, ...row }) => {
    const amount = (minor: string) => amountOf(money(currency, BigInt(minor)));
    return {
      currencyCode: currency,
      opening: amount(row.opening),
      moneyIn: amount(row.moneyIn),
      moneyOut: amount(row.moneyOut),
      closing: amount(row.closing),
      transactions: Number(row.transactions),
    };
  });
}

export async function statementOf(context: ReadContext, asked: Asked): Promise<ClientStatement> {
  const { name, referenceNo } = await getCompany(context, asked.companyId);
  return {
    companyName: name,
    referenceNo,
    issuedAt: context.now.toISOString(),
    balances: await balancesOf(context, asked),
    ...(await openAtEndOf(context, asked)),
  };
}

export interface Line {
  readonly day: CalendarDate;
  readonly kind: TransactionKind;
  /** Such as a name and a reference. */
  readonly details: readonly string[];
  readonly referenceNo: string;
  readonly currency: string;
  readonly amount: string;
  /** The sum of the period's movements in this currency, up to and with this one. */
  readonly movedMinor: bigint;
}

interface Entry extends CauseSort {
  readonly day: CalendarDate;
  readonly currency: string;
  readonly minor: bigint;
  readonly movedMinor: string;
  readonly recordReferenceNo: string | null;
  readonly party: readonly (string | null)[] | null;
  readonly deal:
    [sellCurrency: string, sellMinor: string, buyCurrency: string, buyMinor: string, rate: string] | null;
}

function detailsOf({ party, deal }: Entry, language: Language): string[] {
  if (!deal) return party?.flatMap((part) => part || []) ?? [];
  const [sellCurrency, sellMinor, buyCurrency, buyMinor, rate] = deal;
  const [sold, bought] = [money(sellCurrency, BigInt(sellMinor)), money(buyCurrency, BigInt(buyMinor))].map(
    describeMoney,
  );
  return [say(STATEMENT_TEXT.exchanged, language, { sold: sold ?? '', bought: bought ?? '', rate })];
}

export async function linesOf(
  context: ReadContext,
  asked: Asked,
  language: Language,
  limit: number,
): Promise<Line[]> {
  const [start, end] = boundsOf(asked, (await tenantOf(context)).timeZone);
  const { rows } = await sql<Entry>`
    select ${localDay('e.created_at')} as day, e.cause_kind, e.cause_step, e.currency, e.minor, origin.record_reference_no,
      sum(e.minor) over (partition by e.currency order by e.created_at, e.seq) as moved_minor,
      case origin.record_kind
        when 'payment' then (select array[payee ->> 'name', reference] from payments where id = origin.record_id)
        when 'deposit' then (select array[payer_name] from deposits where id = origin.record_id)
      end as party,
      case origin.record_kind when 'conversion' then (
        select array[sell_currency, sell_minor::text, buy_currency, buy_minor::text, rate::text] from conversions where id = origin.record_id
      ) end as deal
    from wallet_entries as e ${joinOrigin('e')}
    where ${entriesOf(asked)} and e.created_at >= ${start} and e.created_at < ${end}
    order by e.currency, e.created_at, e.seq limit ${limit + 1}`.execute(context.tx);
  if (rows.length > limit) throw statementRefusals.statementTooLong({ limit: groupDigits(String(limit)) });
  return rows.map((entry) => ({
    day: entry.day,
    kind: transactionKindOf(entry),
    details: detailsOf(entry, language),
    referenceNo: entry.recordReferenceNo ?? '',
    currency: entry.currency,
    amount: amountOf(entry),
    movedMinor: BigInt(entry.movedMinor),
  }));
}
