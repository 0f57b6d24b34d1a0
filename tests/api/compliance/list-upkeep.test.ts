import { expect, test } from 'vitest';
import { dateIn } from '#shared/calendar/zone';
import { addBeneficiary, authoriseAndSend, balancesOf, newClient, pay } from '../../support/business';
import {
  addToWatchlist,
  LISTED,
  release,
  ticketsOn,
  trueDepositsOf,
  trueStatusOf,
  tryDeciding,
} from '../../support/compliance';
import { useDesk } from '../../support/desk';
import {
  dfatXlsx,
  nzRussiaXlsx,
  nzTerroristsXlsx,
  ofacFiles,
  OPEN_SANCTIONS_CSV,
  sdnRow,
  unXml,
} from '../../support/lists';
import { decideOn, newAccount, transferIn } from '../../support/money-in';
import { filesOf } from '../../support/uploads';

// It stands in for the publishers, so no request leaves the test.
const asked = [];
async function downloadList(address) {
  asked.push(address);
  const file = address.split('/').at(-1);
  const published = {
    ...ofacFiles(),
    'sdn_comments.csv': '',
    'sdn_advanced.xml': '<Sanctions><DistinctParty FixedRef="1"></DistinctParty></Sanctions>',
    'consolidated.xml': unXml(),
    'russia-sanctions-register.xlsx': await nzRussiaXlsx(),
    'designated-entities-2-may-2026.xlsx': await nzTerroristsXlsx(),
  };
  return Buffer.from(
    published[file.toLowerCase()] ?? '<a href="/files/designated-entities-2-may-2026.xlsx">The list</a>',
  );
}

const desk = useDesk({ adapters: { downloadList } });
const officer = (tenant?) => desk.as('compliance', tenant);
const upload = async (source, files) => (await officer()).post(`compliance/lists/${source}`, filesOf(files));
const missingIn = async (tenant) => (await (await desk.as('admin', tenant)).get('report/setup')).missingLists;
const statusesOn = async (subject) => (await ticketsOn(desk, subject)).map(({ status }) => status);

test("nothing is downloaded until the switch is on, which brings the lists of the tenant's country", async () => {
  await desk.advance(60_000);
  expect([asked, await missingIn('kauri')]).toEqual([[], ['un', 'nzRussia', 'nzTerrorists']]);

  const keeper = await officer('kauri');
  await keeper.post('compliance/listupdates', { enabled: true });
  await desk.advance(0);
  const lists = await keeper.get('compliance/lists');
  expect(lists.filter(({ isFromPublisher }) => isFromPublisher)).toMatchObject(
    ['ofac', 'un', 'nzRussia', 'nzTerrorists'].map((source) => ({ source, version: 1, lastError: null })),
  );
  expect(asked).toContain('https://www.police.govt.nz/files/designated-entities-2-may-2026.xlsx');
  expect([await missingIn('kauri'), await missingIn('harbour')]).toEqual([[], ['dfat']]);
  expect(lists.find(({ source }) => source === 'nzRussia')).toMatchObject({
    oddRowCount: 1,
    oddRows: [{ where: 'Row 5 of Russia Sanctions Register' }],
  });
  expect(JSON.stringify(await keeper.get('user/notifications'))).toContain('Odd rows to look at: 1');

  await keeper.post('compliance/listupdates', { enabled: false });
  asked.length = 0;
  await desk.advance(25 * 3_600_000);
  expect(asked).toEqual([]);

  await upload('dfat', { 'list.xlsx': await dfatXlsx() });
  expect(await missingIn('harbour')).toEqual([]);
});

