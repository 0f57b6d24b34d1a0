// One day of the general ledger, from the standing of the day before and the day's facts. It reads nothing else.
import { baseOf, counterOf } from '#shared/money/pair';
import { isMonetary, isProfit, isWorkedOut, type BookAccount } from '#shared/reports/chart';
import type { JournalKind } from '#shared/reports/general-ledger';
import { isEstimate, type ClosingMarket, type DealKind } from '#shared/reports/valuation';
import { mapInTurns } from '#gateway/platform/turns';
import { isOpenOn, Valuer, type OpenDeal } from '../valuation/index.js';
import { businessOf } from './business.js';
import { afterFlows } from './holdings.js';
import { riskAfter } from './risk.js';
import type { BookDay, Entry, Facts, Holding, Line, Result, Standing } from './shapes.js';
import { added, shared, sumOf } from '../sums.js';

const UNREALISED = {
  conversion: 'unrealisedConversions',
  option: 'unrealisedOptions',
  cover: 'unrealisedCovers',
} as const satisfies Record<DealKind, BookAccount>;

const DIMENSIONS = ['account', 'pair', 'product', 'dealer'] as const;

const linesOf = (lines: readonly Line[]) => added(lines, ['account', 'currency'], ['minor', 'baseMinor']);
const baseSumOf = (lines: readonly { baseMinor: bigint }[]) => sumOf(lines, ({ baseMinor }) => baseMinor);

/** The gain on currency that is held belongs to no deal. */
function heldResult(
  pair: string | null,
  minor: bigint,
  accounts: [traded: BookAccount, own: BookAccount],
): Result {
  return pair === null
    ? { account: accounts[1], pair, product: 'ownFunds', dealer: null, minor }
    : { account: accounts[0], pair: pair || null, product: 'position', dealer: null, minor };
}

/** Own funds are worth what is left of each currency's balances, so that nothing is lost to rounding. */
function unrealisedOn(valuer: Valuer, holdings: readonly Holding[], balances: readonly Line[]): Result[] {
  const traded = shared(
    holdings.filter(({ pair }) => pair !== null),
    ({ currency }) => currency,
    (holding) => valuer.worthOf(holding),
  );
  const foreign = balances.filter(
    ({ account, currency }) => isMonetary(account) && currency !== valuer.market.currencyCode,
  );
  const ownCost = sumOf(holdings, ({ pair, costMinor }) => (pair === null ? costMinor : 0n));
  return [
    ...traded.map(({ pair, baseMinor, costMinor }) => ({ pair, minor: baseMinor - costMinor })),
    { pair: null, minor: -baseSumOf(foreign) - baseSumOf(traded) - ownCost },
  ].map(({ pair, minor }) => heldResult(pair, minor, ['unrealisedPosition', 'unrealisedOwnFunds']));
}

/** Deals that differ only in their amounts and dates, and are on the same side, as one. A book has thousands of each. */
async function valuedDeals(valuer: Valuer, all: readonly OpenDeal[]) {
  const netted = new Map<string, OpenDeal & { account: BookAccount; minor: bigint }>();
  await mapInTurns(all, (deal) => {
    if (!isOpenOn(valuer.market.day, deal)) return;
    const [{ kind, pair, product, dealer, error }, minor] = [deal, valuer.valueOf(deal) ?? 0n];
    const key = [
      kind,
      pair,
      product,
      minor > 0n,
      !deal.option,
      error?.currency,
      dealer === null,
      dealer,
    ].join();
    const sum = netted.get(key);
    if (!sum) return void netted.set(key, { ...deal, account: UNREALISED[kind], minor });
    sum.minor += minor;
    sum.baseMinor += deal.baseMinor;
    sum.counterMinor += deal.counterMinor;
    if (sum.error && error) sum.error = { ...error, minor: sum.error.minor + error.minor };
  });
  return [...netted.values()];
}

