import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { afterAll, expect, onTestFinished, test } from 'vitest';
import { balancesOf, newClient, pay } from '../support/business';
import { ownChannel } from '../support/compliance';
import { blank, createDatabase } from '../support/databases';
import { Desk } from '../support/desk';
import { newAccount, newMandate } from '../support/money-in';
import { csvOf, HEADER } from '../support/spreadsheets';
import { upload } from '../support/uploads';
import { crossrate, saying } from './crossrate-process';

const NO_BANK = { adapters: { bank: undefined } };
const SENDER = {
  bankAbbreviation: 'CBA',
  userName: 'Harbour',
  userNumber: '123456',
  bsb: '062-000',
  accountNumber: '11112222',
  remitter: 'Harbour',
  balancing: true,
  accountInHeader: false,
  finalNewline: true,
};

let desk;
const old = {};
afterAll(() => desk?.close());

const officer = async (method, route, body?, username = 'settlement') =>
  (await desk.as(username)).send(method, route, body);
const codeOf = async (...call) => (await officer(...call)).code;
const waiting = async () => (await officer('GET', 'payment/restored')).data;
const makeFile = () => officer('POST', 'payment/bankfiles', { channelId: old.channel.id });
const confirm = async () =>
  (await officer('POST', 'payment/restored/confirm', { comment: 'Statement 41' })).data;
const mark = ({ id }, atBank = true) => officer('PUT', `payment/restored/${id}`, { atBank });

async function release(payment) {
  await desk.settle();
  await officer('PUT', `payment/payments/authorise/${payment.id}`);
  await desk.settle();
  return payment;
}
const payFrom = async ({ admin }, amount) =>
  pay(await desk.as(admin.username), amount, {
    payee: { ...newAccount(), name: `Supplier ${'ABCDEFGHI'[amount % 9]}${'KLMNOPQ'[amount % 7]} Pty Ltd` },
  });

async function askForRefund(amount) {
  const client = await newClient(desk, { AUD: amount });
  const [deposit] = await client.admin.get('payment/deposits');
  const { data } = await officer(
    'POST',
    `payment/deposits/refund/${deposit.id}`,
    { amount, reason: 'Closing' },
    'sales',
  );
  await officer('PUT', `payment/refunds/account/${data.id}`, newAccount());
  return data;
}

test('a restore says what it holds back', async () => {
  desk = await new Desk().open();
  [old.filer, old.keyer] = [await newClient(desk, { AUD: '50000' }), await newClient(desk, { AUD: '900' })];
  const sentByBank = await payFrom(await newClient(desk, { AUD: '50' }), '5');
  [old.unapproved, old.approved] = [await askForRefund('70'), await askForRefund('80')];
  await desk.stop();
  await desk.open(NO_BANK);
  await officer('PUT', `payment/refunds/approve/${old.approved.id}`, {}, 'settlement2');

  old.channel = await ownChannel(desk, old.filer, 'pain.001.001.09');
  await ownChannel(desk, old.keyer, 'manual');
  old.filed = await release(await payFrom(old.filer, '11'));
  old.file = (await makeFile()).data;
  old.released = await release(await payFrom(old.filer, '12'));
  old.paidSince = await payFrom(old.filer, '13');
  old.toKey = await release(await payFrom(old.keyer, '14'));
  old.taken = await release(await payFrom(old.keyer, '15'));
  await officer('PUT', `payment/payments/keyin/${old.taken.id}`);
  const row = ['Quay Freight', 'AU', 'AUD', '20000', '77770000', '062000', '', 'Goods', ''];
  old.batch = (
    await upload(await desk.as(old.filer.member.username), 'payment/batches', csvOf([HEADER, row]))
  ).data;

  await officer('PUT', 'payment/depositsettings', { debitSender: SENDER }, 'admin');
  const debtor = { ...old.keyer, admin: await desk.as(old.keyer.admin.username) };
  await newMandate(desk, debtor);
  const debit = (amount) =>
    debtor.admin.post('payment/deposits', { currencyCode: 'AUD', amount, method: 'directDebit' });
  old.collected = await debit('16');
  old.debitFile = (await officer('POST', 'payment/debitfiles')).data;
  old.uncollected = await debit('17');
  await desk.settle();
  await desk.stop();

  const [from, folder] = [desk, fs.mkdtempSync(path.join(os.tmpdir(), 'crossrate-restore-'))];
  onTestFinished(() => from.stored.drop().finally(() => fs.rmSync(folder, { recursive: true })));
  desk = Object.assign(new Desk(), { stored: await createDatabase(await blank()), clock: from.clock });
  const file = path.join(folder, 'backup.age');
  expect(await crossrate(['backup', file], from.stored.env)).toEqual(saying(0, 'Wrote'));
  const held = saying(0, 'Unfinished payments, refunds and direct debits: 10.');
  expect(await crossrate(['restore', file], desk.stored.env)).toEqual(held);
  expect(await crossrate(['after-restore'], desk.stored.env)).toEqual(held);

  await desk.open(NO_BANK);
  const records = Object.values(old).filter(
    ({ referenceNo }) => referenceNo && !/^(CL|BF|DF)-/.test(referenceNo),
  );
  const listed = (await waiting()).map(({ id }) => id);
  expect(listed.sort()).toEqual(records.map(({ id }) => id).sort());
  expect(listed).not.toContain(sentByBank.id);
  expect(await (await desk.as('settlement', 'kauri')).get('payment/restored')).toEqual([]);
}, 240_000);

