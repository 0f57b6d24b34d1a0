// What was open at the end of past days, from records that later events do not rewrite.
import { groupBy } from 'es-toolkit/array';
import { sql } from 'kysely';
import type { CalendarDate } from '#shared/calendar/date';
import { spreadOf, type Deal } from '#shared/money/deal';
import { amountOf, Decimal, money } from '#shared/money/money';
import { baseOf, counterOf, rateDecimals } from '#shared/money/pair';
import type { ClosingMarket } from '#shared/reports/valuation';
import type { ReadContext } from '#gateway/platform/commands/context';
import { mapInTurns } from '#gateway/platform/turns';
import type { Conversion } from '../../modules/dealing/conversions/index.js';
import type { Option } from '../../modules/dealing/options/index.js';
import { joinOrigin } from '../causes.js';
import type { OpenDeal } from './deal.js';

type Named = Pick<OpenDeal, 'id' | 'referenceNo' | 'counterparty' | 'pair' | 'product' | 'dealer'>;
type Terms = Omit<OpenDeal, 'from' | 'until'>;

/** Consecutive days. Whatever happened before the first counts on it. */
class Days {
  readonly first: ClosingMarket;
  readonly last: ClosingMarket;

  constructor(private readonly markets: readonly ClosingMarket[]) {
    const [[first], last] = [markets, markets.at(-1)];
    if (!first || !last) throw new RangeError('There are no days');
    [this.first, this.last] = [first, last];
  }

  /** Null for a moment after the last. */
  of(moment: Date | string | null): CalendarDate | null {
    const at = moment && new Date(moment).toISOString();
    return (at && this.markets.find(({ endsAt }) => at < endsAt)?.day) ?? null;
  }

  /** `termsOn` is asked for each day on which they may have changed, and gives nothing while the deal is not open. */
  spans(
    changes: readonly (CalendarDate | null)[],
    termsOn: (day: CalendarDate) => Terms | undefined,
  ): OpenDeal[] {
    const within = changes.flatMap((day) =>
      day === null || day > this.last.day ? [] : day < this.first.day ? this.first.day : day,
    );
    return [...new Set(within)].sort().flatMap((from, index, all) => {
      const terms = termsOn(from);
      return terms ? { ...terms, from, until: all[index + 1] ?? null } : [];
    });
  }
}

/** Joins the pair, product and dealer that its postings have. */
const originOf = (kind: OpenDeal['kind']) =>
  sql`cross join lateral (select ${sql.lit(kind)}::text as cause_kind, deal.id as cause_id) as own ${joinOrigin('own')}`;

const ofCompany = (companyId?: string) => (companyId ? sql`and deal.company_id = ${companyId}` : sql``);

const namesOf = ({ id, referenceNo, counterparty, pair, product, dealer }: Named) =>
  ({ id, referenceNo, counterparty, pair, product, dealer }) satisfies Named;

const hasBegun = (began: CalendarDate | null, day: CalendarDate) => began !== null && began <= day;

async function conversionsOf({ tx }: ReadContext, days: Days, companyId?: string): Promise<OpenDeal[]> {
  type Row = Named &
    Deal &
    Pick<Conversion, 'settlementDate' | 'costRate' | 'lossIsError' | 'dealtAt' | 'endedAt'>;
  const { rows } = await sql<Row>`
    select deal.id, deal.reference_no, companies.name as counterparty, deal.pair, origin.product, origin.dealer, fixed_side, rate, cost_rate,
      sell_currency, sell_minor, buy_currency, buy_minor, settlement_date, loss_is_error, dealt_at, ended_at
    from conversions as deal join companies on companies.id = deal.company_id ${originOf('conversion')}
    where dealt_at is distinct from ended_at and (ended_at is null or ended_at >= ${days.first.endsAt}::timestamptz)
      and dealt_at < ${days.last.endsAt}::timestamptz ${ofCompany(companyId)} order by deal.seq`.execute(tx);
  const spans = await mapInTurns(rows, (deal) => {
    const leg = (currency: string) => (currency === deal.sellCurrency ? deal.sellMinor : -deal.buyMinor);
    const terms: Terms = {
      ...namesOf(deal),
      kind: 'conversion',
      valueDate: deal.settlementDate,
      rate: deal.rate,
      baseMinor: leg(baseOf(deal.pair)),
      counterMinor: leg(counterOf(deal.pair)),
      error: deal.lossIsError ? spreadOf(deal, deal.costRate) : null,
      option: null,
    };
    const ended = days.of(deal.endedAt);
    return days.spans([days.of(deal.dealtAt), ended], (day) => (hasBegun(ended, day) ? undefined : terms));
  });
  return spans.flat();
}

const BARRIER_STEPS = ['barrierTouched', 'touchDismissed', 'knockedIn'];