test('a politically exposed owner is reviewed once, and no money is held or frozen', async () => {
  await upload('peps', { 'targets.simple.csv': OPEN_SANCTIONS_CSV });
  const { admin, id: companyId } = await newClient(desk, { AUD: '100' });
  const compliance = await officer();
  await compliance.put(`company/compliances/${companyId}`, { riskRating: 'low' });
  await (
    await desk.as('admin')
  ).post('company/contacts', { companyId, name: 'Marisol Etxandi', isDirector: true });
  const [payment, toSanctioned] = [
    await pay(admin, '10'),
    await pay(admin, '10', { payee: { name: 'Ruslan Temirgaz', ...newAccount() } }),
  ];
  await authoriseAndSend(desk, payment);
  expect([await trueStatusOf(desk, payment), await trueStatusOf(desk, toSanctioned)]).toEqual([
    'completed',
    'held',
  ]);

  const reviews = () => compliance.get(`compliance/alerts?companyId=${companyId}&queue=retrospective`);
  const [review] = await reviews();
  const decide = (action) =>
    compliance.send('PUT', `compliance/alerts/handle/${review.id}`, { action, comment: 'A minister' });
  expect((await decide('freeze')).detail).toMatch(/is not sanctioned/);
  await decide('escalate');
  const { nextReviewDate } = await compliance.get(`company/compliances/company/${companyId}`);
  expect(nextReviewDate).toBe(dateIn('Australia/Sydney', desk.clock.now()));

  await upload('peps', { 'targets.simple.csv': OPEN_SANCTIONS_CSV.replace('es;ar', 'es') });
  await desk.settle();
  expect(await reviews()).toMatchObject([{ status: 'escalated', hits: [{ entry: { isPep: true } }] }]);
});

test("a payee's or payer's bank alerts by its name or its BIC, and is passed once for all of a client's accounts", async () => {
  const files = ofacFiles();
  const bank = sdnRow(5, 'KARSOVIA MERCHANT BANK', '', 'SWIFT/BIC KRSVUS33; Website example.test.');
  await upload('ofac', { ...files, 'sdn.csv': `${bank}\r\n${files['sdn.csv']}` });
  const client = await newClient(desk, { AUD: '100', USD: '100' });
  const payAt = (payee) => pay(client.admin, '10', { payee: { ...newAccount(), ...payee } });
  const bankName = 'Karsovia Merchant Bank, Perth Branch';
  const byName = await payAt({ bankName });
  const byBic = await payAt({
    countryCode: 'US',
    currencyCode: 'USD',
    bankCode: 'KRSVUS33NYC',
    bankName: 'My bank',
  });
  for (const payment of [byName, byBic, await payAt({ bankName: 'Karsovia Merchant Bank Alice Springs' })])
    expect(await ticketsOn(desk, payment)).toMatchObject([
      { hits: [{ party: { role: 'bank' }, entry: { id: '5' } }] },
    ]);
  expect(await ticketsOn(desk, await payAt({ bankName: 'Karsovia Savings Bank' }))).toEqual([]);

  await decideOn(desk, byName, 'pass');
  expect(await trueStatusOf(desk, await payAt({ bankName }))).toBe('awaitingAuthorisation');

  const from = { bankCode: 'KRSVUS33XXX', accountNumber: '5500123' };
  await transferIn(desk, '7', { reference: client.referenceNo, payerName: client.name, from });
  const [deposit] = await trueDepositsOf(desk, client);
  expect(await ticketsOn(desk, deposit)).toMatchObject([{ hits: [{ party: { role: 'bank' } }] }]);

  const other = await newClient(desk);
  await transferIn(desk, '7', {
    reference: other.referenceNo,
    payerName: other.name,
    from: { bankCode: 'KRSVUS33' },
  });
  expect(await trueDepositsOf(desk, other)).toMatchObject([{ status: 'held' }]);
});

