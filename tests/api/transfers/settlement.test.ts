import { randomUUID } from 'node:crypto';
import fs from 'node:fs';
import { describe, expect, test } from 'vitest';
import { PAYMENT_STATUSES } from '#shared/modules/transfers/payments/contract';
import { validateXML } from 'xmllint-wasm';
import {
  addBeneficiary,
  authoriseAndSend,
  balancesOf,
  IN_THE_US,
  newClient,
  newUser,
  pay,
  paymentTo,
} from '../../support/business';
import { useDesk } from '../../support/desk';
import { expectFiltersAgree } from '../../support/filters';
import { decideOn } from '../../support/money-in';
import { act, filesOf, readPayment as read, statusReport } from '../../support/payments';
import { referenceFolder } from '../../support/reference';

const desk = useDesk();
const officers = async () => [await desk.as('settlement'), await desk.as('settlement2')];
const ISO = `${referenceFolder}/banking/schemas/iso20022`;
const debtor = { name: 'Harbour & Co Client Money', accountNumber: '55201101', bic: 'SBOXAU20' };
const aba = {
  bankAbbreviation: 'CBA',
  userName: 'Harbour FX',
  userNumber: '1500',
  bsb: '062-000',
  accountNumber: '00451234',
  remitter: 'Harbour',
  balancing: true,
  accountInHeader: false,
  finalNewline: true,
};

/** A client whose payments go by a channel of its own, and by no other when `only`. */
async function clientOn(details, balances, { only = false } = {}) {
  const [officer] = await officers();
  const client = await newClient(desk, balances);
  const others = (await officer.get('tenant/globalconfigs/channels')).map((each) => each.id);
  const scope = {
    enabled: true,
    forEveryone: false,
    priority: 500,
    currencies: [],
    countries: [],
    blacklist: [],
    carriesPobo: true,
  };
  const channel = await officer.post('tenant/globalconfigs/channels', {
    ...scope,
    name: randomUUID(),
    rail: 'any',
    cutOff: null,
    timeZone: 'Australia/Sydney',
    maxPerFile: 100,
    debtor,
    aba,
    ...details,
  });
  await officer.post(`company/settings/channel/${client.id}`, {
    channelIds: [channel.id],
    blockedChannelIds: only ? others : [],
    audMethod: details.rail === 'directEntry' ? 'directEntry' : null,
  });
  return { ...client, channel };
}

async function fileOf(channel, payments) {
  const [officer] = await officers();
  await desk.settle();
  await officer.put('payment/payments/authorise/batch', { payments: payments.map(({ id }) => ({ id })) });
  await desk.settle();
  const file = await officer.post('payment/bankfiles', { channelId: channel.id });
  return { ...file, content: (await officer.get(`payment/bankfiles/${file.id}`)).toString() };
}

const report = async (content, username = 'settlement') =>
  (await desk.as(username)).send('POST', 'payment/bankfiles/status', filesOf({ 'status.xml': content }));
const resultsOf = async (content, username?) =>
  (await report(content, username)).data.map((line) => line.result);

/** The kinds of work for settlement under which the payment is listed. */
async function queuesOf({ referenceNo }) {
  const [[officer], queues] = [await officers(), []];
  for (const work of ['decision', 'keying', 'file'])
    if ((await officer.get(`payment/payments?search=${referenceNo}&waitsFor=${work}`)).length > 0)
      queues.push(work);
  return queues;
}