async function optionsOf({ tx }: ReadContext, days: Days, companyId?: string): Promise<OpenDeal[]> {
  const { rows } = await sql<Named & Option>`
    select deal.*, companies.name as counterparty, origin.product, origin.dealer
    from options as deal join companies on companies.id = deal.company_id ${originOf('option')}
    where (ended_at is null or ended_at >= ${days.first.endsAt}::timestamptz)
      and deal.created_at < ${days.last.endsAt}::timestamptz ${ofCompany(companyId)} order by deal.seq`.execute(
    tx,
  );
  return rows.flatMap(({ terms, expiryDate, deliveryDate, timeline, ...option }) => {
    const ended = days.of(option.endedAt);
    const steps = timeline
      .filter(({ step }) => BARRIER_STEPS.includes(step))
      .map(({ step, at }) => ({ step, day: days.of(at) }));
    return days.spans([days.of(option.createdAt), ended, ...steps.map(({ day }) => day)], (day) => {
      const last = steps.findLast((step) => hasBegun(step.day, day));
      if (hasBegun(ended, day)) return undefined;
      return {
        ...namesOf(option),
        kind: 'option',
        valueDate: deliveryDate,
        rate: terms.strike,
        baseMinor: 0n,
        counterMinor: 0n,
        error: null,
        option: { terms, expiryDate, isTouched: last !== undefined && last.step !== 'touchDismissed' },
      };
    });
  });
}

interface CoverEvent extends Named, Pick<OpenDeal, 'valueDate' | 'baseMinor' | 'counterMinor'> {
  /** Null for a settlement or its reversal, which counts from its value date. */
  readonly tradedAt: Date | null;
}

/** A cover can be amended, so its terms are read from its trades. It is open until the ledger has its settlement. */
async function coversOf({ tx }: ReadContext, days: Days): Promise<OpenDeal[]> {
  const { first } = days;
  const { rows } = await sql<CoverEvent>`
    select deal.id, deal.reference_no, deal.provider_name as counterparty, deal.pair, origin.product, origin.dealer,
      event.traded_at, event.value_date, event.base_minor, event.counter_minor
    from covers as deal ${originOf('cover')} cross join lateral (
      select seq, created_at as traded_at, value_date, base_minor, counter_minor from trades where deal_id = deal.id
      union all
      select j.seq, null, j.value_date, case j.cause_step when 'settled' then 1 else -1 end, 0
      from journals as j where j.cause_id = deal.id and j.cause_kind = 'cover'
    ) as event
    where deal.id in (
      select id from covers where not settled and base_minor <> 0
      union select deal_id from trades where company_id is null and value_date > ${first.day}
      union select deal_id from trades where company_id is null and created_at >= ${first.endsAt}::timestamptz
      union select cause_id from journals where late_for is not null and value_date > ${first.day} and cause_kind = 'cover'
    ) and deal.created_at < ${days.last.endsAt}::timestamptz order by deal.seq, event.seq`.execute(tx);

  const dayOf = ({ tradedAt, valueDate }: CoverEvent) => (tradedAt ? days.of(tradedAt) : valueDate);
  const sum = (events: readonly CoverEvent[], leg: 'baseMinor' | 'counterMinor') =>
    events.reduce((total, event) => total + event[leg], 0n);
  return Object.values(groupBy(rows, ({ id }) => id)).flatMap((events) =>
    days.spans(events.map(dayOf), (day) => {
      const known = events.filter((event) => hasBegun(dayOf(event), day));
      const [trades, settlements] = [
        known.filter((each) => each.tradedAt),
        known.filter((each) => !each.tradedAt),
      ];
      const [last, baseMinor, counterMinor] = [
        trades.at(-1),
        sum(trades, 'baseMinor'),
        sum(trades, 'counterMinor'),
      ];
      if (!last || baseMinor === 0n || sum(settlements, 'baseMinor') > 0n) return undefined;
      const { pair, valueDate } = last;
      const rate = Decimal(amountOf(money(counterOf(pair), -counterMinor)))
        .div(amountOf(money(baseOf(pair), baseMinor)))
        .toFixed(rateDecimals(pair));
      return {
        ...namesOf(last),
        kind: 'cover',
        valueDate,
        rate,
        baseMinor,
        counterMinor,
        error: null,
        option: null,
      };
    }),
  );
}

/** Whatever was open at the end of any of these consecutive days: one client's deals, or all that the house had. */
export async function openDeals(
  context: ReadContext,
  markets: readonly ClosingMarket[],
  companyId?: string,
): Promise<OpenDeal[]> {
  const days = new Days(markets);
  return [
    ...(await conversionsOf(context, days, companyId)),
    ...(await optionsOf(context, days, companyId)),
    ...(companyId ? [] : await coversOf(context, days)),
  ];
}