test('confirming a match freezes the other tickets on it, at any client, and no ticket on a namesake', async () => {
  const [one, other] = [await newClient(desk, { AUD: '100' }), await newClient(desk, { AUD: '100' })];
  const payee = { ...LISTED, ...newAccount() };
  const [first, second, elsewhere, namesake] = [
    await pay(one.admin, '10', { payee }),
    await pay(one.admin, '20', { payee }),
    await pay(other.admin, '30', { payee }),
    await pay(other.admin, '40', { payee: { ...LISTED, ...newAccount() } }),
  ];
  const saved = { id: first.beneficiaryId };
  await desk.settle();
  await decideOn(desk, first, 'freeze');
  const statuses = async () =>
    (await Promise.all([saved, second, elsewhere, namesake].map(statusesOn))).flat();
  expect(await statuses()).toEqual(['frozen', 'frozen', 'frozen', 'open']);
  expect(await desk.query(`select frozen::int from balances where company_id = '${other.id}'`)).toEqual([
    { frozen: 3000 },
  ]);
  const [{ referenceNo }] = await ticketsOn(desk, first);
  expect((await ticketsOn(desk, second))[0].timeline.at(-1).note).toContain(referenceNo);
  expect((await tryDeciding(desk, saved, 'release')).detail).toContain(referenceNo);

  await release(desk, first);
  expect(await statuses()).toEqual(['frozen', 'frozen', 'frozen', 'open']);
  await release(desk, second);
  expect([await statusesOn(saved), await balancesOf(one.admin)]).toEqual([
    ['open'],
    { AUD: ['100.00', '0.00'] },
  ]);
});

test('confirming a payee freezes the deposits from its account, under any spelling and at any client', async () => {
  const [one, other] = [await newClient(desk, { AUD: '100' }), await newClient(desk)];
  const from = newAccount();
  const payment = await pay(one.admin, '10', { payee: { ...LISTED, ...from } });
  await transferIn(desk, '70', { from, payerName: 'TOMAS VERANO', reference: one.referenceNo });
  await transferIn(desk, '11', { from, payerName: 'MR VERANO TOMAS', reference: other.referenceNo });
  await transferIn(desk, '5', { from: newAccount(), payerName: LISTED.name, reference: other.referenceNo });
  await decideOn(desk, payment, 'freeze');
  const deposits = [...(await trueDepositsOf(desk, one)), ...(await trueDepositsOf(desk, other))];
  expect(Object.fromEntries(deposits.map(({ amount, status }) => [amount, status]))).toEqual({
    '100.00': 'completed',
    '70.00': 'frozen',
    '11.00': 'frozen',
    '5.00': 'held',
  });
  expect(await balancesOf(one.admin)).toEqual({ AUD: ['90.00', '10.00'] });
});

test("a bank's name alone freezes nothing at another client", async () => {
  const [one, other] = [await newClient(desk, { AUD: '100' }), await newClient(desk, { AUD: '100' })];
  await addToWatchlist(desk, 'Dravonia Trust Bank');
  const payAt = ({ admin }) =>
    pay(admin, '10', { payee: { ...newAccount(), bankName: 'Dravonia Trust Bank' } });
  const [first, second, elsewhere] = [await payAt(one), await payAt(one), await payAt(other)];
  await desk.settle();
  await decideOn(desk, first, 'freeze');
  expect([await statusesOn(second), await statusesOn(elsewhere)]).toEqual([['frozen'], ['open']]);
});

test("confirming an owner freezes the client's held payments too", async () => {
  const { admin, id: companyId } = await newClient(desk, { AUD: '100' });
  const owner = await (
    await desk.as('admin')
  ).post('company/contacts', { companyId, name: 'Ilya Dravenko', isDirector: true });
  const payment = await pay(admin, '10');
  await desk.settle();
  await decideOn(desk, owner, 'freeze');
  expect(await statusesOn(payment)).toEqual(['frozen']);
  expect((await tryDeciding(desk, payment, 'pass')).detail).toMatch(/two officers must release first/);
});

test('a ticket that also asks about someone else is left to an officer', async () => {
  const { admin, id: companyId } = await newClient(desk, { AUD: '100' });
  await (
    await desk.as('admin')
  ).post('company/contacts', { companyId, name: 'Ilya Dravenko', isDirector: true });
  const payee = { ...LISTED, ...newAccount() };
  const [saved, payment] = [await addBeneficiary(admin, payee), await pay(admin, '10', { payee })];
  await desk.settle();
  await decideOn(desk, saved, 'freeze');
  expect(await statusesOn(payment)).toEqual(['open']);
});