describe('routing', () => {
  const verdicts = async (query) =>
    Object.fromEntries(
      (
        await (
          await officers()
        )[0].get(`tenant/globalconfigs/availablechannels?${new URLSearchParams(query)}`)
      ).map((each) => [each.name, each.verdict]),
    );

  test('sends AUD by NPP, switches to Direct Entry above the threshold, and says why', async () => {
    const local = { currencyCode: 'AUD', countryCode: 'AU', to: 'local' };
    expect(await verdicts({ ...local, amount: '1000000' })).toMatchObject({
      'Sandbox NPP': 'chosen',
      'Direct Entry': 'outranked',
      'SWIFT by file': 'notAssigned',
    });
    expect(await verdicts({ ...local, amount: '1000000.01' })).toMatchObject({
      'Sandbox NPP': 'audMethod',
      'Direct Entry': 'chosen',
    });
    expect(await verdicts({ currencyCode: 'USD', countryCode: 'IR' })).toMatchObject({
      'Sandbox NPP': 'currency',
      'SWIFT by file': 'blacklisted',
      'Sandbox bank': 'chosen',
    });
  });

  test('refuses what no channel can carry, and what the company may not send', async () => {
    const { id, admin } = await clientOn(
      { delivery: 'manual', rail: 'swift', blacklist: ['US'] },
      { USD: '100', AUD: '100' },
      { only: true },
    );
    const send = async (payee) =>
      admin.send('POST', 'payment/payments', paymentTo(await addBeneficiary(admin, payee), '10'));
    expect(await send(IN_THE_US)).toMatchObject({
      code: 'methodUnavailable',
      detail: expect.stringContaining('USD to United States'),
    });
    await (
      await officers()
    )[0].post(`company/settings/paycapabilities/${id}`, {
      domestic: false,
      international: true,
      card: true,
      mobileWallet: true,
      pobo: true,
    });
    expect((await send({})).code).toBe('notEnabledForCompany');
  });

  test('can be overruled by staff, which voids authorisations', async () => {
    const { admin } = await newClient(desk, { AUD: '300000' });
    const [officer] = await officers();
    const channels = await officer.get('tenant/globalconfigs/channels');
    const payment = await pay(admin, '250000.01');
    await desk.settle();
    await act(officer, 'authorise', payment);
    const before = await read(admin, payment);
    const channelId = channels.find((each) => each.name === 'Direct Entry').id;
    expect((await act(officer, 'channel', payment, { channelId })).data).toMatchObject({
      channelName: 'Direct Entry',
      authorisations: 0,
    });
    expect(await read(admin, payment)).toEqual(before);
  });
});

test('a change of authorisation rules needs a second person, and can free one channel of authorisers', async () => {
  const { admin, channel, id: companyId } = await clientOn({ delivery: 'connected' }, { AUD: '1000' });
  const [first, second] = [await desk.as('admin'), await newUser(desk, 'Administrator')];
  const PATH = 'tenant/globalconfigs/authpaymentrule';
  const { rules: before } = await first.get(PATH);
  async function change(rules) {
    const { proposal } = await first.post(PATH, { rules });
    const decision = { proposalId: proposal.id, approve: true };
    expect((await first.send('PATCH', PATH, decision)).code).toBe('secondPersonApprovesRules');
    expect((await second.ok('PATCH', PATH, decision)).rules).toEqual(rules);
  }
  await change([{ channelId: channel.id, aboveAud: '100', authorisers: 2 }]);
  const [small, large] = [await pay(admin, '100'), await pay(admin, '100.01')];
  const byStaff = await first.post(
    'payment/payments',
    paymentTo(await addBeneficiary(admin), '5', { companyId }),
  );
  await desk.advance(0);
  await change(before);
  expect((await read(first, small)).status).toBe('sentToBank');
  expect([await read(first, large), await read(first, byStaff)]).toMatchObject([
    { authorisersNeeded: 2 },
    { status: 'awaitingAuthorisation', authorisersNeeded: 1 },
  ]);
});

