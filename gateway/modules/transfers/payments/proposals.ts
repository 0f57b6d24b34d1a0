import {
  paymentRefusals,
  type CorrectionKind,
  type PaymentStep,
} from '#shared/modules/transfers/payments/contract';
import { barring } from '#gateway/platform/proposals/proposal';
import { proposalStore } from '#gateway/platform/proposals/store';
import { endsProposal, proposesItself, stepsOf } from '#gateway/platform/proposals/watch';
import { openersOf } from '../../parties/clients/index.js';
import { authorisersOf, can, type Payment } from './payment.js';

/** Each authorisation that a payment needs is a proposal of its own, in turn. */
export const authorisations = proposalStore(['payment'], {
  refusals: {
    made: paymentRefusals.creatorCannotAuthorise,
    approved: paymentRefusals.alreadyAuthorised,
    admitted: paymentRefusals.openerCannotAuthorise,
  },
});

export interface Correction {
  readonly outcome: CorrectionKind;
  readonly amount: string | null;
  readonly reason: string;
}

export const corrections = proposalStore<Correction>(['paymentOutcome'], {
  refusals: { made: paymentRefusals.secondPersonDecides },
});

function originOf(payment: Payment) {
  const lastOf = (step: PaymentStep) => stepsOf(payment, step).slice(-1);
  const changes = [...lastOf('amended'), ...lastOf('amendRequested'), ...lastOf('retried')];
  return [
    ...stepsOf(payment, 'approved'),
    ...payment.timeline.filter((entry) => entry.step === 'created' || changes.includes(entry)),
  ];
}

export const watchers = [
  proposesItself<Payment>(authorisations, {
    rejectedBy: ['stopped'],
    waitOf(payment) {
      const [authorisers, needed] = [authorisersOf(payment), payment.authorisersNeeded];
      if (!can(payment, 'authorised') || authorisers.length >= needed) return undefined;
      return {
        madeBy: originOf(payment),
        barred: barring(authorisers, 'approved'),
        summary: `Pay ${payment.payee.name}`,
        figures: {
          Amount: payment,
          Authorisation: needed > 1 ? `${authorisers.length + 1} of ${needed}` : null,
        },
      };
    },
    // Whoever gave the client its first user alone may be the payer, so somebody else must authorise too.
    async alsoBarred({ tx }, { companyId, authorisersNeeded }) {
      const { openers } = await tx.selectNoFrom(openersOf(companyId).as('openers')).executeTakeFirstOrThrow();
      return barring(authorisersNeeded < 2 ? openers : [], 'admitted');
    },
  }),
  endsProposal<Payment>(corrections, {
    proposedBy: 'correctionProposed',
    mootAfter: ['completed', 'bankRefused', 'returned', 'reopened'],
  }),
];
