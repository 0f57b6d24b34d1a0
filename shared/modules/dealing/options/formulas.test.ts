import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { greeksOf, OPTION_KINDS, priceOf, priceWithWindow } from './formulas';
import { cumulative } from './normal';
import { structure } from './structure';
import { priceStructure } from './valuation';

const between = (min, max) =>
  fc.integer({ min: 0, max: 10_000 }).map((step) => min + ((max - min) * step) / 10_000);
const conditions = fc.record({
  spot: between(0.5, 2),
  domesticRate: between(-0.02, 0.1),
  foreignRate: between(-0.02, 0.1),
  volatility: between(0, 0.4),
  years: between(0, 3),
});
const [level, right, side] = [between(0.5, 2), fc.constantFrom('call', 'put'), fc.constantFrom('up', 'down')];
const check = (property) => fc.assert(property, { seed: 8, numRuns: 300 });
const AT = { spot: 0.65, domesticRate: 0.05, foreignRate: 0.04, volatility: 0.1, years: 0.5 };

test.each([
  [-10, 7.619853024160527e-24],
  [-3, 0.0013498980316300946],
  [-1, 0.15865525393145705],
  [2, 0.9772498680518208],
])('the normal distribution at %d is right to 13 digits', (x, chance) => {
  expect(cumulative(x) / chance).toBeCloseTo(1, 13);
});

test('a call less a put is the forward', () => {
  check(
    fc.property(conditions, level, (at, strike) => {
      const [call, put] = ['call', 'put'].map((each) =>
        priceOf({ kind: 'vanilla', right: each, strike }, at),
      );
      expect(call - put).toBeCloseTo(
        at.spot * Math.exp(-at.foreignRate * at.years) - strike * Math.exp(-at.domesticRate * at.years),
        12,
      );
    }),
  );
});

test('in plus out is the vanilla, over the whole term or in a window', () => {
  check(
    fc.property(conditions, level, level, right, side, (at, strike, barrier, kindOfRight, direction) => {
      const prices = (price) =>
        ['vanilla', `${direction}-in`, `${direction}-out`].map((kind) =>
          price({ kind, right: kindOfRight, strike, barrier }),
        );
      const [plain, knockIn, knockOut] = prices((contract) => priceOf(contract, at));
      expect(Math.min(knockIn, knockOut)).toBeGreaterThanOrEqual(0);
      expect(knockIn + knockOut).toBeCloseTo(plain, 12);
      const [, lateIn, lateOut] = prices((contract) => priceWithWindow(contract, at, 30 / 365));
      expect(lateIn + lateOut).toBeCloseTo(plain, 5);
      expect(lateOut).toBeGreaterThanOrEqual(knockOut - 1e-5);
    }),
  );
});

test('every figure is finite, however little time or volatility is left', () => {
  const little = fc.constantFrom(0, 1e-12, 1e-7, 1e-5, 1e-3, 0.2);
  check(
    fc.property(
      conditions,
      little,
      little,
      level,
      level,
      right,
      fc.constantFrom(...OPTION_KINDS),
      (at, volatility, years, strike, barrier, kindOfRight, kind) => {
        const greeks = greeksOf(
          { kind, right: kindOfRight, strike, barrier, rebate: 0.01 },
          { ...at, volatility, years },
        );
        expect(Object.values(greeks).every(Number.isFinite)).toBe(true);
      },
    ),
  );
});

describe('at the edges', () => {
  const call = { right: 'call', strike: 0.6 };
  const certain = 0.65 * Math.exp(-0.02) - 0.6 * Math.exp(-0.025);

  test.each([
    ['on expiry day it is the payoff', { kind: 'vanilla' }, { years: 0 }, 0.05],
    ['an untouched knock-out pays too', { kind: 'up-out', barrier: 0.7 }, { years: 0 }, 0.05],
    [
      'an untouched knock-in pays its rebate',
      { kind: 'up-in', barrier: 0.7, rebate: 0.01 },
      { years: 0 },
      0.01,
    ],
    ['without volatility it follows the forward', { kind: 'vanilla' }, { volatility: 0 }, certain],
    ['which can miss a barrier', { kind: 'up-out', barrier: 0.66 }, { volatility: 0 }, certain],
    ['or reach it', { kind: 'up-in', barrier: 0.652 }, { volatility: 0 }, certain],
    ['and nearly none is the same', { kind: 'up-in', barrier: 0.652 }, { volatility: 1e-5 }, certain],
    [
      'a rebate is paid when the forward gets there',
      { kind: 'up-out', barrier: 0.652, rebate: 1 },
      { volatility: 0 },
      (0.65 / 0.652) ** 5,
    ],
    ['a crossed knock-out is its rebate', { kind: 'down-out', barrier: 0.66, rebate: 0.01 }, {}, 0.01],
    [
      'a crossed knock-in is the vanilla',
      { kind: 'down-in', barrier: 0.66 },
      {},
      priceOf({ ...call, kind: 'vanilla' }, AT),
    ],
  ])('%s', (_, contract, changes, price) => {
    expect(priceOf({ ...call, ...contract }, { ...AT, ...changes })).toBeCloseTo(price, 10);
  });

  test('gamma, vega and theta agree with their closed forms', () => {
    const { gamma, vega, theta } = greeksOf(
      { kind: 'vanilla', right: 'call', strike: 1 },
      { spot: 1, domesticRate: 0, foreignRate: 0, volatility: 0.2, years: 1 },
    );
    const density = Math.exp(-0.005) / Math.sqrt(2 * Math.PI);
    expect(gamma).toBeCloseTo(density / 0.2, 5);
    expect(vega).toBeCloseTo(density / 100, 6);
    expect(theta).toBeCloseTo((-density * 0.1) / 365, 6);
  });
});

test('a solved structure reprices to zero, within a step of the rate and never against the house', () => {
  const products = fc.constantFrom('collar', 'participatingForward', 'knockInForward', 'knockOutForward');
  fc.assert(
    fc.property(
      products,
      fc.boolean(),
      fc.constantFrom('buy', 'sell'),
      fc.constantFrom('1', '1.5', '2'),
      between(0.08, 0.15),
      (product, sellsBase, fixedSide, leverage, volatility) => {
        const [sellCurrencyCode, buyCurrencyCode] = sellsBase ? ['AUD', 'USD'] : ['USD', 'AUD'];
        const barrier =
          sellsBase === (product === 'knockInForward')
            ? { barrier: '0.71', barrierType: 'up' }
            : { barrier: '0.6', barrierType: 'down' };
        const given = structure.parse({
          product,
          sellCurrencyCode,
          buyCurrencyCode,
          fixedSide,
          leverage,
          amount: '100000',
          firstExpiry: '2030-01-15',
          strike: sellsBase ? '0.63' : '0.675',
          ...barrier,
        });
        const ask = {
          spot: 0.65,
          expiries: [0.25, 0.5, 0.75].map((years) => ({ ...AT, volatility, years })),
          marginPercent: '0.2',
          currency: 'AUD',
        };
        const solved = priceStructure(given, {
          ...ask,
          solveFor: product === 'collar' ? 'obligationStrike' : 'strike',
        });
        const { premium } = priceStructure(solved.terms, ask);
        expect(solved.premium.minor).toBe(0n);
        expect(premium.minor).toBeLessThanOrEqual(1n);
        expect(premium.minor).toBeGreaterThan(-1500n);
      },
    ),
    { seed: 8, numRuns: 60 },
  );
});
