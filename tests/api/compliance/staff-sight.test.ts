import { beforeAll, describe, expect, test } from 'vitest';
import { allows } from '#shared/access/permissions';
import { ENDPOINTS, FEEDS } from '#shared/contracts';
import { DEPOSIT_STATUSES } from '#shared/modules/transfers/deposits/contract';
import { PAYMENT_STATUSES } from '#shared/modules/transfers/payments/contract';
import { newClient, newUser, pay, paymentTo } from '../../support/business';
import { creditByHand, LISTED, release, trueView } from '../../support/compliance';
import { useDesk } from '../../support/desk';
import { decideOn, newAccount, transferIn } from '../../support/money-in';
import { act } from '../../support/payments';

const desk = useDesk();
const ROLES = ['Sales', 'Account manager', 'Trader', 'Treasury', 'Settlement', 'Senior manager', 'Director'];
const TODAY = { from: '2026-06-16', to: '2026-06-16' };
const COLUMNS = {
  payments: ['client', 'status'],
  deposits: ['client', 'status', 'payer'],
  clients: ['client', 'status'],
};

async function newReader(role) {
  const user = await newUser(desk, role);
  return Object.assign(user, { permissions: (await user.get('user/v2/users/profile')).permissions });
}

const permitted = ({ permissions }, contracts) =>
  contracts.filter(({ access }) => access !== 'public' && allows(access, permissions));
const textOf = ({ data, ...rest }) =>
  Buffer.isBuffer(data) ? (data.includes('%PDF') ? 'PDF' : data.toString()) : { ...rest, data };

/** Every read, export and report that the user is permitted, with `id` wherever one is wanted. */
async function readsOf(reader, companyId, id) {
  const seen = [];
  for (const { path, method, query } of permitted(reader, ENDPOINTS).filter(
    (each) => each.method === 'GET',
  )) {
    const filter = query && 'companyId' in query.shape ? `?companyId=${companyId}` : '';
    seen.push([path, textOf(await reader.send(method, path.replace(/{\w+}/g, id) + filter))]);
  }
  for (const { name: feed } of permitted(reader, FEEDS))
    seen.push([
      `export ${feed}`,
      textOf(await reader.send('POST', 'report/exports', { feed, format: 'csv' })),
    ]);
  for (const [dataset, columns] of Object.entries(COLUMNS))
    seen.push([
      `report ${dataset}`,
      await reader.send('POST', 'report/reports', { dataset, columns, filters: [], groupBy: [], ...TODAY }),
    ]);
  return seen;
}

const anonymous = (seen, names) =>
  JSON.parse(
    JSON.stringify(seen).replace(
      new RegExp(
        `[0-9a-f-]{36}|[A-Z]{2}-\\w{8}|\\bu[0-9a-f]{8}|Test Trading \\w+|•+ \\d+|${names.join('|')}`,
        'g',
      ),
      '',
    ),
  );

