// The settlement team's moves. Amounts come from a short list, so that different money often looks the same.
import { newAccount } from '../support/money-in';
import { MOVES, onOne } from './moves';

const AMOUNTS = ['100', '100', '250', '250.50', '900', '4000'];
const officer = (world) => world.pick([world.staff.settlement, world.staff.settlement2, world.staff.admin]);
const amountIn = (world) => ({ currencyCode: 'AUD', amount: world.pick(AMOUNTS) });
const separate = (world) => ({ separateMoney: world.random() < 0.5 });

const work =
  (list, path, bodyOf?, method = 'PUT') =>
  (world, client) => {
    const caller = officer(world);
    return onOne(world, caller, list, ({ id }) =>
      caller.send(method, `${path}/${id}`, { reason: 'Looked into', ...bodyOf?.(world, client) }),
    );
  };

const report = (world, client, reference) =>
  world.staff.admin.send('POST', 'demo/bank/credits', {
    ...amountIn(world),
    reference,
    payerName: world.pick([client.name, client.name, client.name, 'Tomas Verano']),
  });

const pending = 'payment/deposits?status=pendingFund';
const toApprove = 'payment/refunds?status=pendingApproval';

/** Each with how often it is chosen. */
export const MONEY_IN_MOVES = {
  announce: [4, (world, client) => client.admin.send('POST', 'payment/deposits', amountIn(world))],
  askForDebit: [
    4,
    (world, client) =>
      client.admin.send('POST', 'payment/deposits', { ...amountIn(world), method: 'directDebit' }),
  ],
  recordManual: [
    2,
    (world, client) =>
      officer(world).send('POST', 'payment/deposits/manual', {
        ...amountIn(world),
        ...separate(world),
        companyId: client.id,
        payerName: client.name,
        valueDate: '2026-06-15',
        reason: 'Cheque',
      }),
  ],
  edit: [1, work(pending, 'payment/deposits', amountIn)],
  cancel: [1, work('payment/deposits?status=pendingFund,held', 'payment/deposits/cancel')],
  confirm: [7, work(`${pending}&method=wireTransfer,manualDeposit`, 'payment/deposits/confirm', separate)],
  reportForDeposit: [
    4,
    (world, client) =>
      onOne(world, client.admin, 'payment/deposits?limit=6', ({ referenceNo }) =>
        report(world, client, referenceNo),
      ),
  ],
  reportForAnyone: [5, (world, client) => report(world, client, world.pick(['', '', client.referenceNo]))],
  allocate: [
    3,
    work('payment/suspense?status=unmatched', 'payment/suspense/allocate', (world, client) => ({
      companyId: client.id,
      ...separate(world),
    })),
  ],
  approveAllocation: [3, work('payment/suspense?status=allocationProposed', 'payment/suspense/approve')],
  returnFromSuspense: [1, work('payment/suspense?status=unmatched', 'payment/suspense/return', separate)],
  refund: [4, work('payment/deposits?status=completed', 'payment/deposits/refund', amountIn, 'POST')],
  enterAccount: [4, work(toApprove, 'payment/refunds/account', newAccount)],
  approveRefund: [6, work(toApprove, 'payment/refunds/approve')],
  declineRefund: [1, work(toApprove, 'payment/refunds/decline')],
  collectDebits: [2, (world) => officer(world).send('POST', 'payment/debitfiles', {})],
  dishonour: [2, work('payment/deposits?method=directDebit', 'payment/deposits/dishonour')],
  enableMandate: [
    1,
    (world) =>
      onOne(world, world.staff.compliance, 'account/fundings?status=disabled', ({ id }) =>
        world.staff.compliance.send('PUT', `account/fundings/enable/${id}`, {}),
      ),
  ],
  convertByDebit: [
    2,
    async (world, client) => {
      const quote = await client.admin.send('POST', 'rate/quotes', {
        sellCurrencyCode: 'AUD',
        buyCurrencyCode: 'USD',
        fixedSide: 'sell',
        amount: world.pick(AMOUNTS),
      });
      return client.admin.send('POST', 'trade/conversions', {
        quoteId: quote.data?.id,
        settlementType: world.pick(['directDebit', 'eWallet']),
      });
    },
  ],
  decide: [
    3,
    (world) =>
      onOne(world, world.staff.compliance, 'compliance/alerts?status=open', ({ id }) =>
        world.staff.compliance.send('PUT', `compliance/alerts/handle/${id}`, {
          action: world.pick(['reject', 'reject', 'freeze']),
          comment: 'Checked',
        }),
      ),
  ],
  changeBankMode: MOVES.changeBankMode,
  cancelConversion: [1, MOVES.cancelConversion[1]],
};
