import { paymentRefusals, type CorrectionKind } from '#shared/modules/transfers/payments/contract';
import type { Sql } from '#gateway/platform/db/tables';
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
  /** When a return reached the bank. */
  readonly valueDate?: string;
}

export const corrections = proposalStore<Correction>(['paymentOutcome'], {
  refusals: { made: paymentRefusals.secondPersonDecides },
});

/** An edit by somebody else leaves the earlier ones standing, so it frees none of their editors. */
function originOf(payment: Payment) {
  const retried = stepsOf(payment, 'retried').at(-1);
  const made = stepsOf(payment, 'created', 'amendRequested', 'amended', 'retried');
  return [
    ...stepsOf(payment, 'approved'),
    ...made.filter((entry) => entry.step !== 'retried' || entry === retried),
  ];
}

/** Whoever moved a payment that nobody has authorised would otherwise send it alone. */
const moversOf = (payment: Payment) => stepsOf(payment, 'moved').map(({ byId }) => byId);

const lastRead = new WeakMap<Sql, { companyId: string; openers: readonly (string | null)[] }>();

/** Read once for a run of one company's payments. */
async function openersIn(tx: Sql, companyId: string) {
  const known = lastRead.get(tx);
  if (known?.companyId === companyId) return known.openers;
  const { openers } = await tx.selectNoFrom(openersOf(companyId).as('openers')).executeTakeFirstOrThrow();
  lastRead.set(tx, { companyId, openers });
  return openers;
}

export const watchers = [
  proposesItself<Payment>(authorisations, {
    rejectedBy: ['stopped'],
    waitOf(payment) {
      const [authorisers, needed] = [authorisersOf(payment), payment.authorisersNeeded];
      if (!can(payment, 'authorised') || authorisers.length >= needed) return undefined;
      return {
        madeBy: originOf(payment),
        barred: {
          ...barring(authorisers.length === 0 ? moversOf(payment) : [], 'made'),
          ...barring(authorisers, 'approved'),
        },
        summary: `Pay ${payment.payee.name}`,
        figures: {
          Amount: payment,
          Authorisation: needed > 1 ? `${authorisers.length + 1} of ${needed}` : null,
        },
      };
    },
    // Whoever gave the client its first user alone may be the payer, so somebody else must authorise too.
    async alsoBarred({ tx }, { companyId, authorisersNeeded }) {
      return barring(authorisersNeeded < 2 ? await openersIn(tx, companyId) : [], 'admitted');
    },
  }),
  endsProposal<Payment>(corrections, {
    proposedBy: 'correctionProposed',
    mootAfter: ['completed', 'bankRefused', 'returned', 'reopened'],
  }),
];
