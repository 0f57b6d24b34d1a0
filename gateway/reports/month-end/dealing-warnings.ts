// Where the month's deals or rates are in doubt. What is decided of them now counts from now, so none is a block.
import { sql } from 'kysely';
import { baseOf, counterOf } from '#shared/money/pair';
import type { Finding } from '#shared/reports/month-end';
import type { Period } from '#shared/reports/period';
import { EVIDENCE, isEstimate } from '#shared/reports/valuation';
import type { ReadContext } from '#gateway/platform/commands/context';
import { tenantOf } from '../../modules/parties/tenants/index.js';
import type { Books } from '../general-ledger/index.js';
import { boundsOf } from '../sql.js';
import { closingMarketOn, openDeals } from '../valuation/index.js';

const UNDECIDED = {
  correction: ['conversion', 'A correction of {} waits for a second person.'],
  cover: ['cover', 'The cover {}, or a change to it, waits for a second person.'],
  option: ['option', 'The option {} passed its cut, and is neither exercised nor lapsed.'],
} as const;

export async function undecidedDeals(context: ReadContext, period: Period): Promise<Finding[]> {
  const [, end] = boundsOf(period, (await tenantOf(context)).timeZone);
  const waiting = (kind: string) => sql`
    id in (select subject_id from proposals where status = 'pending' and kind = ${sql.lit(kind)}) and created_at < ${end}`;
  const { rows } = await sql<{ kind: keyof typeof UNDECIDED; id: string; referenceNo: string }>`
    select 'correction' as kind, id, reference_no from conversions where ${waiting('correction')}
    union all select 'cover', id, reference_no from covers where ${waiting('cover')}
    union all select 'option', id, reference_no from options where status in ('live', 'knockedIn') and cut_at < ${end}
    order by 1, 3`.execute(context.tx);
  return rows.map(({ kind, id, referenceNo }) => {
    const [to, text] = UNDECIDED[kind];
    return { kind, text: text.replace('{}', referenceNo), link: { to, id } };
  });
}

/** Of the last day, whose rates value the balance sheet. The pack gives the evidence for every day's. */
export async function estimatedRates(context: ReadContext, { to, closing }: Books): Promise<Finding[]> {
  const market = await closingMarketOn(context, to);
  const deals = await openDeals(context, [market]);
  const used = new Set([
    ...(closing?.balances ?? []).map(({ currency }) => currency),
    ...deals.flatMap(({ pair }) => [baseOf(pair), counterOf(pair)]),
  ]);
  return Object.entries(EVIDENCE).flatMap(([source, name]): Finding[] => {
    const currencies = Object.entries(market.rates)
      .filter(([currency, { evidence }]) => used.has(currency) && evidence === source && isEstimate(evidence))
      .map(([currency]) => currency);
    if (currencies.length === 0) return [];
    const text = `The closing rate of ${currencies.sort().join(', ')} on ${to} is not the last price of the day: ${name.toLowerCase()}.`;
    return [{ kind: 'estimatedRate', text, link: { to: 'closingMarket', query: { day: to } } }];
  });
}
