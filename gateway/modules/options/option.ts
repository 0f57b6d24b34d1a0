import { momentIn } from '#shared/calendar/zone';
import type { HomeDeal } from '#shared/conversions/home-side';
import { amountOf, Decimal } from '#shared/money/money';
import { rateDecimals } from '#shared/money/pair';
import {
  optionRefusals,
  type OptionAction,
  type OptionStatus,
  type OptionStep,
  type Sighting,
} from '#shared/options/contract';
import { CUT, pairIn, type Leg, type Struck } from '#shared/options/structure';
import type { Deal } from '#shared/pricing/deal';

import { wordsOf } from '#shared/text/words';
import type { User } from '#gateway/platform/actor';
import type { Occasion } from '#gateway/platform/commands/context';
import { lifecycle, type Tracked } from '#gateway/platform/records/lifecycle';
import { dealAt } from '../pricing/index.js';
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
  readonly proposal: { readonly action: OptionAction; readonly byId: string; readonly by: string } | null;
  /** The initial margin that it holds now. */
  readonly marginMinor: bigint;
  readonly costMinor: bigint | null;
  readonly conversionId: string | null;
}

export const LIVE = ['live', 'knockedIn'] as const;

export const {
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
  fixed: { from: LIVE },
  proposed: { from: LIVE },
  exercised: { from: LIVE, to: 'exercised' },
  lapsed: { from: LIVE, to: 'lapsed' },
  closedOut: { from: LIVE, to: 'closedOut' },
  voided: { from: LIVE, to: 'void' },
});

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

/** The option with the action proposed, or undefined when someone else has proposed it and this person confirms. */
export function proposalOf(
  option: Option,
  action: OptionAction,
  occasion: Occasion<User>,
  reason?: string,
): Option | undefined {
  const { proposal } = option;
  const { id: byId, name: by } = occasion.actor;
  if (proposal?.action !== action)
    return {
      ...advance(option, 'proposed', occasion, [wordsOf(action), reason].filter(Boolean).join(': ')),
      proposal: { action, byId, by },
    };
  if (proposal.byId === byId) throw optionRefusals.proposedByYou();
  return undefined;
}
