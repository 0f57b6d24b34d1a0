import { momentIn } from '#shared/calendar/zone';
import type { HomeDeal } from '#shared/modules/dealing/conversions/home-side';
import { amountOf, Decimal } from '#shared/money/money';
import { rateDecimals } from '#shared/money/pair';
import type { OptionStatus, OptionStep, Sighting } from '#shared/modules/dealing/options/contract';
import { CUT, pairIn, type Leg, type Struck } from '#shared/modules/dealing/options/structure';
import type { Deal } from '#shared/money/deal';

import { lifecycle, type Tracked } from '#gateway/platform/records/lifecycle';
import { dealAt } from '../../market/pricing/index.js';
import type { Expiry } from './quotation.js';

/** One expiry of an executed structure. */
export interface Option
  extends Tracked<OptionStatus, OptionStep>, Expiry, Pick<HomeDeal, 'pair' | 'marginCurrency'> {
  readonly quotationId: string;
  readonly terms: Struck;
  readonly cutAt: Date;
  /** Null without a barrier. */
  readonly windowOpensAt: Date | null;
  readonly watching: boolean;
  readonly touch: Sighting | null;
  readonly fixing: Sighting | null;
  /** Set once it is known that treasury must give the mid at the cut. */
  readonly missedCut: { readonly before: Sighting | null; readonly after: Sighting | null } | null;
  /** The initial margin that it holds now. */
  readonly marginMinor: bigint;
  readonly costMinor: bigint | null;
  readonly conversionId: string | null;
  readonly endedAt: Date | null;
}

export const LIVE = ['live', 'knockedIn'] as const;

const {
  can,
  advance,
  require: requireStep,
} = lifecycle<Option>({
  booked: { from: ['live'] },
  windowOpened: { from: ['live'] },
  barrierTouched: { from: ['live'] },
  touchDismissed: { from: ['live'] },
  knockedIn: { from: ['live'], to: 'knockedIn' },
  knockedOut: { from: ['live'], to: 'knockedOut' },
  cutMissed: { from: LIVE },
  fixed: { from: LIVE },
  proposed: { from: LIVE },
  exercised: { from: LIVE, to: 'exercised' },
  lapsed: { from: LIVE, to: 'lapsed' },
  closedOut: { from: LIVE, to: 'closedOut' },
  voided: { from: LIVE, to: 'void' },
});
export { advance, requireStep };

export const cutOf = (expiryDate: string) => momentIn(CUT.zone, expiryDate, CUT.time);
export const isLive = (option: Option) => can(option, 'exercised');
export const awaitsTouchDecision = (option: Option) => option.status === 'live' && option.touch !== null;
/** For valuation, a touch counts from when it is seen. */
export const isTouched = (option: Option) => option.status === 'knockedIn' || option.touch !== null;

export function dealOfLeg(terms: Struck, { amount, strike }: Leg): Deal {
  const pair = pairIn(terms);
  return dealAt(
    { ...terms, amount: amountOf(amount) },
    { pair, value: Decimal(strike).toFixed(rateDecimals(pair)) },
  );
}

export const awaitsFixing = (option: Option) =>
  isLive(option) && option.missedCut !== null && option.fixing === null;

/** The note of an exercise, which is the only record of its leg. */
export const exerciseNoteOf = ({ role, strike }: Leg, mid: string) =>
  `The ${role} at ${strike}, with the mid at ${mid}`;

export function exercisedRoleOf({ timeline }: Option): Leg['role'] {
  const note = timeline.find(({ step }) => step === 'exercised')?.note;
  return note?.startsWith('The obligation') ? 'obligation' : 'protection';
}
