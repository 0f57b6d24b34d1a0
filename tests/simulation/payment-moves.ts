// Changing a payment after it is made, and correcting what became of it.
import { paymentTo } from '../support/business';
import { MOVES, onOne } from './moves';

const officer = (world) => world.pick([world.staff.settlement, world.staff.settlement2]);
const amountUpTo = ({ random }, largest) => (1 + random() * largest).toFixed(2);

/** A notice that contradicts what staff recorded is an error for a person to look into, which would end the run. */
function contradicts(notices, action, { bankReference, correction }) {
  if (action !== 'complete' && action !== 'approveCorrection') return false;
  const saysFailed = action === 'approveCorrection' && correction.outcome === 'failed';
  return notices.some(
    ({ reference, kind }) => reference === bankReference && (kind === 'failed') !== saysFailed,
  );
}

/** An officer takes an action that a payment allows them. */
const whereAllowed = (action, path, bodyOf?) => async (world) => {
  const caller = officer(world);
  const notices = (await world.desk.query('select notice from sandbox_bank_notices')).map(({ notice }) =>
    JSON.parse(notice),
  );
  const payment = world.pick(
    (await caller.get('payment/payments')).filter(
      (each) => each.allowedActions.includes(action) && !contradicts(notices, action, each),
    ),
  );
  return (
    payment &&
    caller.send('PUT', `payment/payments/${path}/${payment.id}`, {
      reason: 'Per the bank',
      ...bodyOf?.(world, payment),
    })
  );
};

const often = (weight, [, move]) => [weight, move];

/** Each with how often it is chosen. */
export const PAYMENT_MOVES = {
  pay: [
    7,
    (world, client) =>
      world
        .pick([client.admin, client.admin, client.member])
        .send('POST', 'payment/payments', paymentTo(world.pick(client.payees), amountUpTo(world, 3000))),
  ],
  buyDollars: [
    4,
    async (world, client) => {
      const quote = await client.admin.post('rate/quotes', {
        sellCurrencyCode: 'AUD',
        buyCurrencyCode: 'USD',
        fixedSide: 'buy',
        amount: amountUpTo(world, 900),
      });
      return client.admin.send('POST', 'trade/conversions', {
        quoteId: quote.id,
        settlementType: 'wireTransfer',
      });
    },
  ],
  payFromSeveral: [
    4,
    async (world, client) => {
      const conversionIds = (await client.admin.get('trade/conversions/canbeused?currencyCode=USD'))
        .slice(0, 3)
        .map(({ id }) => id);
      return client.admin.send(
        'POST',
        'payment/payments',
        paymentTo(client.payees[1], amountUpTo(world, 900), { conversionIds }),
      );
    },
  ],
  amend: [
    5,
    (world, client) =>
      onOne(
        world,
        client.admin,
        'payment/payments?status=awaitingFunds,systemProcessing,pendingApproval',
        ({ id, beneficiaryId, currencyCode }) =>
          client.admin.send('PUT', `payment/payments/${id}`, {
            beneficiaryId,
            currencyCode,
            amount: amountUpTo(world, 3000),
            reason: 'goods',
          }),
      ),
  ],
  decideAmendment: [
    4,
    whereAllowed('acceptAmendment', 'amendment', (world) => ({ accept: world.random() < 0.8 })),
  ],
  authorise: [8, whereAllowed('authorise', 'authorise')],
  complete: [2, whereAllowed('complete', 'complete')],
  reverse: [2, whereAllowed('reversed', 'outcome', () => ({ outcome: 'reversed' }))],
  recordFailure: [2, whereAllowed('failed', 'outcome', () => ({ outcome: 'failed' }))],
  recordReturn: [
    2,
    whereAllowed('returned', 'outcome', (world, { amount }) => ({
      outcome: 'returned',
      amount: amountUpTo(world, amount - 1),
    })),
  ],
  decideOutcome: [
    6,
    whereAllowed('approveCorrection', 'outcomedecision', (world) => ({ approve: world.random() < 0.8 })),
  ],
  retry: [3, whereAllowed('retry', 'retry')],
  receiveMoney: often(2, MOVES.receiveMoney),
  cancel: often(1, MOVES.cancelPayment),
  stop: often(1, MOVES.stopPayment),
  decideAlert: often(2, MOVES.decideAlert),
  changeBankMode: often(2, MOVES.changeBankMode),
};
