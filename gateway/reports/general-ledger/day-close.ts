// Closing days posts each one's revaluation and realised profit to the ledger.
import { sql } from 'kysely';
import { addDays, type CalendarDate } from '#shared/calendar/date';
import { money } from '#shared/money/money';
import { bookRefusals } from '#shared/reports/books';
import { BOOK_ACCOUNTS, isPostedAtClose } from '#shared/reports/chart';
import type { Period } from '#shared/reports/period';
import type { User } from '#gateway/platform/actor';
import { toJson } from '#gateway/platform/commands/audit';
import type { CommandContext, ReadContext } from '#gateway/platform/commands/context';
import {
  closeDays,
  house,
  houseBalances,
  lastClosedDay,
  post,
  transfer,
  type HouseKind,
} from '../../modules/money/ledger/index.js';
import { tenantOf } from '../../modules/parties/tenants/index.js';
import { verifyForClosing } from '../verify-ledger.js';
import { keepDays, keptStandings } from './book-days.js';
import type { Entry, Standing } from './shapes.js';
import { added } from '../sums.js';

const EVER = '1970-01-01';
const ONLY_CLOSINGS_POST: string[] = [
  'dealAssets',
  'dealLiabilities',
  ...BOOK_ACCOUNTS.filter(isPostedAtClose),
];

const net = (entries: readonly Entry[]) => added(entries, ['debit', 'credit'], ['minor']);
const opposite = (entries: readonly Entry[]) => entries.map((entry) => ({ ...entry, minor: -entry.minor }));
const isRealised = ({ credit }: Entry) => credit === 'tradingProfit';
const revaluationIn = (entries: readonly Entry[]) => entries.filter((entry) => !isRealised(entry));

/** What closings have posted, by day. Each entry credits an account of profit, if need be by a negative amount. */
export async function postedAtClose({ tx }: ReadContext, { from, to }: Period) {
  const { rows } = await sql<Entry & { day: CalendarDate }>`
    select j.value_date as day, side.debit, side.credit, sum(side.minor)::bigint as minor
    from journals as j join transfers as t on t.journal_id = j.id
    cross join lateral (values (t.debit_kind, t.credit_kind, t.minor), (t.credit_kind, t.debit_kind, -t.minor)) as side (debit, credit, minor)
    where j.cause_kind = 'dayEnd' and j.value_date between ${from} and ${to} and side.credit not in ('position', 'dealAssets', 'dealLiabilities')
    group by 1, 2, 3`.execute(tx);
  return rows;
}

function targetOf({ balances, revaluation }: Standing): Entry[] {
  const realised = balances.find(({ account }) => account === 'tradingProfit')?.minor ?? 0n;
  return net([...revaluation, { debit: 'position', credit: 'tradingProfit', minor: realised }]).filter(
    ({ credit }) => isPostedAtClose(credit),
  );
}

/** What closings should have posted up to this day, if the ledger's balances show that they have. */
async function postedUpTo(context: ReadContext, day: CalendarDate): Promise<Entry[] | undefined> {
  const [standing] = await keptStandings(context, { from: day, to: day });
  if (!standing) return undefined;
  const [target, { baseCurrency: currency }] = [targetOf(standing), await tenantOf(context)];
  const excess = [
    ...(await houseBalances(context, day)),
    ...target.flatMap(({ debit, credit, minor }) => [
      { kind: debit, currency, minor },
      { kind: credit, currency, minor: -minor },
    ]),
  ].filter(({ kind }) => ONLY_CLOSINGS_POST.includes(kind));
  return added(excess, ['kind', 'currency'], ['minor']).length === 0 ? target : undefined;
}

/** It starts from what the ledger holds, so days that were reopened, or closed before they were revalued, come right. */
async function postDayEnds(context: CommandContext, closingId: string, { from, to }: Period): Promise<void> {
  const { baseCurrency } = await tenantOf(context);
  const opening = await postedUpTo(context, addDays(from, -1));
  const earlier = await postedAtClose(context, { from: opening ? from : EVER, to });
  let [stands, last] = [opening ?? [], ''];
  for (const standing of await keptStandings(context, { from, to })) {
    const { day } = standing;
    const held = net([...stands, ...earlier.filter((entry) => entry.day > last && entry.day <= day)]);
    [stands, last] = [targetOf(standing), day];
    const [was, is] = [revaluationIn(held), revaluationIn(stands)];
    const isSame = toJson(was) === toJson(is);
    const journals = [
      ['reversed', isSame ? [] : opposite(was)],
      ['realised', net([...stands, ...opposite(held)]).filter(isRealised)],
      ['revalued', isSame ? [] : is],
    ] as const;
    for (const [step, entries] of journals) {
      const transfers = entries.map(({ debit, credit, minor }) =>
        transfer(house(debit as HouseKind), house(credit as HouseKind), money(baseCurrency, minor)),
      );
      await post(context, { kind: 'dayEnd', id: closingId, step, turn: day }, transfers, day);
    }
  }
}

/** Closes every open day up to this one, if the ledger verifies. */
export function closeBooks(context: CommandContext<User>, day: CalendarDate) {
  return closeDays(context, day, async (closingId) => {
    const [problem] = await verifyForClosing(context);
    if (problem) throw bookRefusals.ledgerUnsound({ problem });
    await keepDays(context, day);
    const closed = await lastClosedDay(context);
    await postDayEnds(context, closingId, { from: closed ? addDays(closed, 1) : EVER, to: day });
  });
}
