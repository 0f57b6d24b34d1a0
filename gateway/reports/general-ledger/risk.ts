// What Risk and hedging showed at a day's end, and each way in which the books differ from it.
import { amountOf, money, type Money } from '#shared/money/money';
import { baseOf, counterOf } from '#shared/money/pair';
import { negated } from '#shared/money/sums';
import { spotLegsOf } from '#streams/risk/holdings';
import { mapInTurns } from '#gateway/platform/turns';
import { forwardFactorOf } from '../../modules/dealing/hedging/index.js';
import type { OpenDeal, Valuer } from '../valuation/index.js';
import type { Facts, Movement, Standing, TradeSums } from './shapes.js';
import { added, sumOf } from '../sums.js';

type Legs = Pick<TradeSums, 'pair' | 'baseMinor' | 'counterMinor'>;

const SUMS = ['baseMinor', 'counterMinor', 'baseSpreadMinor', 'counterSpreadMinor'] as const;
const MARGINS = ['spreadRevenue', 'optionRevenue'];

const legsOf = ({ pair, baseMinor, counterMinor }: Legs) => [
  money(baseOf(pair), baseMinor),
  money(counterOf(pair), counterMinor),
];
const spreadsOf = ({ pair, baseSpreadMinor, counterSpreadMinor }: Omit<TradeSums, 'source'>) =>
  legsOf({ pair, baseMinor: baseSpreadMinor, counterMinor: counterSpreadMinor });

/** As the screen sums it: by pair and date still to come, at the forward rate, with no discounting. */
async function riskTotalOf(
  valuer: Valuer,
  trades: readonly TradeSums[],
  recorded: Facts['trades'],
): Promise<bigint> {
  const { pricer } = valuer;
  const toCome = recorded.filter(({ valueDate }) => valueDate >= pricer.tradeDate);
  const taken = toCome.map((row) => ({ ...row, ...Object.fromEntries(SUMS.map((sum) => [sum, -row[sum]])) }));
  const rows = [
    ...added([...trades, ...taken], ['pair'], SUMS).map((row) => ({ ...row, valueDate: null })),
    ...added(toCome, ['pair', 'valueDate'], SUMS),
  ];
  const amounts = await mapInTurns(rows, (row) => [
    ...spotLegsOf({
      currencyPair: row.pair,
      baseAmount: amountOf(money(baseOf(row.pair), row.baseMinor)),
      counterAmount: amountOf(money(counterOf(row.pair), row.counterMinor)),
      forwardFactor: forwardFactorOf(pricer, row.pair, row.valueDate),
    }),
    ...spreadsOf(row),
  ]);
  return sumOf(await mapInTurns(amounts.flat(), (amount) => valuer.worthOf(amount)), (minor) => minor);
}

interface Day {
  readonly valuer: Valuer;
  readonly trades: Facts['trades'];
  readonly movements: readonly (Omit<Movement, 'day'> & { baseMinor: bigint })[];
  readonly deals: readonly (OpenDeal & { minor: bigint })[];
}

export async function riskAfter(before: Standing['risk'] | undefined, day: Day): Promise<Standing['risk']> {
  const { valuer, movements, deals } = day;
  const today = valuer.market.day;
  const recorded = day.trades.filter((row) => row.day === null || row.day <= today);
  const trades = added(
    [...(before?.trades ?? []), ...recorded.filter((row) => row.day === today)],
    ['source', 'pair'],
    SUMS,
  );
  const dealt = movements.flatMap(({ source, account, currency, minor, baseMinor }) => {
    const isMargin = MARGINS.includes(account);
    if (source === null || (!isMargin && account !== 'position')) return [];
    const [positionMinor, marginMinor, earnedMinor] = isMargin ? [0n, minor, baseMinor] : [minor, 0n, 0n];
    return { source, currency, positionMinor, marginMinor, earnedMinor };
  });
  const posted = added(
    [...(before?.posted ?? []), ...dealt],
    ['source', 'currency'],
    ['positionMinor', 'marginMinor'],
  );
  const earnedMinor = (before?.earnedMinor ?? 0n) + sumOf(dealt, (each) => each.earnedMinor);

  const worth = (amounts: readonly Money[]) =>
    sumOf(added(amounts, ['currency'], ['minor']), (amount) => valuer.worthOf(amount));
  const [options, others] = [deals.filter(({ option }) => option), deals.filter(({ option }) => !option)];
  const errors = others.flatMap(({ error }) => error ?? []);
  const tradedBy = (some: readonly TradeSums[]) => some.flatMap((row) => [...legsOf(row), ...spreadsOf(row)]);
  /** Every trade is either posted or open, so this comes to nothing. */
  const untraded = (source: TradeSums['source']) => [
    ...posted.flatMap((row) =>
      row.source === source ? money(row.currency, row.positionMinor + row.marginMinor) : [],
    ),
    ...others.filter(({ kind }) => (kind === 'cover') === (source === 'cover')).flatMap(legsOf),
    ...(source === 'client' ? errors : []).map(negated),
    ...tradedBy(trades.filter((row) => row.source === source)).map(negated),
  ];
  const risk = await riskTotalOf(valuer, trades, recorded);
  const points = risk - worth(tradedBy(trades));

  const terms = {
    risk: risk + sumOf(options, ({ minor }) => minor),
    discounting: sumOf(others, ({ minor }) => minor) - worth(others.flatMap(legsOf)) - points,
    margins: earnedMinor - worth(posted.map(({ currency, marginMinor }) => money(currency, marginMinor))),
    errors: worth(errors),
    lateCovers: worth(untraded('cover')),
    unexplained: worth(untraded('client')),
  };
  return { trades, posted, earnedMinor, terms };
}