describe('a pain.001 file', () => {
  const awkward = {
    ...IN_THE_US,
    name: 'Müller & Söhne <R&D;> 株式会社',
    address: 'Улица Ленина 5, '.repeat(6),
    city: 'Köln',
    state: 'Nordrhein-Westfalen',
    identificationType: 'other',
    identificationNumber: '12.345/0001-95',
    identificationCountryCode: 'BR',
  };

  async function written(delivery) {
    const { admin, channel, referenceNo } = await clientOn(
      { delivery },
      { USD: '1000', EUR: '100', JPY: '20000', AUD: '100' },
    );
    const payments = [
      await pay(admin, '100.10', { payee: awkward, chargeType: 'OUR', reference: 'A &amp; B' }),
      await pay(admin, '20', {
        payee: {
          countryCode: 'DE',
          currencyCode: 'EUR',
          bankCode: '',
          bankName: '',
          address: '',
          accountNumber: 'DE89370400440532013000',
        },
      }),
      await pay(admin, '10000', { payee: { countryCode: 'JP', currencyCode: 'JPY', bankCode: 'MNTOJPJT' } }),
      await pay(admin, '5'),
    ];
    return { ...(await fileOf(channel, payments)), admin, channel, payments, customerNumber: referenceNo };
  }

  test.each(['pain.001.001.09', 'pain.001.001.03'])(
    'in %s carries every payment whole, in one file only',
    async (format) => {
      const { id, content, admin, channel, payments, customerNumber } = await written(format);
      const [officer] = await officers();
      const { uetr, status } = await read(admin, payments[0]);
      expect(status).toBe('sentToBank');
      for (const expected of [
        '<CtrlSum>10125.1</CtrlSum>',
        'Ccy="JPY">10000<',
        'Muller &amp; Sohne R&amp;D; ZhuShiHuiShe',
        'A &amp;amp; B',
        '<CtrySubDvsn>Nordrhein-Westfalen',
        '<Id>12.345/0001-95',
        '<ChrgBr>DEBT',
        '<IBAN>DE89',
        '<Cd>AUBSB',
        uetr,
        customerNumber,
      ])
        expect(content).toContain(expected);
      expect(content.match(/Ulitsa/g)).toHaveLength(6);
      expect((await officer.get(`payment/bankfiles/${id}`)).toString()).toBe(content);
      expect((await officer.send('POST', 'payment/bankfiles', { channelId: channel.id })).code).toBe(
        'nothingToFile',
      );
    },
  );

  test.skipIf(!referenceFolder).each(['pain.001.001.09', 'pain.001.001.03'])(
    'passes the schema of %s',
    async (format) => {
      const { errors } = await validateXML({
        xml: (await written(format)).content,
        schema: fs.readFileSync(`${ISO}/${format}.xsd`, 'utf8'),
      });
      expect(errors).toEqual([]);
    },
  );

  test('leaves out a payee who was listed after the release, until the match is passed', async () => {
    const { admin, channel } = await clientOn({ delivery: 'pain.001.001.09' }, { AUD: '100' });
    const name = 'Vorlund Kestrel Shipping';
    await authoriseAndSend(desk, await pay(admin, '5', { payee: { name } }));
    const [[officer], compliance] = [await officers(), await desk.as('compliance')];
    const file = () => officer.send('POST', 'payment/bankfiles', { channelId: channel.id });
    await compliance.post('compliance/watchlist', { name, entityType: 'organisation' });
    await desk.settle();
    expect((await file()).code).toBe('nothingToFile');

    const [ticket] = await compliance.get('compliance/alerts?status=open&search=Vorlund');
    await compliance.put(`compliance/alerts/handle/${ticket.id}`, {
      action: 'pass',
      comment: 'Another company',
    });
    await desk.settle();
    expect((await file()).data.payments).toBe(1);
  });

  test('made twice at once has each payment once', async () => {
    const { admin, channel } = await clientOn({ delivery: 'pain.001.001.09' }, { AUD: '100' });
    const payment = await pay(admin, '5');
    await authoriseAndSend(desk, payment);
    expect(await queuesOf(payment)).toEqual(['file']);
    const replies = await Promise.all(
      (await officers()).map((officer) =>
        officer.send('POST', 'payment/bankfiles', { channelId: channel.id }),
      ),
    );
    expect(replies.map((reply) => reply.code ?? reply.data.payments).sort()).toEqual([1, 'nothingToFile']);
    expect(await queuesOf(payment)).toEqual([]);
  });
});

