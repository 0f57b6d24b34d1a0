import { afterAll, beforeAll, beforeEach, describe, expect, test } from 'vitest';
import { balancesOf, newClient, pay } from '../../support/business';
import { connect } from '../../support/connections';
import { useDesk } from '../../support/desk';
import { restartMidCall, useManualTimeouts } from '../../support/outages';
import { fileChannel, readPayment, statusReport } from '../../support/payments';
import { camtStatement, SftpBank } from '../../support/sftp-bank';

const desk = useDesk();
const timeOut = useManualTimeouts();
const bank = new SftpBank();
let [client, channel, connection] = [];

const officer = () => desk.as('settlement');
const owner = () => desk.as(client.admin.username);
const visit = () => desk.advance(1000);
const configure = async (changes = {}) =>
  (connection = await connect(desk, 'sftp', bank.settings([channel.name], { automatic: true, ...changes })));
const lastFile = async () => (await (await officer()).get('payment/bankfiles?limit=1'))[0];
const statusOf = async (payment) => (await readPayment(await officer(), payment)).status;
const lastError = async () => (await connection.read()).errors[0]?.message;
const notices = async () =>
  (await (await officer()).get('user/notifications')).map((each) => each.text['en-AU']).join('\n');
const decide = async (username, { id }, action) =>
  (await desk.as(username)).send('POST', `payment/bankfiles/${id}/delivery`, { action });

async function released(amount = '10.00') {
  const payment = await pay(await owner(), amount);
  await desk.settle();
  await (await officer()).put(`payment/payments/authorise/${payment.id}`);
  await desk.settle();
  return readPayment(await officer(), payment);
}

async function collect(name, content, modified?) {
  bank.publish(name, content, modified);
  await visit();
  await visit();
}

beforeAll(async () => {
  await bank.start();
  client = await newClient(desk, { AUD: '5000' });
  channel = await (
    await officer()
  ).post(
    'tenant/globalconfigs/channels',
    fileChannel({ name: 'Harbour Client Money', accountNumber: '77001122' }),
  );
  await (
    await officer()
  ).post(`company/settings/channel/${client.id}`, { channelIds: [channel.id], blockedChannelIds: [] });
});
beforeEach(() => void (bank.received = []));
afterAll(() => bank.stop());