test('nothing from the backup leaves by hand, even if it is approved afterwards', async () => {
  await release(old.paidSince);
  await (await desk.as(old.filer.admin.username)).put(`payment/batches/approval/${old.batch.id}`);
  await desk.settle();
  await release((await officer('GET', `payment/payments?batchId=${old.batch.id}`)).data[0]);

  expect([
    (await makeFile()).code,
    await codeOf('GET', `payment/bankfiles/${old.file.id}`),
    await codeOf('PUT', `payment/payments/keyin/${old.toKey.id}`),
    await codeOf('PUT', `payment/refunds/approve/${old.unapproved.id}`, {}, 'settlement2'),
    await codeOf('POST', 'payment/debitfiles'),
    await codeOf('GET', `payment/debitfiles/${old.debitFile.id}`),
  ]).toEqual(Array(6).fill('comparisonNeeded'));
  expect((await officer('GET', `payment/payments/${old.taken.id}`)).data.keyIn).toBeNull();
  expect((await officer('GET', `payment/refunds?id=${old.approved.id}`)).data).toMatchObject([
    { payerAccount: null, mayBeAtBank: true },
  ]);
});

test('what is made afterwards goes at once, and alone', async () => {
  await release(await payFrom(old.filer, '21'));
  expect((await makeFile()).data).toMatchObject({ payments: 1, totals: [{ amount: '21.00' }] });
  const keyed = await release(await payFrom(old.keyer, '22'));
  expect((await officer('PUT', `payment/payments/keyin/${keyed.id}`)).data.keyIn).not.toBeNull();
});

test('one confirmation lets go of all that the bank does not have', async () => {
  const feed = await (await desk.as('settlement')).follow('payments', { waitsFor: ['keying'] });
  expect(await feed.rows()).toEqual([]);
  expect(await codeOf('POST', 'payment/restored/confirm', {}, 'sales')).toBe('noPermission');
  for (const each of [old.paidSince, old.unapproved]) await mark(each);
  expect(await confirm()).toEqual({ released: 8 });
  await desk.settle();
  expect(await feed.rows()).toMatchObject([{ id: old.toKey.id }]);

  // 12 that was released, and the batch's 20,000. The 13 is at the bank.
  expect((await makeFile()).data).toMatchObject({ payments: 2, totals: [{ amount: '20012.00' }] });
  expect((await officer('POST', 'payment/debitfiles')).data).toMatchObject({ debits: 1, total: '17.00' });
  for (const route of [`bankfiles/${old.file.id}`, `debitfiles/${old.debitFile.id}`])
    expect((await officer('GET', `payment/${route}`)).status).toBe(200);
  expect((await officer('GET', `payment/payments/${old.taken.id}`)).data.keyIn).not.toBeNull();

  const [{ actorName, details }] = await desk.query(
    `select * from audit_log where action like '%restored/confirm' and outcome = 'done'`,
  );
  expect(actorName).toBe((await desk.user('settlement')).name);
  expect(details[0].after.keptBack.sort()).toEqual(
    [old.paidSince.referenceNo, old.unapproved.referenceNo].sort(),
  );
});

test('what the bank has is recorded as paid, without going again', async () => {
  expect(await confirm()).toEqual({ released: 0 });
  expect((await makeFile()).code).toBe('comparisonNeeded');
  expect((await officer('PUT', `payment/payments/complete/${old.paidSince.id}`)).data.status).toBe(
    'completed',
  );
  // 11, 12, 21 and 20,000 are still with the bank.
  expect((await balancesOf(await desk.as(old.filer.admin.username))).AUD).toEqual(['29943.00', '20044.00']);

  const { data } = await officer('PUT', `payment/refunds/approve/${old.unapproved.id}`, {}, 'settlement2');
  expect(data.payerAccount).toBeNull();
  await officer('PUT', `payment/refunds/outcome/${data.id}`, { outcome: 'returned' });
  expect([await waiting(), (await makeFile()).code, await desk.problems(), desk.errors]).toEqual([
    [],
    'nothingToFile',
    [],
    [],
  ]);
});
