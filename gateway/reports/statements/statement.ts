import { sql } from 'kysely';
import type { CalendarDate } from '#shared/calendar/date';
import type { TransactionKind } from '#shared/modules/money/ledger/contract';
import { amountOf, describeMoney, groupDigits, money } from '#shared/money/money';
import { protectedIn } from '#shared/modules/dealing/options/structure';
import { presentSides } from '#shared/money/deal';
import type { Period } from '#shared/reports/period';
import { statementRefusals, type ClientStatement } from '#shared/reports/statement';
import { STATEMENT_TEXT } from '#shared/reports/statement-text';
import { say, type Language } from '#shared/text/language';
import { amountOrNull, spotLegsOf, worthOf } from '#streams/risk/holdings';
import type { ReadContext } from '#gateway/platform/commands/context';
import type { CauseSort } from '../../modules/money/ledger/index.js';
import { getCompany } from '../../modules/parties/clients/index.js';
import { unsettledConversions } from '../../modules/dealing/conversions/index.js';
import { openLoansOf, presentDebt } from '../../modules/money/credit/index.js';
import { holdingOf } from '../../modules/dealing/margin/index.js';
import { optionHoldingsOf } from '../../modules/dealing/options/index.js';
import { pricerOf } from '../../modules/market/pricing/index.js';
import { tenantOf } from '../../modules/parties/tenants/index.js';
import { joinOrigin } from '../causes.js';
import { boundsOf, localDay } from '../sql.js';
import { transactionKindOf } from '../transactions.js';

export interface Asked extends Period {
  readonly companyId: string;
  readonly currencyCode?: string;
}

const entriesOf = ({ companyId, currencyCode }: Asked) =>
  sql`e.company_id = ${companyId} ${currencyCode ? sql`and e.currency = ${currencyCode}` : sql``}`;

async function balancesOf(context: ReadContext, asked: Asked): Promise<ClientStatement['balances']> {
  const { timeZone, baseCurrency } = await tenantOf(context);
  const [start, end] = boundsOf(asked, timeZone);
  const { rows } = await sql<
    Record<'currency' | 'opening' | 'moneyIn' | 'moneyOut' | 'closing', string> & { transactions: bigint }
  >`
    select currency, sum(minor) as closing, count(*) filter (where created_at >= ${start}) as transactions,
      coalesce(sum(minor) filter (where created_at < ${start}), 0) as opening,
      coalesce(sum(minor) filter (where created_at >= ${start} and minor > 0), 0) as money_in,
      coalesce(-sum(minor) filter (where created_at >= ${start} and minor < 0), 0) as money_out
    from wallet_entries as e where ${entriesOf(asked)} and created_at < ${end}
    group by currency having sum(minor) <> 0 or max(created_at) >= ${start}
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

async function forwardsOf(context: ReadContext, { companyId, currencyCode }: Asked, valueCurrency: string) {
  const pricer = await pricerOf(context);
  return (await unsettledConversions(context, companyId))
    .filter(
      (deal) =>
        deal.type !== 'spot' &&
        (!currencyCode || [deal.sellCurrency, deal.buyCurrency].includes(currencyCode)),
    )
    .sort((one, other) => one.settlementDate.localeCompare(other.settlementDate))
    .map((deal) => ({
      id: deal.id,
      referenceNo: deal.referenceNo,
      settlementDate: deal.settlementDate,
      ...presentSides(deal),
      exchangeRate: deal.rate,
      marketValue: amountOrNull(worthOf(spotLegsOf(holdingOf(pricer, deal)), context.market, valueCurrency)),
    }));
}

async function optionsOf(context: ReadContext, { companyId, currencyCode }: Asked, valueCurrency: string) {
  return (await optionHoldingsOf(context, companyId))
    .filter(
      ({ option: { terms } }) =>
        !currencyCode || [terms.sellCurrencyCode, terms.buyCurrencyCode].includes(currencyCode),
    )
    .map(({ option: { id, referenceNo, expiryDate, terms }, ...holding }) => ({
      id,
      referenceNo,
      expiryDate,
      product: terms.product,
      strike: terms.strike,
      amount: amountOf(protectedIn(terms)),
      currencyCode: protectedIn(terms).currency,
      marketValue: amountOrNull(worthOf(spotLegsOf(holding), context.market, valueCurrency)),
    }));
}

export async function statementOf(context: ReadContext, asked: Asked): Promise<ClientStatement> {
  const { name, referenceNo } = await getCompany(context, asked.companyId);
  const { baseCurrency } = await tenantOf(context);
  return {
    companyName: name,
    referenceNo,
    issuedAt: context.now.toISOString(),
    balances: await balancesOf(context, asked),
    valueCurrencyCode: baseCurrency,
    loans: (await openLoansOf(context, asked.companyId))
      .filter((loan) => loan.currency === (asked.currencyCode ?? loan.currency))
      .map((loan) => ({ ...loan, ...presentDebt(loan) })),
    options: await optionsOf(context, asked, baseCurrency),
    forwards: await forwardsOf(context, asked, baseCurrency),
  };
}

export interface Line {
  readonly day: CalendarDate;
  readonly kind: TransactionKind;
  readonly details: string;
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
  readonly party: string | null;
  readonly deal:
    [sellCurrency: string, sellMinor: string, buyCurrency: string, buyMinor: string, rate: string] | null;
}

function detailsOf({ party, deal }: Entry, language: Language): string {
  if (!deal) return party ?? '';
  const [sellCurrency, sellMinor, buyCurrency, buyMinor, rate] = deal;
  const [sold, bought] = [money(sellCurrency, BigInt(sellMinor)), money(buyCurrency, BigInt(buyMinor))].map(
    describeMoney,
  );
  return say(STATEMENT_TEXT.exchanged, language, { sold: sold ?? '', bought: bought ?? '', rate });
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
        when 'payment' then (select concat_ws(', ', payee ->> 'name', nullif(reference, '')) from payments where id = origin.record_id)
        when 'deposit' then (select payer_name from deposits where id = origin.record_id)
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