describe('sending', () => {
  test('leaves alone a file that was made before the connection, and sends the next once', async () => {
    await released();
    const byHand = await (await officer()).post('payment/bankfiles', { channelId: channel.id });
    await configure();
    const payment = await released();
    await visit();
    await visit();

    const file = await lastFile();
    expect([byHand.delivery, file.delivery, await statusOf(payment)]).toEqual([
      'byHand',
      'delivered',
      'sentToBank',
    ]);
    expect(bank.received).toEqual([
      { name: file.name, content: (await (await officer()).get(`payment/bankfiles/${file.id}`)).toString() },
    ]);
    expect(await connection.read()).toMatchObject({
      state: 'working',
      lastSuccessTime: desk.clock.now().toISOString(),
    });
  });

  test('makes no file while the server is busy, has another key or refuses the password, and signs in by key', async () => {
    const payment = await released();
    bank.busy = true;
    await visit();
    expect((await connection.read()).state).toBe('failing');
    bank.busy = false;
    await configure({ hostKey: `SHA256:${'A'.repeat(43)}` });
    await visit();
    expect(await lastError()).toContain(`its host key is ${bank.settings().hostKey}`);
    await configure({ password: 'wrong-one' });
    await visit();
    expect(await lastError()).toMatch(/authentication methods failed/);
    expect(await statusOf(payment)).toBe('sending');

    await configure({ password: '', privateKey: bank.clientKey });
    await visit();
    expect(bank.received).toHaveLength(1);
  });

  test.each([
    ['an upload that times out', 'WRITE', () => timeOut(), /no answer in time/],
    ['an upload that the server refuses', 'WRITE', ({ refuse }) => refuse(), /Could not write/],
    ['an upload that the server loses', 'WRITE', ({ pretend }) => pretend(), /did not arrive whole/],
    ['a rename that the server refuses', 'RENAME', ({ refuse }) => refuse(), /Could not rename/],
    ['a rename that never reaches the server', 'RENAME', () => timeOut(), /no answer in time/],
  ])('sends a file once, and whole, after %s', async (_, operation, fault, error) => {
    await released();
    bank.onNext(operation, fault);
    await visit();
    expect([bank.received, await lastError()]).toEqual([[], expect.stringMatching(error)]);
    expect((await (await officer()).send('GET', `payment/bankfiles/${(await lastFile()).id}`)).code).toBe(
      'fileOnItsWay',
    );

    await visit();
    await visit();
    expect(bank.received.map(({ content }) => content.trim().endsWith('</Document>'))).toEqual([true]);
    expect([(await lastFile()).delivery, [...bank.files.keys()]]).toEqual(['delivered', []]);
  });

  test('finds its file on the server when the answer to the rename was lost', async () => {
    await released();
    bank.takesFiles = false;
    bank.onNext('RENAME', ({ carryOut }) => carryOut() && bank.hangUp());
    await visit();
    await visit();
    bank.takesFiles = true;
    bank.files.clear();
    expect([bank.received.length, (await lastFile()).delivery]).toEqual([1, 'delivered']);
  });

  test("never sends again after a restart in mid-rename, and takes the bank's report as proof", async () => {
    const payment = await released();
    await restartMidCall(
      desk,
      (reached) => bank.onNext('RENAME', ({ carryOut }) => carryOut() && reached()),
      () => bank.hangUp(),
    );
    await visit();
    await visit();
    const file = await lastFile();
    expect([bank.received.length, file.delivery]).toEqual([1, 'inDoubt']);
    expect(await notices()).toContain(`Ask the bank whether it received ${file.referenceNo}`);

    await collect('proof.xml', statusReport(file.referenceNo, { group: ['ACSC'] }));
    expect([bank.received.length, (await lastFile()).delivery, await statusOf(payment)]).toEqual([
      1,
      'delivered',
      'completed',
    ]);
  });

  test('takes two people to send a file in doubt again, and then refunds nothing on a rejection alone', async () => {
    const payment = await released();
    bank.onNext('RENAME', ({ refuse }) => {
      bank.files.clear();
      refuse();
    });
    await visit();
    await visit();
    const file = await lastFile();
    expect((await decide('settlement', file, 'takeByHand')).code).toBe('wrongStatus');
    await decide('settlement', file, 'sendAgain');
    expect((await decide('settlement', file, 'sendAgain')).code).toBe('secondPersonSendsAgain');
    await visit();
    expect(bank.received).toEqual([]);
    await decide('settlement2', file, 'sendAgain');
    await visit();
    expect(bank.received).toHaveLength(1);

    await collect('second-copy.xml', statusReport(file.referenceNo, { group: ['RJCT', 'NARR'] }));
    expect(await statusOf(payment)).toBe('sentToBank');
    expect(await notices()).toContain('second-copy.xml does not fit our records');
  });

  test('takes its upload back when a payment is failed after a refused rename, so that the file can be withdrawn', async () => {
    const payment = await released();
    bank.onNext('RENAME', ({ refuse }) => refuse());
    await visit();
    const file = await lastFile();
    await (
      await officer()
    ).put(`payment/payments/outcome/${payment.id}`, { outcome: 'failed', reason: 'Recalled' });
    await visit();
    const uploads = [...bank.files.keys()].filter((path) => path.includes(file.referenceNo));
    expect([file.delivery, uploads, bank.received]).toEqual(['sending', [], []]);
    expect((await decide('settlement', file, 'withdraw')).data.delivery).toBe('withdrawn');
  });

  test('holds back a waiting file whose payment has been failed, and lets nobody carry it to the bank', async () => {
    await configure({ automatic: false });
    await released();
    await visit();
    const file = await (await officer()).post('payment/bankfiles', { channelId: channel.id });
    const rejection = () => {
      const form = new FormData();
      form.append(
        'files',
        new Blob([statusReport(file.referenceNo, { group: ['RJCT', 'AC01'] })]),
        'by-mail.xml',
      );
      return form;
    };
    for (const username of ['settlement', 'settlement2'])
      await (await desk.as(username)).post('payment/bankfiles/status', rejection());
    await visit();
    expect(await lastError()).toContain(`${file.referenceNo} is held back`);

    expect((await decide('settlement', file, 'takeByHand')).code).toBe('fileHeldBack');
    expect((await decide('settlement', file, 'withdraw')).data.delivery).toBe('withdrawn');
    expect((await (await officer()).send('GET', `payment/bankfiles/${file.id}`)).status).toBe(409);

    await released();
    const sound = await (await officer()).post('payment/bankfiles', { channelId: channel.id });
    expect((await decide('settlement', sound, 'takeByHand')).data.delivery).toBe('byHand');
    await visit();
    expect([bank.received, (await connection.read()).state]).toEqual([[], 'working']);
    await configure();
  });
});