export async function nextDay(
  before: Standing | undefined,
  market: ClosingMarket,
  facts: Omit<Facts, 'markets'>,
) {
  const { day, currencyCode: base } = market;
  const valuer = new Valuer(market);
  const inBase = (account: BookAccount, minor: bigint): Line => ({
    account,
    currency: base,
    minor,
    baseMinor: minor,
  });
  /** The position takes the other side, and so holds whatever has been gained and not yet taken to profit. */
  const balanced = (lines: readonly Line[]) => {
    const others = lines.filter(({ account }) => account !== 'position');
    return linesOf([...others, inBase('position', -baseSumOf(others))]);
  };
  const posted = (entries: readonly Entry[], sign: bigint) =>
    linesOf(
      entries.flatMap(({ debit, credit, minor }) => [
        inBase(debit, -sign * minor),
        inBase(credit, sign * minor),
      ]),
    );

  const postings = facts.movements.filter((each) => each.day === day);
  const { movements, waiting } = businessOf(before, postings, valuer);
  const [reversal, business] = [posted(before?.revaluation ?? [], -1n), balanced(movements)];
  const carried = linesOf([...(before?.balances ?? []), ...reversal, ...business]);
  const retranslation = balanced(
    carried
      .filter(({ account }) => isMonetary(account))
      .map((line) => ({ ...line, minor: 0n, baseMinor: valuer.worthOf(line) - line.baseMinor })),
  );

  const { holdings, gains } = afterFlows(
    before?.holdings ?? [],
    movements
      .filter(({ account, currency }) => !isMonetary(account) && currency !== base)
      .map(({ account, pair, currency, minor, baseMinor }) => ({
        pair: account === 'position' ? (pair ?? '') : null,
        currency,
        minor,
        costMinor: baseMinor,
      })),
    (amount) => valuer.worthOf(amount),
  );
  const realised = [
    ...movements
      .filter(({ account }) => account === 'position')
      .map((each): Result => ({ ...each, account: 'tradingProfit', minor: each.baseMinor })),
    ...gains.map(({ pair, minor }) => heldResult(pair, minor, ['tradingProfit', 'currencyGains'])),
  ];

  const deals = await valuedDeals(valuer, facts.deals);
  const held = unrealisedOn(valuer, holdings, linesOf([...carried, ...retranslation]));
  const revaluation = added(
    [
      ...deals.map(({ account, minor }): Entry => ({
        debit: minor > 0n ? 'dealAssets' : 'dealLiabilities',
        credit: account,
        minor,
      })),
      ...held.map(({ account, minor }): Entry => ({ debit: 'position', credit: account, minor })),
    ],
    ['debit', 'credit'],
    ['minor'],
  );
  const unrealised = added<Result, (typeof DIMENSIONS)[number], 'minor'>([...deals, ...held], DIMENSIONS, [
    'minor',
  ]);

  const journals: Record<JournalKind, Line[]> = {
    reversal,
    business,
    retranslation,
    realised: balanced(realised.map(({ account, minor }) => inBase(account, minor))),
    revaluation: posted(revaluation, 1n),
  };
  const balances = linesOf([...carried, ...retranslation, ...journals.realised, ...journals.revaluation]);
  const results: Result[] = [
    ...movements
      .filter(({ account }) => isProfit(account))
      .map((each) => ({ ...each, minor: each.baseMinor })),
    ...realised,
    ...unrealised,
    ...(before?.unrealised ?? []).map((each) => ({ ...each, minor: -each.minor })),
  ];
  const currencies = new Set([
    ...[...movements, ...waiting, ...balances.filter(({ account }) => isMonetary(account)), ...holdings].map(
      ({ currency }) => currency,
    ),
    ...deals.flatMap(({ pair }) => [baseOf(pair), counterOf(pair)]),
  ]);
  const rates = [...currencies].flatMap((currency) => market.rates[currency] ?? []);
  const worthOf = (some: readonly Line[]) => sumOf(some, (line) => valuer.worthOf(line));
  const capital = balances.filter(({ account }) => account === 'capital');

  const book: BookDay = {
    day,
    journals: (Object.keys(journals) as JournalKind[])
      .map((kind) => ({ kind, lines: journals[kind] }))
      .filter(({ lines }) => lines.length > 0),
    results: added(results, DIMENSIONS, ['minor']),
    isEstimated: rates.some(({ evidence }) => isEstimate(evidence)),
    unpriced: [...currencies].filter((currency) => !valuer.hasRate(currency)).sort(),
  };
  const standing: Standing = {
    day,
    endsAt: market.endsAt,
    balances,
    holdings,
    waiting,
    revaluation,
    unrealised,
    risk: await riskAfter(before?.risk, { valuer, trades: facts.trades, movements, deals }),
    ledgerProfitMinor: worthOf(balances.filter(({ account }) => isProfit(account) && !isWorkedOut(account))),
    capitalGainMinor: worthOf(capital) - baseSumOf(capital),
  };
  return { book, standing };
}