describe.each(['Account manager', 'Trader'])('to the %s role', (role) => {
  /** Whatever compliance does in `happen` must change nothing that the reader can read, and send it no frame. */
  async function expectNoTrace(client, record, happen) {
    const reader = await newReader(role);
    await desk.settle();
    const feeds = [];
    for (const { name } of permitted(reader, FEEDS)) feeds.push(await reader.follow(name));
    const look = async () => {
      const seen = await readsOf(reader, client.id, record.id);
      for (const status of [...PAYMENT_STATUSES, 'systemProcessing'])
        seen.push(await reader.send('GET', `payment/payments?total=true&status=${status}`));
      for (const status of DEPOSIT_STATUSES)
        seen.push(await reader.send('GET', `payment/deposits?total=true&status=${status}`));
      seen.push(await reader.get('payment/deposits?search=Verano'));
      for (const feed of feeds) seen.push(await feed.frames());
      return [
        ...seen,
        await desk.query(`select subject from sandbox_mail where recipient like '${reader.username}@%'`),
      ];
    };
    const before = await look();
    for (const step of happen) {
      await step();
      await desk.settle();
      expect(await look()).toEqual(before);
    }
    reader.close();
  }

  test('a payment that is held, passed, held again and frozen is the same throughout', async () => {
    const [client, name] = [
      await newClient(desk, { AUD: '100' }),
      `Zorvath ${role === 'Trader' ? 'Kelmish' : 'Dunquarry'}`,
    ];
    const payment = await pay(client.admin, '90', { payee: { name, ...newAccount() } });
    const list = async (aliases) => {
      await (
        await desk.as('compliance')
      ).post('compliance/watchlist', { name, entityType: 'organisation', aliases });
      expect((await trueView(desk, 'payments', payment)).status).toBe('held');
    };
    await expectNoTrace(client, payment, [
      () => list([]),
      () => decideOn(desk, payment, 'pass'),
      () => list(['Another Name']).then(() => decideOn(desk, payment, 'freeze')),
    ]);
  });

  test('a deposit that is held or frozen has not arrived, and one that was not announced does not exist', async () => {
    const client = await newClient(desk);
    const deposit = await client.admin.post('payment/deposits', { currencyCode: 'AUD', amount: '91' });
    const arrive = (amount, reference) =>
      transferIn(desk, amount, { reference, payerName: LISTED.name, from: newAccount() });
    await expectNoTrace(client, deposit, [
      () => arrive('91', deposit.referenceNo).then(() => arrive('92', client.referenceNo)),
      () => decideOn(desk, deposit, 'freeze'),
    ]);
    expect((await trueView(desk, 'deposits', deposit)).status).toBe('frozen');
  });
});

test('sales gets the same answers to its commands on a held payment and a slow one, and settlement decides them', async () => {
  const [sales, officer] = [await desk.as('sales'), await desk.as('settlement')];
  async function answersOn(name) {
    const payment = await pay((await newClient(desk, { AUD: '100' })).admin, '90', {
      payee: { name, type: 'individual', ...newAccount() },
    });
    await desk.settle();
    const terms = paymentTo({ id: payment.beneficiaryId, currencyCode: 'AUD' }, '80');
    const { version } = await sales.get(`payment/payments/${payment.id}`);
    const answers = [
      await act(sales, 'cancel', payment, { expectedVersion: version + 1 }),
      await sales.send('PUT', `payment/payments/${payment.id}`, { ...terms, expectedVersion: version }),
    ];
    const accepted = await act(officer, 'amendment', payment, { accept: true });
    return { answers: anonymous(answers, [name]), accepted, payment };
  }
  const [held, slow] = [await answersOn(LISTED.name), await answersOn('Alice Brown')];
  expect(held.answers).toEqual(slow.answers);
  expect([held.accepted.code, slow.accepted.data.amount]).toEqual(['wrongStatus', '80.00']);
  await desk.settle();
  for (const { payment } of [held, slow])
    expect((await act(sales, 'cancel', payment)).data).toMatchObject({
      status: 'systemProcessing',
      cancelRequested: true,
    });
});

test('to settlement, a held or frozen payment is like one that waits because screening is down', async () => {
  const officer = await desk.as('settlement');
  async function viewOf(name, happen) {
    const payment = await pay((await newClient(desk, { AUD: '100' })).admin, '90', {
      payee: { name, type: 'individual', ...newAccount() },
    });
    await happen(payment);
    const seen = [
      await officer.get(`payment/payments/${payment.id}`),
      await officer.get(`payment/payments?status=screening&id=${payment.id}`),
    ];
    for (const verb of ['authorise', 'stop', 'cancel'])
      seen.push(await act(officer, verb, payment, { reason: 'x' }));
    return anonymous(seen, [name]);
  }
  const unscreened = await viewOf('Alice Brown', () => {});
  expect(await viewOf(LISTED.name, () => desk.settle())).toEqual(unscreened);
  expect(
    await viewOf(LISTED.name, (payment) => desk.settle().then(() => decideOn(desk, payment, 'freeze'))),
  ).toEqual(unscreened);
});

