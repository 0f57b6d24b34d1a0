import { optionRefusals, type OptionAction } from '#shared/modules/dealing/options/contract';
import { obligedIn, protectedIn } from '#shared/modules/dealing/options/structure';
import { parseMoney } from '#shared/money/money';
import { proposalStore } from '#gateway/platform/proposals/store';
import { endsProposal, proposesItself, stepsOf } from '#gateway/platform/proposals/watch';
import type { Option } from './option.js';
import { PROSPECT, type Quotation } from './quotation.js';

/** Whoever priced it does not execute it. */
export const quotedPrices = proposalStore(['optionQuote'], {
  refusals: { made: optionRefusals.quotedByYou },
});

export const watchQuotation = proposesItself<Quotation>(quotedPrices, {
  rejectedBy: ['rejected'],
  waitOf(quotation) {
    const { status, companyId, quote, terms } = quotation;
    if (status !== 'quoted' || companyId === PROSPECT || !quote) return undefined;
    return {
      madeBy: stepsOf(quotation, 'quoted').slice(-1),
      summary: 'Execute the quote, once the client has confirmed it',
      figures: {
        Expiries: quotation.expiries.length,
        'Each protects': protectedIn(terms),
        'Each may oblige': obligedIn(terms),
        Premium: parseMoney(quote.premium, quote.currencyCode),
      },
    };
  },
});

/** An action, with the cost to the client that it had or the mid that was entered for it. */
export interface Proposed {
  readonly action: OptionAction;
  readonly cost?: string;
  readonly rate?: string;
}

export const proposedActions = proposalStore<Proposed>(['optionAction'], {
  refusals: { made: optionRefusals.proposedByYou },
});

export const watchOption = endsProposal<Option>(proposedActions, {
  proposedBy: 'proposed',
  mootAfter: [
    'barrierTouched',
    'touchDismissed',
    'knockedIn',
    'knockedOut',
    'exercised',
    'lapsed',
    'closedOut',
    'voided',
  ],
});
