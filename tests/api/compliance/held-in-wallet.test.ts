import { expect, test } from 'vitest';
import { authoriseAndSend, balancesOf, convert, IN_THE_US, newClient, pay } from '../../support/business';
import {
  addToWatchlist,
  creditByHand,
  LISTED,
  newName,
  ownChannel,
  release,
  ticketsOn,
  trueDepositsOf,
  trueStatusOf,
  trueView,
} from '../../support/compliance';
import { useDesk } from '../../support/desk';
import { decideOn, newAccount, newMandate, transferIn, whitelisted } from '../../support/money-in';
import { act } from '../../support/payments';

const desk = useDesk();
const bankNames = ({ referenceNo: reference, amount }, payerName = LISTED.name) =>
  transferIn(desk, amount, { reference, payerName, from: newAccount() });

/** Available and reserved, as the client sees them. The ledger must verify at each look. */
async function walletOf(client) {
  await desk.settle();
  expect(await desk.problems()).toEqual([]);
  return balancesOf(await desk.as(client.admin.username));
}

test('money credited by hand is held when the bank names a listed payer, with no word to the client, until it is passed', async () => {
  const client = await newClient(desk, { AUD: '250' });
  const deposit = await creditByHand(desk, client, '1000');
  const told = async () => [
    await client.admin.get('payment/deposits'),
    await client.admin.get('user/notifications'),
    await client.admin.get('account/transactions'),
  ];
  const before = await told();
  await bankNames(deposit);
  expect([await walletOf(client), await told()]).toEqual([{ AUD: ['250.00', '1000.00'] }, before]);
  expect((await trueView(desk, 'deposits', deposit)).heldInWallet).toEqual([
    { currencyCode: 'AUD', amount: '1000.00' },
  ]);
  await expect(pay(client.admin, '251')).rejects.toThrow('insufficientBalance');
  await expect(convert(client.admin, '251')).rejects.toThrow('insufficientBalance');
  const own = await pay(client.admin, '250');
  await authoriseAndSend(desk, own);
  expect(await trueStatusOf(desk, own)).toBe('completed');

  await decideOn(desk, deposit, 'pass');
  expect(await walletOf(client)).toEqual({ AUD: ['1000.00', '0.00'] });
});

test('it is frozen once the match is confirmed, until two officers release it', async () => {
  const client = await newClient(desk);
  const deposit = await creditByHand(desk, client, '1001');
  await bankNames(deposit);
  await decideOn(desk, deposit, 'freeze');
  expect(await desk.query(`select frozen::int from balances where company_id = '${client.id}'`)).toEqual([
    { frozen: 100_100 },
  ]);
  expect(await walletOf(client)).toEqual({ AUD: ['0.00', '1001.00'] });
  await release(desk, deposit);
  await addToWatchlist(desk, newName());
  expect(await walletOf(client)).toEqual({ AUD: ['1001.00', '0.00'] });
});

test("only what is left is held, and the client's later money is its own", async () => {
  const client = await newClient(desk);
  const deposit = await creditByHand(desk, client, '1002');
  await authoriseAndSend(desk, await pay(client.admin, '600'));
  await bankNames(deposit);
  await transferIn(desk, '500', { reference: client.referenceNo, payerName: client.name });
  expect(await walletOf(client)).toEqual({ AUD: ['500.00', '402.00'] });
});

test('a payment that was reserved from it does not leave, and gives its money to the hold if it is cancelled', async () => {
  const [client, officer] = [await newClient(desk), await desk.as('settlement')];
  const { id: channelId } = await ownChannel(desk, client, 'pain.001.001.09');
  const deposit = await creditByHand(desk, client, '1003');
  const [released, cancelled] = [await pay(client.admin, '600'), await pay(client.admin, '300')];
  await authoriseAndSend(desk, released);
  await bankNames(deposit);
  const makeFile = () => officer.send('POST', 'payment/bankfiles', { channelId });
  expect((await makeFile()).code).toBe('nothingToFile');
  expect((await act(officer, 'cancel', cancelled)).data.status).toBe('cancelled');
  expect(await walletOf(client)).toEqual({ AUD: ['0.00', '1003.00'] });

  await decideOn(desk, deposit, 'pass');
  expect([(await makeFile()).data.payments, await walletOf(client)]).toEqual([
    1,
    { AUD: ['403.00', '600.00'] },
  ]);
});

