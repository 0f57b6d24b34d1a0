import { defineRefusals } from '../../../contract/refusal.js';

/** Only staff meet these, so they are in English alone. */
const refusal = (text: string, field?: string) => ({ status: 422, text: [text, text], field }) as const;

export const structureRefusals = defineRefusals({
  downsideBarrierNotBelow: refusal('A downside barrier must be below the strike.', 'barrier'),
  upsideBarrierNotAbove: refusal('An upside barrier must be above the strike.', 'barrier'),
  barrierNeeded: refusal('This product needs a barrier, and whether it is up or down.', 'barrier'),
  barrierAlreadyCrossed: refusal('The market, at {{rate}}, is already through the barrier.', 'barrier'),
  tooFewExpiries: refusal('A repeating structure needs at least 2 expiries.', 'totalExpiries'),
  repeatNeeded: refusal('Say how often the expiries repeat.', 'repeatType'),
  expiryInPast: refusal('The first expiry must have its cut, 15:00 in Tokyo, still ahead.', 'firstExpiry'),
  strikeNeeded: refusal('Give the strike, or solve for it.', 'strike'),
  bestRateNeeded: refusal(
    "A collar's best rate must be better for the client than its strike.",
    'obligationStrike',
  ),
  nothingToLeverage: refusal('A vanilla option has no obligation to leverage.', 'leverage'),
  noZeroCost: refusal('No rate makes this structure zero-cost.', 'solveFor'),
  noVolatility: refusal('{{pair}} has no row in the volatility table.'),
  premiumBelowZero: refusal(
    'These terms would pay the client {{amount}}. Improve them, or solve for zero cost.',
    'strike',
  ),
});

export const optionRefusals = defineRefusals({
  quotationNotYours: refusal('Take this request before you quote it.'),
  quotationExpired: refusal('The quote has expired. Ask for a new price.'),
  confirmationNeeded: refusal("Execution failed. Upload the client's confirmation, and try again."),
  prospectCannotExecute: refusal('A prospect can be priced, but only an active client can deal.'),
  quotedByYou: refusal('Someone else must execute a price that you quoted.'),
  expiredNeedsTreasury: refusal(
    "{{reference}} has expired, and needs treasury's help to exercise or lapse it.",
  ),
  notExpiryDay: refusal('This can be done only from the expiry date, {{date}}.'),
  outOfTheMoney: refusal('At {{rate}}, nothing is in the money.'),
  touchUndecided: refusal('Confirm or dismiss the barrier event first.'),
  barrierNotLive: refusal('It has no such barrier in its window.'),
  optionVoidFailed: refusal('The option cannot be voided, because {{reference}} has already ended.'),
  proposedByYou: refusal('You asked for this, so someone else must confirm it.'),
  fixingNeeded: refusal(
    'The cut has passed, so it is decided by the mid at the cut, which it does not have yet.',
  ),
  fixingOffMarket: refusal('That is more than 10% from {{rate}}, the nearest mid on record.', 'rate'),
  optionCostMoved: {
    ...refusal(
      'The cost to the client is now {{amount}}, which is not what you were shown. Review it and try again.',
    ),
    status: 409,
  },
  closeOutCostMoved: refusal(
    'Closing out now costs {{amount}}, which is more than you agreed to.',
    'maxCost',
  ),
});