describe('collecting', () => {
  test('gives the money back once for a rejection that is repeated, and reports a contradiction', async () => {
    const [before] = (await balancesOf(await owner())).AUD;
    const payment = await released('100.00');
    await visit();
    const { referenceNo } = await lastFile();
    const rejection = statusReport(referenceNo, { group: ['RJCT', 'AC04'] });
    bank.publish('copy.xml', rejection);
    bank.publish('reworded.xml', `${rejection}\n`);
    await collect('first.xml', rejection);
    expect([await statusOf(payment), (await balancesOf(await owner())).AUD[0]]).toEqual(['failed', before]);

    await collect('late.xml', statusReport(referenceNo, { group: ['ACSC'] }));
    expect(await statusOf(payment)).toBe('failed');
    expect(await notices()).toContain('late.xml does not fit our records');
  });

  test('waits for a file that is growing, temporary or unmarked, and gets past one that is malformed', async () => {
    const payment = await released();
    await visit();
    const report = statusReport((await lastFile()).referenceNo, { group: ['ACSC'] });
    bank.publish('paid.xml.tmp', report);
    bank.publish('old.xml', report, new Date('1999-01-01'));
    for (const length of [100, 200, 300]) {
      bank.publish('paid.xml', report.slice(0, length));
      await visit();
      expect((await connection.read()).state).toBe('working');
    }
    await visit();
    expect(await lastError()).toMatch(/paid\.xml.*not well-formed/);

    await configure({ markerSuffix: '.done' });
    await collect('paid.xml', report);
    expect(await statusOf(payment)).toBe('sentToBank');
    await collect('paid.xml.done', '');
    expect(await statusOf(payment)).toBe('completed');
    await configure({ markerSuffix: '' });
  });

  test('takes a statement in once, through an unknown account, a time-out and a restart', async () => {
    const payment = await released('25.00');
    await visit();
    const entries = [
      ['300.00', client.referenceNo],
      ['-25.00', payment.referenceNo],
    ];
    const statement = camtStatement({ account: '77001122', day: '2026-06-16', closing: '275.00', entries });
    await collect('day.xml', statement);
    expect(await notices()).toMatch(/not taken in.*77001122/);

    await (
      await desk.as('treasury')
    ).post('account/capitalaccounts', {
      name: 'Coastal client money',
      bankName: 'Coastal Mutual',
      accountNumber: '77001122',
      currencyCode: 'AUD',
      purpose: 'clientMoney',
    });
    bank.onNext('READ', () => timeOut());
    await desk.advance(15 * 60_000);
    expect(await lastError()).toMatch(/Could not read.*no answer in time/);
    await restartMidCall(
      desk,
      (reached) => bank.onNext('READ', () => reached()),
      () => bank.hangUp(),
    );
    await collect('day-again.xml', `${statement}\n`);

    expect(await statusOf(payment)).toBe('completed');
    expect(
      await desk.query(`select status from deposits where company_id = '${client.id}' and minor = 30000`),
    ).toHaveLength(1);
    expect(
      await desk.query(`select from statement_lines where bank_reference like '77001122-%'`),
    ).toHaveLength(2);
  });
});