test('what was converted is followed into the other currency', async () => {
  const client = await newClient(desk, { USD: '40' });
  const deposit = await creditByHand(desk, client, '1004');
  const { buyAmount } = await convert(client.admin, '1000');
  const payment = await pay(client.admin, '100', { payee: IN_THE_US });
  await bankNames(deposit);
  await authoriseAndSend(desk, payment);
  expect([await trueStatusOf(desk, payment), await walletOf(client)]).toEqual([
    'sending',
    { AUD: ['0.00', '4.00'], USD: ['0.00', (Number(buyAmount) + 40).toFixed(2)] },
  ]);
  await decideOn(desk, deposit, 'pass');
  await desk.advance(5000);
  expect(await trueStatusOf(desk, payment)).toBe('completed');
});

test('when one of two holds ends, the other takes what it could not find', async () => {
  const client = await newClient(desk);
  const [one, other] = [await creditByHand(desk, client, '1005'), await creditByHand(desk, client, '1006')];
  await authoriseAndSend(desk, await pay(client.admin, '1006'));
  for (const deposit of [one, other]) await bankNames(deposit);
  await decideOn(desk, one, 'pass');
  expect(await walletOf(client)).toEqual({ AUD: ['0.00', '1005.00'] });
});

test('a line allocated from suspense holds the amount that really arrived', async () => {
  const client = await newClient(desk, { AUD: '50' });
  const deposit = await creditByHand(desk, client, '1007');
  await transferIn(desk, '990', { payerName: LISTED.name });
  const officer = await desk.as('settlement');
  const [line] = await officer.get('payment/suspense');
  await officer.put(`payment/suspense/allocate/${line.id}`, {
    companyId: client.id,
    depositId: deposit.id,
    reason: 'Less a fee',
  });
  await (await desk.as('settlement2')).put(`payment/suspense/approve/${line.id}`);
  expect(await walletOf(client)).toEqual({ AUD: ['50.00', '990.00'] });
});

test('a debit that was released early is held when its payer is listed, and its dishonour leaves no debt', async () => {
  const [client, name] = [await newClient(desk), newName()];
  await newMandate(desk, client, '1000');
  await desk.query(`update funding_accounts set account_name = '${name}' where company_id = '${client.id}'`);
  const debit = await client.admin.post('payment/deposits', {
    currencyCode: 'AUD',
    amount: '800',
    method: 'directDebit',
  });
  await (await desk.as('settlement')).post('payment/debitfiles');
  expect(await walletOf(client)).toEqual({ AUD: ['800.00', '0.00'] });
  await addToWatchlist(desk, name);
  for (const username of ['settlement', 'settlement2']) {
    expect(await walletOf(client)).toEqual({ AUD: ['0.00', '800.00'] });
    await (
      await desk.as(username)
    ).put(`payment/deposits/dishonour/${debit.id}`, { reason: 'Refer to customer' });
  }
  expect([await walletOf(client), await client.admin.get('account/accounts/receivables')]).toEqual([
    { AUD: ['0.00', '0.00'] },
    [],
  ]);
});

test('money is held when its account comes under a ticket in another name, and passing that ticket frees it', async () => {
  const client = await newClient(desk);
  const from = await whitelisted(desk, client);
  await transferIn(desk, '1008', { reference: client.referenceNo, payerName: 'TV TRADING', from });
  const officer = await desk.as('compliance');
  const [payer] = await officer.get(`company/accountwhitelists?companyId=${client.id}`);
  await officer.put(`company/accountwhitelists/${payer.id}`, { ...payer, accountName: LISTED.name });
  expect(await walletOf(client)).toEqual({ AUD: ['0.00', '1008.00'] });
  await decideOn(desk, payer, 'pass');
  expect(await walletOf(client)).toEqual({ AUD: ['1008.00', '0.00'] });
});

test('a payer listed long after is held as far as its money is unspent, the oldest being spent first', async () => {
  const [client, payerName] = [await newClient(desk), newName()];
  const from = await whitelisted(desk, client);
  for (const amount of ['100', '200'])
    await transferIn(desk, amount, { reference: client.referenceNo, payerName, from });
  await authoriseAndSend(desk, await pay(client.admin, '130'));
  await desk.advance(200 * 86_400_000);
  await addToWatchlist(desk, payerName);
  const [later, spent] = await trueDepositsOf(desk, client);
  expect([await walletOf(client), await ticketsOn(desk, spent)]).toEqual([{ AUD: ['0.00', '170.00'] }, []]);
  await decideOn(desk, later, 'pass');
  expect(await walletOf(client)).toEqual({ AUD: ['170.00', '0.00'] });
});