describe('an ABA file', () => {
  const DIRECT_ENTRY = { delivery: 'aba', rail: 'directEntry' };

  test('has its fields in their places, and balances', async () => {
    const { admin, channel } = await clientOn(DIRECT_ENTRY, { AUD: '5000' });
    const payments = [
      await pay(admin, '1234.56', {
        payee: { name: 'Zoë Café', accountNumber: '00012345' },
        reference: 'INV 42',
      }),
      await pay(admin, '0.01', { reason: 'salary' }),
    ];
    const { content, referenceNo } = await fileOf(channel, payments);
    const records = content.split('\r\n');
    expect(records.map((record) => record.length)).toEqual([120, 120, 120, 120, 120, 0]);
    expect(records[0].trimEnd()).toBe(
      `0${' '.repeat(17)}01CBA       Harbour FX                001500${referenceNo} 160626`,
    );
    expect(records[1]).toBe(
      '1062-000 00012345 500000123456Zoe Cafe                        INV 42            062-000 00451234Harbour         00000000',
    );
    expect([records[2].slice(18, 30), records[3].slice(0, 30)]).toEqual([
      '530000000001',
      '1062-000 00451234 130000123457',
    ]);
    expect(records[4].trimEnd()).toBe(
      `7999-999${' '.repeat(12)}000000000000001234570000123457${' '.repeat(24)}000003`,
    );
  });

  test.each([
    [
      { name: 'The Very Long Trading Name Company Pty Ltd' },
      '',
      "32 Latin characters for the beneficiary's name",
    ],
    [{}, '付款给供应商的货款', '18 Latin characters for the reference'],
    [{ accountNumber: '1234567890' }, '', '9 Latin characters for the account number'],
  ])('takes nothing that would have to be cut: %j %s', async (payee, reference, detail) => {
    const { admin } = await clientOn(DIRECT_ENTRY, { AUD: '10' }, { only: true });
    const reply = await admin.send(
      'POST',
      'payment/payments',
      paymentTo(await addBeneficiary(admin, payee), '1', { reference }),
    );
    expect(reply).toMatchObject({ code: 'tooLongForBank', detail: expect.stringContaining(detail) });
  });
});

