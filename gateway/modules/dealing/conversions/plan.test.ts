import fc from 'fast-check';
import { expect, test } from 'vitest';
import { lossOf, marginCurrencyOf } from '#shared/modules/dealing/conversions/home-side';
import { conversionsSettings } from '#shared/modules/dealing/conversions/settings';
import { exchange } from '#shared/money/exchange';
import { amountOf, Decimal, money } from '#shared/money/money';
import { fixedIn } from '#shared/money/deal';
import { riskLevelOf } from './hrr.js';
import { divide, planCancel, planChange, totalMinorOf } from './plan.js';

const SEEDED = { seed: 20_260_616, numRuns: 500 };
const [NEAR, FAR] = ['2026-09-18', '2026-12-18'];

function dealOf(pair, rate, sellCurrency, fixedSide, minor) {
  const buyCurrency = pair.replace(sellCurrency, '');
  const { sell, buy } = exchange(money(fixedSide === 'sell' ? sellCurrency : buyCurrency, minor), fixedSide, {
    pair,
    value: rate,
  });
  const sides = { sellCurrency, buyCurrency, sellMinor: sell.minor, buyMinor: buy.minor };
  const terms = { type: 'forward', startDate: null, settlementDate: NEAR, settlesWhenFunded: false };
  return {
    pair,
    rate,
    costRate: rate,
    fixedSide,
    ...sides,
    ...terms,
    marginCurrency: marginCurrencyOf(sides, 'AUD'),
    marginMinor: minor / 20n,
  };
}

const deals = fc
  .tuple(
    fc.constantFrom(
      ['AUDUSD', '0.65123'],
      ['AUDJPY', '97.123'],
      ['EURAUD', '1.78461'],
      ['USDKWD', '0.30655'],
    ),
    fc.boolean(),
    fc.constantFrom('buy', 'sell'),
    fc.bigInt(10_000n, 10n ** 11n),
  )
  .map(([[pair, rate], sellsBase, fixedSide, minor]) =>
    dealOf(pair, rate, sellsBase ? pair.slice(0, 3) : pair.slice(3), fixedSide, minor),
  );

/** A market with no spread, whose rate for each date is given. */
function pricingOf(deal, rates, changes = {}) {
  const costOn = (_, date) => ({ pair: deal.pair, value: rates[date] ?? rates.spot });
  return {
    today: '2026-06-16',
    spotDate: '2026-06-18',
    costOn,
    marginPercent: '0',
    initialMarginPercent: '5',
    feeMinor: 0n,
    passOnGains: true,
    ...changes,
  };
}

test('2.50 split into 50%, 45% and the rest sums to 2.50', () => {
  const whole = dealOf('AUDUSD', '0.65000', 'AUD', 'sell', 250n);
  const [half, remainder] = divide(whole, '1.25');
  const parts = [half, ...divide(remainder, '1.13')];
  expect(parts.map((part) => [part.sellMinor, part.buyMinor])).toEqual([
    [125n, 81n],
    [113n, 73n],
    [12n, 8n],
  ]);
  expect([whole.sellMinor, whole.buyMinor]).toEqual([250n, 162n]);
});

test('split parts sum to their parent on both sides and in margin, and none is empty', () => {
  fc.assert(
    fc.property(deals, fc.integer({ min: 5, max: 99 }), (whole, percent) => {
      const fixed = fixedIn(whole);
      const amount = amountOf(money(fixed.currency, (fixed.minor * BigInt(percent)) / 100n));
      const [part, rest] = divide(whole, amount);
      expect(amountOf(fixedIn(part))).toBe(amount);
      for (const key of ['sellMinor', 'buyMinor', 'marginMinor'])
        expect(part[key] + rest[key]).toBe(whole[key]);
      expect([part, rest].every((each) => each.sellMinor > 0n && each.buyMinor > 0n)).toBe(true);
    }),
    SEEDED,
  );
});

test('USD 1,000,000 sold at 0.7000 is AUD 238,095.24 worse than a market of 0.6000', () => {
  const deal = dealOf('AUDUSD', '0.70000', 'USD', 'sell', 100_000_000n);
  expect(lossOf(deal, { pair: 'AUDUSD', value: '0.6' })).toEqual(money('AUD', 23_809_524n));
});

test('a cancellation is itemised', () => {
  // USD 65,000 bought for AUD 100,000 now sells for 92,857.14 spot, and for 92,592.59 on its date.
  const deal = dealOf('AUDUSD', '0.65000', 'AUD', 'sell', 10_000_000n);
  const pricing = pricingOf(
    deal,
    { spot: '0.70000', [NEAR]: '0.70200' },
    { marginPercent: '0.1', feeMinor: 2500n },
  );
  expect(planCancel(deal, pricing).charges).toEqual({
    marketMoveMinor: 714_286n,
    forwardPointsMinor: 26_455n,
    marginMinor: 9260n,
    feeMinor: 2500n,
    retainedGainMinor: 0n,
  });
});

test('rolling out and back, or rolling and then cancelling, never profits the client', () => {
  fc.assert(
    fc.property(
      deals,
      fc.integer({ min: -300, max: 300 }),
      fc.constantFrom('0', '0.2'),
      (deal, basisPoints, marginPercent) => {
        const far = Decimal(deal.rate)
          .times(1 + basisPoints / 10_000)
          .toFixed(5);
        const pricing = pricingOf(deal, { spot: deal.rate, [FAR]: far }, { marginPercent });
        const out = planChange(deal, { settlementDate: FAR }, pricing);
        for (const then of [
          planChange(out.parts[0], { settlementDate: NEAR }, pricing),
          planCancel(out.parts[0], pricing),
        ])
          expect(totalMinorOf(out.charges) + totalMinorOf(then.charges)).toBeGreaterThanOrEqual(0n);
      },
    ),
    SEEDED,
  );
});

test.each([
  [1_000_000n, 30, 'low'],
  [1_000_001n, 30, 'medium'],
  [0n, 31, 'medium'],
  [5_000_000n, 91, 'high'],
  [5_000_001n, 1, 'high'],
])('a rolled loss of %i cents over %i days is %s risk', (minor, days, level) => {
  expect(riskLevelOf(conversionsSettings.hrrMatrix.parse(undefined), money('AUD', minor), days)).toBe(level);
});
