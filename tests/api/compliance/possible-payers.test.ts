import { expect, test } from 'vitest';
import { balancesOf, newClient } from '../../support/business';
import {
  addToWatchlist,
  creditByHand,
  LISTED,
  newName,
  ticketsOn,
  trueDepositsOf,
} from '../../support/compliance';
import { useDesk } from '../../support/desk';
import { decideOn, newAccount, transferIn } from '../../support/money-in';
import { importStatement, openAccount } from '../../support/reconciliation';

const desk = useDesk({ adapters: { statements: undefined } });
const DAY = '2026-06-16';
const fromListed = (amount, reference = '') =>
  transferIn(desk, amount, { reference, payerName: LISTED.name, from: newAccount() });

async function walletOf(client) {
  await desk.settle();
  expect(await desk.problems()).toEqual([]);
  return (await balancesOf(await desk.as(client.admin.username))).AUD;
}

test.each([
  ['quotes it for any amount', '1000', '300', (deposit) => deposit.referenceNo],
  ['has lost its reference', '2000', '2000', () => 'TRANSFER'],
  ['has lost its reference and a fee', '4000', '3975', () => ''],
  ['names the client, and has lost a quarter', '120', '90', (_, client) => client.referenceNo],
  ["quotes the client's standing reference, less a fee", '8000', '7985', (_, client) => client.referenceNo],
])(
  "money credited by hand is held when a listed payer's line %s",
  async (_, credited, reported, referenceOf) => {
    const client = await newClient(desk, { AUD: '5' });
    const deposit = await creditByHand(desk, client, credited);
    await fromListed(reported, referenceOf(deposit, client));
    expect(await walletOf(client)).toEqual(['5.00', `${credited}.00`]);
    const [ticket] = await ticketsOn(desk, deposit);
    expect([ticket.hits[0].party.name, ticket.timeline[0].note]).toEqual([
      LISTED.name,
      expect.stringMatching(/^BL-\w+, from Tomas Verano, may be this money$/),
    ]);

    await decideOn(desk, deposit, 'pass');
    expect(await walletOf(client)).toEqual([`${Number(credited) + 5}.00`, '0.00']);
  },
);

test('it stays free when the amount is far off, or the payer is not listed until later', async () => {
  const [client, payerName] = [await newClient(desk), newName()];
  await creditByHand(desk, client, '16000');
  await fromListed('15100');
  await fromListed('16500');
  await transferIn(desk, '15990', { payerName });
  expect(await walletOf(client)).toEqual(['16000.00', '0.00']);
  await addToWatchlist(desk, payerName);
  expect(await walletOf(client)).toEqual(['0.00', '16000.00']);
});

test('it is never credited when the line was in suspense first', async () => {
  const client = await newClient(desk, { AUD: '5' });
  await fromListed('31980');
  await creditByHand(desk, client, '32000');
  expect(await walletOf(client)).toEqual(['5.00', '0.00']);
});

test.each([
  'TRANSFER FROM TOMAS VERANO',
  'Direct Credit 141000 VERANO TOMAS stock for the autumn season',
  'Osko Payment from Mr Tomas Verano, thanks',
])('a payer who is named only in "%s" is screened', async (words) => {
  const client = await newClient(desk);
  const line = [DAY, String(600 + words.length), `${words} ${client.referenceNo}`];
  await importStatement(desk, await openAccount(desk), [line]);
  const [ticket] = await ticketsOn(desk, (await trueDepositsOf(desk, client))[0]);
  expect([ticket.hits.map(({ listedName }) => listedName), ticket.allowedActions]).toEqual([
    ['VERANO QUILES, Tomas'],
    expect.arrayContaining(['freeze']),
  ]);
});

test('passing such a match credits the money, and a name listed later holds it', async () => {
  const [client, name] = [await newClient(desk), newName()];
  await importStatement(desk, await openAccount(desk), [
    [DAY, '700', `${client.referenceNo} TOMAS VERANO FOR ${name}`],
  ]);
  const [deposit] = await trueDepositsOf(desk, client);
  await decideOn(desk, deposit, 'pass');
  expect(await walletOf(client)).toEqual(['700.00', '0.00']);
  await addToWatchlist(desk, name);
  expect(await walletOf(client)).toEqual(['0.00', '700.00']);
});

test('money that waits is not credited again when its client, seeing nothing, announces it afresh', async () => {
  const [client, officer] = [await newClient(desk), await desk.as('settlement')];
  const announce = () => client.admin.post('payment/deposits', { currencyCode: 'AUD', amount: '70000' });
  const first = await announce();
  await transferIn(desk, '70000', { reference: first.referenceNo, payerName: 'A Stranger' });
  const confirm = async () => {
    const reply = await officer.send('PUT', `payment/deposits/confirm/${(await announce()).id}`, {});
    return [reply.code, reply.detail?.slice(0, 11)];
  };
  expect(await confirm()).toEqual(['mayBeCountedTwice', first.referenceNo]);
  await decideOn(desk, first, 'pass');
  expect(await confirm()).toEqual(['mayBeCountedTwice', first.referenceNo]);
});

test('nor is money that arrived for a deposit that its client had cancelled', async () => {
  const [client, officer] = [await newClient(desk), await desk.as('settlement')];
  const announce = () => client.admin.post('payment/deposits', { currencyCode: 'AUD', amount: '90000' });
  const first = await announce();
  await client.admin.put(`payment/deposits/cancel/${first.id}`);
  const second = await announce();
  await transferIn(desk, '90000', { reference: first.referenceNo, payerName: client.name });
  expect((await officer.send('PUT', `payment/deposits/confirm/${second.id}`, {})).code).toBe(
    'mayBeCountedTwice',
  );
});

test('a statement that comes too late to be taken for the deposit still has its payer screened', async () => {
  const client = await newClient(desk);
  await creditByHand(desk, client, '64000');
  await desk.advance(9 * 86_400_000);
  await importStatement(desk, await openAccount(desk), [[DAY, '64000', 'DEPOSIT', LISTED.name]]);
  expect(await walletOf(client)).toEqual(['0.00', '64000.00']);
});