describe('a pain.002 report', () => {
  async function sent(count) {
    const { admin, channel } = await clientOn({ delivery: 'pain.001.001.09' }, { AUD: '1000' });
    const payments = [];
    for (let made = 0; made < count; made++) payments.push(await pay(admin, '100'));
    return {
      admin,
      channel,
      payments,
      references: payments.map((each) => `${each.referenceNo}-1`),
      messageId: (await fileOf(channel, payments)).referenceNo,
    };
  }

  test('completes and fails payments once, however it was saved, and reports what contradicts them', async () => {
    const {
      admin,
      messageId,
      references: [one, two, three],
    } = await sent(3);
    const content = statusReport(messageId, {
      payments: { [one]: ['ACSC'], [two]: ['RJCT', 'AC04'], [three]: ['ACSP'], ELSEWHERE: ['ACSC'] },
    });
    expect(await resultsOf(content)).toEqual(['completed', 'needsSecondPerson', 'pending', 'unknown']);
    expect(await resultsOf(content, 'settlement2')).toEqual(['alreadyKnown', 'failed', 'pending', 'unknown']);
    for (const saved of [
      Buffer.from(`\uFEFF${content}`, 'utf16le'),
      `\uFEFF${content}`,
      `\r\n${content}`,
      content.replace(/<(\/?)(?=[A-Z])/g, '<$1p:').replace('xmlns=', 'xmlns:p='),
    ])
      expect(await resultsOf(saved)).toEqual(['alreadyKnown', 'alreadyKnown', 'pending', 'unknown']);
    expect(
      await resultsOf(statusReport(messageId, { payments: { [one]: ['RJCT'], [two]: ['ACSC'] } })),
    ).toEqual(['contradicts', 'contradicts']);
    expect(await balancesOf(admin)).toEqual({ AUD: ['800.00', '100.00'] });
  });

  test('that rejects the file fails all of it, unless the bank says that it already has the file', async () => {
    const { admin, messageId } = await sent(2);
    expect(await resultsOf(statusReport(messageId, { group: ['RJCT', 'DU01'] }))).toEqual([
      'duplicate',
      'duplicate',
    ]);
    const rejection = statusReport(messageId, { group: ['RJCT', 'FF01'] });
    await report(rejection);
    expect(await resultsOf(rejection)).toEqual(['needsSecondPerson', 'needsSecondPerson']);
    expect(await balancesOf(admin)).toEqual({ AUD: ['800.00', '200.00'] });
    expect(await resultsOf(rejection, 'settlement2')).toEqual(['failed', 'failed']);
    expect(await balancesOf(admin)).toEqual({ AUD: ['1000.00', '0.00'] });
  });

  test('on an attempt that was retried leaves the new attempt alone', async () => {
    const {
      admin,
      channel,
      payments: [payment],
      messageId,
    } = await sent(1);
    const [officer, other] = await officers();
    const rejection = statusReport(messageId, { group: ['RJCT'] });
    await report(rejection);
    await act(other, 'outcomedecision', payment, { approve: true });
    await act(other, 'retry', payment);
    await desk.settle();
    expect((await act(other, 'authorise', payment)).code).toBe('creatorCannotAuthorise');
    expect((await fileOf(channel, [payment])).content).toContain(`<EndToEndId>${payment.referenceNo}-2<`);
    expect(await resultsOf(rejection)).toEqual(['alreadyKnown']);
    expect([(await read(officer, payment)).status, await balancesOf(admin)]).toEqual([
      'sentToBank',
      { AUD: ['900.00', '100.00'] },
    ]);
  });

  test.each([
    ['<?xml version="1.0"?>\n<Document>\n<Open></Document>', 'line 3'],
    ['<?xml version="1.0"?><!DOCTYPE a [<!ENTITY b "c">]><a>&b;</a>', 'document type'],
    ['<?xml version="1.0"?><Document><Other/></Document>', 'not a pain.002'],
  ])('that cannot be read says why: %s', async (content, cause) => {
    expect(await report(content)).toMatchObject({
      code: 'unreadableFile',
      detail: expect.stringContaining(cause),
    });
  });

  test.skipIf(!referenceFolder).each([
    ['goldman_sachs-pain_002_v3_accepted', [['GSDGFKfLURaHb', 'ACCP']]],
    ['goldman_sachs-pain_002_v3_group_accepted', [['CLIENT NAME_2023-09-06:04', 'ACTC']]],
    ['nordea-pain_002_v3_group_reject', [['MSGID-PS-TEST-0708-01', 'RJCT']]],
    [
      'nordea-pain_002_v3_txn_reject',
      [
        ['ENDTOENDID-950-TEST2-2807-02', 'RJCT'],
        ['ENDTOENDID-950-TEST2-2807-01', 'RJCT'],
      ],
    ],
  ])("is read from a bank's sample: %s", async (name, expected) => {
    const { data } = await report(fs.readFileSync(`${ISO}/samples/${name}.xml`));
    expect(data.map((line) => [line.reference, line.bankStatus])).toEqual(expected);
  });
});

test('bank statements of several formats are read in order, and a bad one is refused by name', async () => {
  const [officer] = await officers();
  const preview = (files) =>
    officer.send('POST', 'tenant/reconciliations/statements/preview', filesOf(files));
  const mt940 = ':20:A\n:25:55201100\n:60F:C260615AUD10,\n:61:260616D6,76NCHGFEE\n:62F:C260616AUD3,24\n';
  expect(
    (await preview({ 'day.sta': mt940, 'day.csv': 'Date,Amount,Reference\n2026-06-16,5,DP-1' })).data,
  ).toMatchObject([
    {
      account: '55201100',
      currencyCode: 'AUD',
      openingBalance: '10.00',
      closingBalance: '3.24',
      entries: [{ amount: '-6.76', valueDate: '2026-06-16', reference: 'FEE' }],
    },
    { openingBalance: null, entries: [{ amount: '5.00', reference: 'DP-1' }] },
  ]);
  expect((await preview({ 'cut.sta': mt940.slice(0, -23) })).detail).toMatch(
    /^cut\.sta cannot be read: line 3 /,
  );
});

