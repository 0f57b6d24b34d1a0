import { fundingAccountRefusals } from '#shared/modules/transfers/bank-accounts/contract';
import { proposalStore } from '#gateway/platform/proposals/store';
import { endsProposal, proposesItself, stepsOf } from '#gateway/platform/proposals/watch';
import type { FundingAccount } from './funding-account.js';

export const enteredAccounts = proposalStore(['fundingAccount'], {
  refusals: { made: fundingAccountRefusals.enteredByYou },
});

/** In AUD. Its minor units are text, since JSON has no big integers. */
export const raisedLimits = proposalStore<{ readonly minor: string }>(['earlyRelease'], {
  refusals: { made: fundingAccountRefusals.raisedByYou },
});

export const watchers = [
  proposesItself<FundingAccount>(enteredAccounts, {
    rejectedBy: ['rejected'],
    waitOf: (account) =>
      account.status === 'pending'
        ? {
            madeBy: stepsOf(account, 'applied', 'edited'),
            summary: `Verify the account of ${account.accountName}${account.acceptedTerms ? ', for direct debit' : ''}`,
            figures: { Bank: account.bankName, Account: account.accountNumber },
          }
        : undefined,
  }),
  endsProposal<FundingAccount>(raisedLimits, {
    proposedBy: 'limitProposed',
    mootAfter: ['limitSet', 'edited', 'cancelled', 'rejected'],
  }),
];