test('to sales, a frozen client is like one that was deactivated', async () => {
  const sales = await desk.as('sales');
  async function viewAfter(username, verb) {
    const { id } = await newClient(desk);
    await (await desk.as(username)).put(`company/companies/${verb}/${id}`, { reason: 'A reason' });
    const { status, timeline, allowedActions } = await sales.get(`company/companies/${id}`);
    return { status, timeline, allowedActions };
  }
  expect(await viewAfter('compliance', 'freeze')).toEqual(await viewAfter('admin', 'deactivate'));
});

describe('after every kind of decision', () => {
  let frozen;

  beforeAll(async () => {
    const client = await newClient(desk, { AUD: '1000' });
    for (const decision of [undefined, 'pass', 'reject', 'freeze', 'release']) {
      const payment = await pay(client.admin, '10', { payee: { ...LISTED, ...newAccount() } });
      await transferIn(desk, '11', {
        reference: client.referenceNo,
        payerName: LISTED.name,
        from: newAccount(),
      });
      const [deposit] = await (await desk.as('compliance')).get(`payment/deposits?companyId=${client.id}`);
      for (const record of [payment, deposit]) {
        if (decision) await decideOn(desk, record, decision === 'release' ? 'freeze' : decision);
        if (decision === 'release') await release(desk, record);
      }
    }
    frozen = await newClient(desk);
    const credited = await creditByHand(desk, frozen, '93');
    await transferIn(desk, '93', {
      reference: credited.referenceNo,
      payerName: LISTED.name,
      from: newAccount(),
    });
    await decideOn(desk, credited, 'freeze');
    await desk.query(
      `update roles set permissions = permissions || '{COMPLIANCE.AUDIT-LOG:read}' where name = 'Director'`,
    );
  });

  const TRACES =
    /\bAL-\w{8}|[Ff]rozen(?!"?: ?"?-?0|Pairs)|"held"|,Held,|"Held"|[Hh]eld ?[dD]eposits|"passed"|Compliance decided|Match confirmed|screened/;

  test.each(ROLES)('the %s role reads no trace of one', async (role) => {
    const reader = await newReader(role);
    const seen = await readsOf(reader, frozen.id, frozen.id);
    for (const path of [
      'payment/payments',
      'payment/deposits',
      'company/companies?status=frozen',
      'report/postings?account=frozen',
      'report/postings?limit=1000',
      'compliance/audit?search=AL-',
      'compliance/audit?search=held',
    ])
      seen.push([path, await reader.send('GET', path)]);
    const traces = seen.flatMap(([path, reply]) => {
      const found = new RegExp(`.{0,80}(${TRACES.source}).{0,40}`).exec(JSON.stringify(reply));
      // The list of data sets names every status that there is.
      return found && path !== 'report/datasets' ? `${path}: ${found[0]}` : [];
    });
    expect(traces).toEqual([]);
    expect(await reader.get(`company/companies/${frozen.id}`)).toMatchObject({
      status: 'inactive',
      timeline: [{ step: 'created' }, { step: 'deactivated', by: null, note: null }],
    });
  });

  test('compliance reads them all', async () => {
    const admin = await desk.as('admin');
    for (const path of [
      'payment/payments',
      'payment/deposits',
      `company/companies/${frozen.id}`,
      'report/trialbalance',
      'report/postings',
    ])
      expect(JSON.stringify(await admin.get(path)), path).toMatch(TRACES);
  });

  test('the trial balance has the same totals for treasury as for compliance', async () => {
    const totalsFor = async (username) => (await (await desk.as(username)).get('report/trialbalance')).totals;
    expect(await totalsFor('treasury')).toEqual(await totalsFor('admin'));
  });
});