test('by hand, one officer completes a payment, but reversing, failing or returning it takes two', async () => {
  const { admin } = await clientOn({ delivery: 'manual' }, { USD: '1000' });
  const [first, second] = await officers();
  const payment = await pay(admin, '100', { payee: IN_THE_US });
  await authoriseAndSend(desk, payment);
  expect([await queuesOf(payment), (await read(first, payment)).keyIn]).toEqual([['keying'], null]);
  expect((await act(first, 'keyin', payment)).data).toMatchObject({
    status: 'sentToBank',
    keyIn: { accountNumber: '12345678' },
  });
  expect((await act(second, 'keyin', payment)).code).toBe('wrongStatus');
  for (const other of [second, await desk.as('sales')]) expect((await read(other, payment)).keyIn).toBeNull();
  expect(await queuesOf(payment)).toEqual([]);
  async function correct(body) {
    const before = [await read(admin, payment), await balancesOf(admin)];
    await first.put(`payment/payments/outcome/${payment.id}`, { reason: 'Per the bank', ...body });
    expect((await act(first, 'outcomedecision', payment, { approve: true })).code).toBe(
      'secondPersonDecides',
    );
    expect([await read(admin, payment), await balancesOf(admin)]).toEqual(before);
    expect(await queuesOf(payment)).toEqual(['decision']);
    const { status } = (await act(second, 'outcomedecision', payment, { approve: true })).data;
    expect(await desk.problems()).toEqual([]);
    return [status, ...(await balancesOf(admin)).USD];
  }

  await act(first, 'complete', payment);
  expect(await correct({ outcome: 'reversed' })).toEqual(['sentToBank', '890.00', '110.00']);
  expect((await read(first, payment)).keyIn).toBeNull();
  expect(await correct({ outcome: 'failed' })).toEqual(['failed', '1000.00', '0.00']);
  await act(second, 'retry', payment);
  await authoriseAndSend(desk, payment);
  await act(first, 'complete', payment);
  await act(first, 'enquiry', payment, { kind: 'recallRequested', note: 'Case 77' });
  expect(JSON.stringify(await read(admin, payment))).not.toContain('Case 77');
  expect(
    (await act(first, 'outcome', payment, { outcome: 'returned', amount: '100.01', reason: 'x' })).code,
  ).toBe('returnExceedsPayment');
  expect(await correct({ outcome: 'returned', amount: '85' })).toEqual(['returned', '975.00', '0.00']);
  expect((await act(first, 'retry', payment)).code).toBe('wrongStatus');
});

test('a payment is not offered for keying in while frozen or failing, nor retried to an account since changed', async () => {
  const { id, admin } = await clientOn({ delivery: 'manual' }, { AUD: '1000' });
  const [first, second] = await officers();
  const payment = await pay(admin, '100');
  await authoriseAndSend(desk, payment);
  const keyIn = async () => (await read(first, payment)).keyIn;
  const setStatus = (status) => desk.query(`update companies set status = '${status}' where id = '${id}'`);
  await setStatus('frozen');
  expect((await act(first, 'keyin', payment)).code).toBe('wrongStatus');
  await setStatus('active');
  await act(first, 'keyin', payment);
  await setStatus('frozen');
  expect(await keyIn()).toBeNull();
  await setStatus('active');
  expect(await keyIn()).not.toBeNull();
  await act(first, 'outcome', payment, { outcome: 'failed', reason: 'Wrong account' });
  expect(await keyIn()).toBeNull();

  await act(second, 'outcomedecision', payment, { approve: true });
  await desk.query(
    `update beneficiaries set account_number = '99887766' where id = '${payment.beneficiaryId}'`,
  );
  expect((await act(first, 'retry', payment)).code).toBe('beneficiaryChanged');
});

