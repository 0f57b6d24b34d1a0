// What a client had open at the end of a statement's period.
import { partition } from 'es-toolkit/array';
import { sql } from 'kysely';
import type { CalendarDate } from '#shared/calendar/date';
import { protectedIn } from '#shared/modules/dealing/options/structure';
import { amountOf, money } from '#shared/money/money';
import { baseOf, counterOf } from '#shared/money/pair';
import type { ClientStatement } from '#shared/reports/statement';
import { isEstimate, type ClosingMarket } from '#shared/reports/valuation';
import type { ReadContext } from '#gateway/platform/commands/context';
import type { TimelineEntry } from '#gateway/platform/records/lifecycle';
import { valuationsOn, type OpenDeal } from '../valuation/index.js';
import type { Asked } from './asked.js';

const currenciesOf = ({ pair }: OpenDeal) => [baseOf(pair), counterOf(pair)];

function restsOnEstimate({ rates, laterTables }: ClosingMarket, deal: OpenDeal): boolean {
  const evidence = currenciesOf(deal).flatMap((currency) => rates[currency]?.evidence ?? []);
  const tables = [...currenciesOf(deal), ...(deal.option ? [deal.pair] : [])];
  return evidence.some(isEstimate) || tables.some((key) => laterTables.includes(key));
}

/** The client sells what the house gets. */
function sidesOf({ pair, baseMinor, counterMinor }: OpenDeal) {
  const [base, counter] = [money(baseOf(pair), baseMinor), money(counterOf(pair), counterMinor)];
  const [sold, given] = baseMinor > 0n ? [base, counter] : [counter, base];
  return {
    sellCurrencyCode: sold.currency,
    sellAmount: amountOf(sold),
    buyCurrencyCode: given.currency,
    buyAmount: amountOf(money(given.currency, -given.minor)),
  };
}

interface LoanThen {
  readonly id: string;
  readonly referenceNo: string;
  readonly currency: string;
  readonly minor: bigint;
  readonly dueDate: CalendarDate;
  readonly timeline: readonly TimelineEntry<string>[];
}

/** A step that moves a due date is noted as "old → new". */
function dueDateAt(endsAt: string, { dueDate, timeline }: LoanThen): CalendarDate {
  const next = timeline.find(({ step, at }) => (step === 'extended' || step === 'calledIn') && at >= endsAt);
  return next?.note?.split(' ')[0] ?? dueDate;
}

async function loansOf(
  { tx }: ReadContext,
  { companyId, currencyCode }: Asked,
  { day, endsAt }: ClosingMarket,
) {
  const { rows } = await sql<LoanThen>`
    select l.id, reference_no, currency, due_date, timeline, owed.minor from loans as l, lateral (
      select sum(fee + penalty + interest + principal)::bigint as minor from loan_entries where loan_id = l.id and day <= ${day}
    ) as owed
    where company_id = ${companyId} and (status in ('active', 'overdue') or accrued_to > ${day}) and owed.minor > 0
    order by l.seq`.execute(tx);
  return rows
    .filter(({ currency }) => currency === (currencyCode ?? currency))
    .map((loan) => ({
      id: loan.id,
      referenceNo: loan.referenceNo,
      dueDate: dueDateAt(endsAt, loan),
      currencyCode: loan.currency,
      totalOwed: amountOf(loan),
    }))
    .sort((one, other) => one.dueDate.localeCompare(other.dueDate));
}

/** A deal's product names its origin, which for a forward can be an option or an order. */
async function spotIdsAmong({ tx }: ReadContext, deals: readonly OpenDeal[]): Promise<Set<string>> {
  const { rows } = await sql<{ id: string }>`
    select id from conversions where id = any(${deals.map(({ id }) => id)}) and type = 'spot'`.execute(tx);
  return new Set(rows.map(({ id }) => id));
}

type Open = Omit<ClientStatement, 'companyName' | 'referenceNo' | 'issuedAt' | 'balances'>;

export async function openAtEndOf(context: ReadContext, asked: Asked): Promise<Open> {
  const { market, deals: all } = await valuationsOn(context, asked.to, asked.companyId);
  const deals = all
    .filter((deal) => !asked.currencyCode || currenciesOf(deal).includes(asked.currencyCode))
    .sort((one, other) => one.valueDate.localeCompare(other.valueDate));
  const conversions = deals.filter(({ kind }) => kind === 'conversion');
  const spotIds = await spotIdsAmong(context, conversions);
  const [spots, forwards] = partition(conversions, ({ id }) => spotIds.has(id));
  const options = deals.flatMap((deal) => (deal.option ? { ...deal, option: deal.option } : []));

  /** The client gains what the house loses. */
  const gainOn = (some: typeof deals) =>
    some.some(({ valueMinor }) => valueMinor === null)
      ? null
      : amountOf(
          money(
            market.currencyCode,
            some.reduce((sum, { valueMinor }) => sum - (valueMinor ?? 0n), 0n),
          ),
        );
  const valued = (deal: (typeof deals)[number]) => ({
    id: deal.id,
    referenceNo: deal.referenceNo,
    closingRate: deal.closingRate,
    isEstimate: restsOnEstimate(market, deal),
    marketValue: gainOn([deal]),
  });
  const listed = (deal: (typeof deals)[number]) => ({
    ...valued(deal),
    ...sidesOf(deal),
    settlementDate: deal.valueDate,
    currencyPair: deal.pair,
    exchangeRate: deal.rate,
  });

  return {
    asAt: market.day,
    hasEnded: market.asAt === market.endsAt,
    valueCurrencyCode: market.currencyCode,
    loans: await loansOf(context, asked, market),
    forwards: forwards.map(listed),
    forwardsValue: gainOn(forwards),
    spots: spots.map(listed),
    spotsValue: gainOn(spots),
    options: options.map((deal) => {
      const { terms, expiryDate } = deal.option;
      const [{ product, strike }, protection] = [terms, protectedIn(terms)];
      return {
        ...valued(deal),
        expiryDate,
        product,
        strike,
        amount: amountOf(protection),
        currencyCode: protection.currency,
      };
    }),
    optionsValue: gainOn(options),
  };
}
