// What each product is made of, and what it does at an expiry.
import { z } from 'zod';
import { checkRateDecimals, date, rate } from '../../../contract/fields.js';
import { rule } from '../../../contract/validation.js';
import { sideOf } from '../../../money/exchange.js';
import { Decimal, parseMoney, roundMoney, type Money } from '../../../money/money.js';
import { hasTwoCurrencies, pairOf } from '../../../money/pair.js';
import { checkDeal, dealFields, fixedCurrencyOf } from '../../market/pricing/contract.js';
import type { Contract } from './formulas.js';
import { structureRefusals } from './refusals.js';

export const PRODUCTS = [
  'vanilla',
  'collar',
  'participatingForward',
  'knockInForward',
  'knockOutForward',
] as const;
export type Product = (typeof PRODUCTS)[number];
export const REPEAT_TYPES = ['none', 'weekly', 'fortnightly', 'monthly', 'quarterly'] as const;
export const WINDOW_TYPES = ['wholeTerm', 'lastMonth', 'lastWeek'] as const;
export const WINDOW_DAYS = { wholeTerm: Infinity, lastMonth: 30, lastWeek: 7 };
export const CUT = { zone: 'Asia/Tokyo', time: '15:00' };

const EXPIRIES = rule('Enter from 1 to 36 expiries', '到期次数须为 1 至 36');
export const totalExpiries = z.int(EXPIRIES).min(1, EXPIRIES).max(36, EXPIRIES);

export const levelFields = {
  strike: rate.nullish().meta({ description: 'The protected rate. A request may leave it to treasury' }),
  obligationStrike: rate
    .nullish()
    .meta({ description: "A collar's best rate, at which the client must deal" }),
  barrier: rate.nullish(),
};

/** `amount` is the protected notional of each expiry. */
const structureFields = {
  product: z.enum(PRODUCTS),
  ...dealFields,
  ...levelFields,
  leverage: z
    .string()
    .regex(/^([12](\.\d\d?)?|3(\.00?)?)$/, rule('Enter a leverage from 1 to 3', '杠杆须为 1 至 3'))
    .default('1'),
  participationPercent: z
    .string()
    .regex(/^[1-9]\d?$/, rule('Enter a whole percentage from 1 to 99', '请输入 1 至 99 的整数'))
    .default('50'),
  barrierType: z.enum(['down', 'up']).nullish(),
  windowType: z.enum(WINDOW_TYPES).default('wholeTerm'),
  firstExpiry: date,
  repeatType: z.enum(REPEAT_TYPES).default('none'),
  totalExpiries: totalExpiries.default(1),
};
export const structure = z.object(structureFields);
export type Structure = z.output<typeof structure>;
export type Struck = Structure & { readonly strike: string };

export const pairIn = (terms: Pick<Structure, 'sellCurrencyCode' | 'buyCurrencyCode'>) =>
  pairOf(terms.sellCurrencyCode, terms.buyCurrencyCode);
export const hasBarrier = ({ product }: Pick<Structure, 'product'>) => product.startsWith('knock');
/** 1 if a higher rate is better for the client, and otherwise -1. */
export const favourOf = (terms: Structure) =>
  sideOf(pairIn(terms), terms.sellCurrencyCode) === 'sell' ? 1 : -1;

export function checkStructure(terms: Structure, context: z.RefinementCtx): void {
  checkDeal(terms, context);
  if (!hasTwoCurrencies(pairIn(terms))) return;
  for (const field of ['strike', 'obligationStrike', 'barrier'] as const) {
    const level = terms[field];
    if (level) checkRateDecimals(context, field, level, pairIn(terms));
  }
}

/** Without the fields that its product does not use, and refused if those that it has contradict each other. */
export function soundStructure<Terms extends Structure>(given: Terms): Terms {
  const terms: Terms = {
    ...given,
    obligationStrike: given.product === 'collar' ? given.obligationStrike : null,
    ...(hasBarrier(given) ? {} : { barrier: null, barrierType: null }),
  };
  const { product, strike, obligationStrike, barrier, barrierType } = terms;
  if (product === 'vanilla' && Number(terms.leverage) !== 1) throw structureRefusals.nothingToLeverage();
  if (hasBarrier(terms) && !(barrier && barrierType)) throw structureRefusals.barrierNeeded();
  if (strike && barrier && barrierType === 'down' && Decimal(barrier).gte(strike))
    throw structureRefusals.downsideBarrierNotBelow();
  if (strike && barrier && barrierType === 'up' && Decimal(barrier).lte(strike))
    throw structureRefusals.upsideBarrierNotAbove();
  if (strike && obligationStrike && Decimal(obligationStrike).cmp(strike) !== favourOf(terms))
    throw structureRefusals.bestRateNeeded();
  return terms;
}

/** The client holds the protection, and has sold the obligation. Either makes it deal `amount` at the strike. */
export interface Leg {
  readonly role: 'protection' | 'obligation';
  readonly amount: Money;
  readonly strike: string;
  readonly contract: Contract;
}

export const protectedIn = (terms: Structure): Money => parseMoney(terms.amount, fixedCurrencyOf(terms));

export function obligedIn(terms: Structure): Money {
  const percent = {
    vanilla: 0,
    participatingForward: 100 - Number(terms.participationPercent),
    collar: 100,
    knockInForward: 100,
    knockOutForward: 100,
  }[terms.product];
  return roundMoney(
    Decimal(terms.amount).times(terms.leverage).times(percent).div(100),
    fixedCurrencyOf(terms),
    'down',
  );
}

/** The legs that stand, before or after the barrier is touched. */
export function legsOf(terms: Struck, touched: boolean): Leg[] {
  const { product, barrier, barrierType } = terms;
  if (touched && product === 'knockOutForward') return [];
  const leg = (role: Leg['role'], amount: Money, strike: string, knock: 'in' | 'out' | false): Leg => ({
    role,
    amount,
    strike,
    contract: {
      kind: knock && barrierType && !touched ? `${barrierType}-${knock}` : 'vanilla',
      right: (role === 'protection') === (favourOf(terms) === 1) ? 'put' : 'call',
      strike: Number(strike),
      barrier: barrier ? Number(barrier) : undefined,
    },
  });
  const out = product === 'knockOutForward' && 'out';
  return [
    leg('protection', protectedIn(terms), terms.strike, out),
    leg(
      'obligation',
      obligedIn(terms),
      terms.obligationStrike ?? terms.strike,
      product === 'knockInForward' ? 'in' : out,
    ),
  ].filter(({ amount }) => amount.minor > 0n);
}

/** The one leg, if any, that is in the money at this rate. Exactly at its strike, it is not. */
export function legExercisedAt(terms: Struck, touched: boolean, fixing: string): Leg | undefined {
  return legsOf(terms, touched).find(
    ({ contract, strike }) =>
      !contract.kind.endsWith('in') && Decimal(fixing).cmp(strike) === (contract.right === 'call' ? 1 : -1),
  );
}
