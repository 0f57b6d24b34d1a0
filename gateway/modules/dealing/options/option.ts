import { momentIn } from '#shared/calendar/zone';
import type { HomeDeal } from '#shared/modules/dealing/conversions/home-side';
import { amountOf, Decimal } from '#shared/money/money';
import { rateDecimals } from '#shared/money/pair';
import {
  optionRefusals,
  type OptionAction,
  type OptionStatus,
  type OptionStep,
  type Sighting,
} from '#shared/modules/dealing/options/contract';
import { CUT, pairIn, type Leg, type Struck } from '#shared/modules/dealing/options/structure';
import type { Deal } from '#shared/money/deal';

import { wordsOf } from '#shared/text/words';
import type { User } from '#gateway/platform/actor';
import type { Occasion } from '#gateway/platform/commands/context';
import { lifecycle, type Tracked } from '#gateway/platform/records/lifecycle';
import { dealAt } from '../../market/pricing/index.js';
import type { Expiry } from './quotation.js';

/** An action, with the cost to the client that it had or the mid that was entered for it. */
interface Proposed {
  readonly action: OptionAction;
  readonly cost?: string;
  readonly rate?: string;
}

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
  readonly proposal: (Proposed & { readonly byId: string; readonly by: string }) | null;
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
  cutMissed: { from: LIVE },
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

export const awaitsFixing = (option: Option) =>
  isLive(option) && option.missedCut !== null && option.fixing === null;

/** The option with the action proposed, or undefined when someone else has proposed the same and this person confirms. */
export function proposalOf(
  option: Option,
  proposed: Proposed,
  occasion: Occasion<User>,
  reason?: string,
): Option | undefined {
  const { proposal } = option;
  const { id: byId, name: by } = occasion.actor;
  if (proposal?.action !== proposed.action || proposal.rate !== proposed.rate) {
    const note = [wordsOf(proposed.action), proposed.rate, reason].filter(Boolean).join(': ');
    return { ...advance(option, 'proposed', occasion, note), proposal: { ...proposed, byId, by } };
  }
  if (proposal.byId === byId) throw optionRefusals.proposedByYou();
  return undefined;
}