test('a payee confirmed after the release is not paid, and what fails or comes back is frozen until two officers release it', async () => {
  const { id, admin } = await clientOn({ delivery: 'manual' }, { AUD: '1000' });
  const [[first, second], name] = [await officers(), 'Drevanko Ostrel Metals'];
  const payee = await addBeneficiary(admin, { name });
  const payments = [];
  for (const amount of ['100', '200']) {
    payments.push(await admin.post('payment/payments', paymentTo(payee, amount)));
    await authoriseAndSend(desk, payments.at(-1));
  }
  const [unsent, sent] = payments;
  await act(first, 'complete', sent);
  await (await desk.as('compliance')).post('compliance/watchlist', { name, entityType: 'organisation' });
  await desk.settle();
  expect((await read(first, unsent)).allowedActions).not.toContain('keyIn');
  expect((await act(first, 'keyin', unsent)).code).toBe('wrongStatus');

  await decideOn(desk, payee, 'freeze');
  await act(first, 'outcome', unsent, { outcome: 'failed', reason: 'Not sent' });
  await act(first, 'outcome', sent, { outcome: 'returned', amount: '190', reason: 'Blocked' });
  for (const payment of payments) await act(second, 'outcomedecision', payment, { approve: true });
  const wallet = () =>
    desk.query(`select available::int, frozen::int from balances where company_id = '${id}'`);
  expect([await wallet(), await desk.problems()]).toEqual([[{ available: 70_000, frozen: 29_000 }], []]);
  expect((await act(first, 'retry', unsent)).code).toBe('wrongStatus');

  for (const officer of ['compliance', 'admin']) await decideOn(desk, payee, 'release', officer);
  expect(await wallet()).toEqual([{ available: 99_000, frozen: 0 }]);
  expect((await act(first, 'retry', unsent)).status).toBe(200);
});

test('a connected bank is not sent a payment whose payee was listed while it waited, until the match is passed', async () => {
  const [{ admin }, [officer]] = [await newClient(desk, { AUD: '100' }), await officers()];
  const name = 'Halvorix Brandt Cargo';
  const payment = await pay(admin, '5', { payee: { name } });
  await desk.settle();
  await act(officer, 'authorise', payment);
  await (await desk.as('compliance')).post('compliance/watchlist', { name, entityType: 'organisation' });
  await desk.advance(5000);
  expect((await read(officer, payment)).status).toBe('sending');
  await decideOn(desk, { id: payment.beneficiaryId }, 'pass');
  expect((await read(officer, payment)).status).toBe('sentToBank');
});

test("after the cut-off a payment waits for the currency's next business day, which the client sees first", async () => {
  const { admin } = await clientOn({ delivery: 'connected', cutOff: '17:30' }, { USD: '1000' });
  const beneficiary = await addBeneficiary(admin, IN_THE_US);
  const previewAt = async (moment) => {
    await desk.advanceTo(moment);
    return (await desk.as(admin.username)).get(
      `payment/payments/preview?beneficiaryId=${beneficiary.id}&currencyCode=USD&amount=10`,
    );
  };
  expect(await previewAt('2026-06-18T07:29:00Z')).toMatchObject({ sendDate: '2026-06-18', isDelayed: false });
  // Friday the 19th is a US holiday.
  expect(await previewAt('2026-06-18T07:30:00Z')).toMatchObject({ sendDate: '2026-06-22', isDelayed: true });
  const payment = await (
    await desk.as(admin.username)
  ).post('payment/payments', paymentTo(beneficiary, '10'));
  expect(payment.status).toBe('scheduled');
  await desk.advanceTo('2026-06-21T14:00:00Z');
  expect((await read(await desk.as(admin.username), payment)).status).toBe('systemProcessing');
});

test('a list of payments filters by the status that its reader sees', async () => {
  const { admin } = await newClient(desk, { AUD: '1000' });
  const [stopped] = [await pay(admin, '10'), await pay(admin, '11')];
  await desk.settle();
  await (await desk.as('settlement')).put(`payment/payments/stop/${stopped.id}`, { reason: 'Asked to' });
  const statuses = [...PAYMENT_STATUSES, 'systemProcessing'];
  await expectFiltersAgree(await desk.as('admin'), 'payment/payments', statuses);
  expect(await expectFiltersAgree(admin, 'payment/payments', statuses)).toMatchObject([
    { status: 'systemProcessing' },
    { status: 'failed' },
  ]);
});
