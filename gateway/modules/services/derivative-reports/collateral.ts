import { groupBy } from 'es-toolkit/array';
import { sql } from 'kysely';
import type { CalendarDate } from '#shared/calendar/date';
import { amountOf, money, type Money } from '#shared/money/money';
import type { ReadContext } from '#gateway/platform/commands/context';
import { collateralPosted } from '../../dealing/hedging/index.js';
import { tenantOf } from '../../parties/tenants/index.js';
import type { Figures, Party } from './store.js';
import type { Closing } from './valuation.js';

interface Held extends Money {
  readonly companyId: string;
  readonly kind: 'margin' | 'collateral';
  /** Null for the balance now. Otherwise this undoes what moved on that day. */
  readonly movedOn: CalendarDate | null;
}

/**
 * Gives the function that says what a client had lodged at the end of a day from `since` on, or what a provider holds.
 * A past balance is today's less what has moved since, so it costs no more as the ledger grows.
 */
export async function collateralSince(context: ReadContext, since: Date) {
  const { tx } = context;
  const { timeZone } = await tenantOf(context);
  const { rows } = await sql<Held>`
    select company_id, held.kind, currency, held.minor, null::date as moved_on
    from balances, lateral (values ('margin', margin), ('collateral', collateral)) as held (kind, minor) where held.minor <> 0
    union all select company_id, kind, currency, -sum(minor)::bigint, (posted_at at time zone ${timeZone})::date
    from postings where posted_at >= ${since} and kind in ('margin', 'collateral') and company_id is not null
    group by 1, 2, 3, 5`.execute(tx);
  const ofClients = groupBy(rows, ({ companyId }) => companyId);
  const posted = await tx.selectFrom(collateralPosted.rows().as('posted')).selectAll().execute();

  return (closing: Closing, { companyId, providerName }: Party): Figures => {
    const { day, currencyCode: currency } = closing.market;
    function worthOf(parts: readonly Money[]): string {
      const sums = Object.entries(groupBy(parts, (part) => part.currency)).map(([each, same]) =>
        closing.worthOf(
          money(
            each,
            same.reduce((sum, { minor }) => sum + minor, 0n),
          ),
        ),
      );
      return amountOf(
        money(
          currency,
          sums.reduce((sum, minor) => sum + minor, 0n),
        ),
      );
    }
    if (companyId === null) {
      const theirs = posted.filter((each) => each.providerName.toLowerCase() === providerName?.toLowerCase());
      return { currency, amount: worthOf(theirs) };
    }
    const held = (ofClients[companyId] ?? []).filter(({ movedOn }) => movedOn === null || movedOn > day);
    const initialMargin = worthOf(held.filter(({ kind }) => kind === 'margin'));
    return { currency, amount: worthOf(held), initialMargin };
  };
}
