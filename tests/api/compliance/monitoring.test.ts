import { describe, expect, test } from 'vitest';
import { checkAuditChain } from '#gateway/modules/parties/audit/index';
import { screenApplicant } from '#gateway/modules/compliance/monitoring/index';
import {
  addBeneficiary,
  balancesOf,
  bankCredit,
  newClient,
  newUser,
  pay,
  paymentTo,
} from '../../support/business';
import { LISTED } from '../../support/compliance';
import { useDesk } from '../../support/desk';
import { filesOf } from '../../support/uploads';
import { newAccount, transferIn } from '../../support/money-in';

const [HOUR_MS, DAY_MS] = [3_600_000, 86_400_000];
const PDF = { 'invoice.pdf': '%PDF-1.4\n%%EOF\n' };
const listed = () => ({ ...LISTED, ...newAccount() });

const desk = useDesk();
const officer = () => desk.as('compliance');
const ruleOf = async (type) =>
  (await (await officer()).get('compliance/rules')).find((rule) => rule.test.type === type);
const statusOf = async ({ id }) => (await (await officer()).get(`payment/payments/${id}`)).status;
const decide = async ({ id }, action, by?) =>
  (by ?? (await officer())).send('PUT', `compliance/alerts/handle/${id}`, { action, comment: 'Checked' });

async function ticketsOf({ id }, queue = 'retrospective') {
  await desk.settle();
  return (await officer()).get(`compliance/alerts?companyId=${id}&queue=${queue}`);
}

async function firedOn(client, queue?) {
  const firings = (await ticketsOf(client, queue)).flatMap((ticket) => ticket.firings);
  return firings.map(({ ruleName, inputs }) => [
    ruleName,
    Object.fromEntries(inputs.map(({ label, value }) => [label, value.replace(/\s/g, ' ')])),
  ]);
}

/** Runs `work` with a standard rule changed, and puts the rule back. */
async function withRule(type, { test: changes = {}, ...draft }, work) {
  const rule = await ruleOf(type);
  await (
    await officer()
  ).put(`compliance/rules/${rule.id}`, { ...rule, ...draft, test: { ...rule.test, ...changes } });
  await work(rule);
  await (await officer()).put(`compliance/rules/${rule.id}`, rule);
}

/** A client that can pay one beneficiary again and again. */
async function payer(balance) {
  const client = await newClient(desk, { AUD: balance });
  const beneficiary = await addBeneficiary(client.admin);
  async function send(amount) {
    const payment = await (
      await desk.as(client.admin.username)
    ).post('payment/payments', paymentTo(beneficiary, amount));
    await desk.settle();
    return payment;
  }
  return { ...client, send };
}

describe('rules', () => {
  test('a real-time rule holds the payment, and its ticket keeps the version and the values that fired it', async () => {
    const client = await payer('5000');
    await withRule(
      'largeAmount',
      { mode: 'realTime', test: { direction: 'out', minAmount: '1000' } },
      async (rule) => {
        const [small, large] = [await client.send('999.99'), await client.send('1000')];
        expect([await statusOf(small), await statusOf(large)]).toEqual(['awaitingAuthorisation', 'held']);
        const [ticket] = await ticketsOf(client, 'realTime');
        expect(ticket.firings[0].ruleVersion).toBe(rule.version + 1);
        expect(await firedOn(client, 'realTime')).toEqual([
          ['Large amount', { Amount: '1,000.00 AUD', Threshold: '1,000.00 AUD' }],
        ]);
        expect((await decide(ticket, 'freeze')).code).toBe('decisionDoesNotApply');
        expect(
          (
            await (
              await officer()
            ).send('PUT', `compliance/rules/${rule.id}`, { ...rule, expectedVersion: rule.version })
          ).code,
        ).toBe('changedSinceRead');

        await decide(ticket, 'pass');
        await desk.settle();
        await (await desk.as('settlement')).put(`payment/payments/authorise/${large.id}`);
        expect(await statusOf(large)).not.toMatch(/held|awaiting/);
      },
    );
  });

  test('velocity opens one ticket for a burst, and holds nothing', async () => {
    const client = await payer('500');
    await withRule('velocity', { test: { count: 3, hours: 2 } }, async () => {
      await client.send('1');
      await desk.advance(2 * HOUR_MS);
      for (const amount of ['2', '3']) await client.send(amount);
      expect(await firedOn(client)).toEqual([]);
      await client.send('4');
      expect(await statusOf(await client.send('5'))).toBe('awaitingAuthorisation');
      expect(await firedOn(client)).toEqual([
        ['Velocity', { 'Transactions in 2 hours': '3', Threshold: '3', 'Their total': '9.00 AUD' }],
      ]);
    });
  });

  test('structuring counts only amounts just under the threshold', async () => {
    const client = await newClient(desk);
    for (const amount of ['9000', '10000', '8999.99', '9999.99'])
      await bankCredit(desk, client.referenceNo, amount);
    expect(await firedOn(client)).toEqual([]);
    await bankCredit(desk, client.referenceNo, '9500');
    expect(await firedOn(client)).toMatchObject([['Structuring', { 'Their total': '28,499.99 AUD' }]]);
  });

  test('a payment to a high-risk country is held', async () => {
    const client = await newClient(desk, { USD: '500' });
    await pay(client.admin, '100', {
      payee: { countryCode: 'MM', currencyCode: 'USD', bankCode: 'YGNBMMMY' },
    });
    expect(await firedOn(client, 'realTime')).toMatchObject([
      ['High-risk country', { Country: expect.stringContaining('Myanmar') }],
    ]);
  });

  test("a stranger's deposit is held, unseen, until it is passed", async () => {
    const client = await newClient(desk);
    await (
      await desk.as('admin')
    ).post('demo/bank/credits', {
      currencyCode: 'AUD',
      amount: '700',
      payerName: 'Somebody Else',
      reference: client.referenceNo,
    });
    await desk.advance(0);
    expect(await firedOn(client, 'realTime')).toMatchObject([
      ['Third-party payer', { Payer: 'Somebody Else' }],
    ]);
    expect(await balancesOf(client.admin)).toEqual({});
    await decide((await ticketsOf(client, 'realTime'))[0], 'pass');
    await desk.settle();
    expect(await balancesOf(client.admin)).toEqual({ AUD: ['700.00', '0.00'] });
  });

  test('a small first payment does not stop a beneficiary being new, but time does', async () => {
    const client = await payer('900');
    await withRule('newBeneficiary', { test: { minAmount: '100' } }, async () => {
      for (const amount of ['1', '100']) await client.send(amount);
      await desk.advance(7 * DAY_MS);
      await client.send('200');
      expect(await firedOn(client)).toMatchObject([['New beneficiary', { Amount: '100.00 AUD' }]]);
    });
  });

  test('pass-through fires once most of a receipt has left again', async () => {
    const client = await payer('1000');
    await withRule('passThrough', { test: { minAmount: '1000' } }, async () => {
      await client.send('899');
      expect(await firedOn(client)).toEqual([]);
      await client.send('1');
      expect(await firedOn(client)).toMatchObject([
        ['Rapid pass-through', { 'Received in 24 hours': '1,000.00 AUD', 'Paid out since': '900.00 AUD' }],
      ]);
    });
  });

  test('a dormant account fires on its first large transaction only', async () => {
    const client = await payer('40000');
    await withRule('dormantAccount', { test: { days: 10 } }, async () => {
      await desk.advance(10 * DAY_MS);
      for (const amount of ['10000', '12000']) await client.send(amount);
      expect(await firedOn(client)).toMatchObject([
        ['Dormant account', { 'Without a transaction for': '10 days' }],
      ]);
    });
  });

  test('a client departs from its profile by volume or by country', async () => {
    const [large, abroad] = [await payer('900'), await newClient(desk, { USD: '100' })];
    await (
      await officer()
    ).put(`company/compliances/${large.id}`, { riskRating: 'low', expectedMonthlyVolume: '100' });
    await (
      await officer()
    ).put(`company/compliances/${abroad.id}`, { riskRating: 'low', expectedCountries: ['CN'] });
    await large.send('200');
    expect(await firedOn(large)).toEqual([]);
    await large.send('0.01');
    await pay(abroad.admin, '10', {
      payee: { countryCode: 'US', currencyCode: 'USD', bankCode: 'WLMTUS66' },
    });
    expect([...(await firedOn(large)), ...(await firedOn(abroad))]).toMatchObject([
      ['Departure from profile', { 'Sent in 30 days': '200.01 AUD' }],
      ['Departure from profile', { Country: 'United States', 'Declared countries': 'China' }],
    ]);
  });

  test('a backtest names the alerts that a draft adds and drops, and agrees with what the rule raised live', async () => {
    await desk.advance(2 * DAY_MS);
    const client = await payer('60000');
    const payments = [];
    for (const amount of ['9100', '9200', '9300', '4600', '4700'])
      payments.push((await client.send(amount)).referenceNo);
    const rule = await ruleOf('structuring');
    const backtest = async (changes, ruleId?) =>
      (await officer()).post('compliance/rules/backtest', {
        ruleId,
        mode: rule.mode,
        days: 1,
        test: { ...rule.test, ...changes },
      });
    const referencesOf = (alerts) => alerts.map(({ referenceNo }) => referenceNo);

    const live = await ticketsOf(client);
    expect(referencesOf((await backtest({})).added)).toEqual(live.map((ticket) => ticket.subjectReferenceNo));
    const result = await backtest({ threshold: '5000', count: 2 }, rule.id);
    expect([result.transactions, referencesOf(result.added), referencesOf(result.dropped)]).toEqual([
      6,
      [payments[4]],
      [payments[2]],
    ]);
    expect([await ticketsOf(client), await ruleOf('structuring')]).toEqual([live, rule]);
  });
});

describe('tickets', () => {
  async function heldPayment() {
    const client = await newClient(desk, { AUD: '100' });
    const payment = await pay(client.admin, '100', { payee: listed() });
    return { client, payment, ticket: (await ticketsOf(client, 'realTime'))[0] };
  }

  test('two officers who decide at once cannot decide differently', async () => {
    const { ticket, payment } = await heldPayment();
    const [first, second] = [await officer(), await newUser(desk, 'Compliance')];
    const replies = await Promise.all([decide(ticket, 'pass', first), decide(ticket, 'reject', second)]);
    expect(replies.map((reply) => reply.status).sort()).toEqual([200, 409]);
    await desk.settle();
    expect(await statusOf(payment)).toBe(replies[0].status === 200 ? 'awaitingAuthorisation' : 'rejected');
  });

  test("passing a payment's match also closes its beneficiary's ticket, and the clearance can be forgotten", async () => {
    const { client, ticket } = await heldPayment();
    await decide(ticket, 'pass');
    expect(await ticketsOf(client, 'screening')).toMatchObject([{ status: 'passed' }]);
    const [clearance] = await (await officer()).get(`compliance/clearances?companyId=${client.id}`);
    await (await officer()).ok('DELETE', `compliance/clearances/${clearance.id}`);
    await (await officer()).post('compliance/screening/runs');
    expect(await ticketsOf(client, 'screening')).toMatchObject([{ status: 'open' }, { status: 'passed' }]);
  });

  const companyStatusOf = async ({ id }) => (await (await officer()).get(`company/companies/${id}`)).status;
  const clearedFor = async ({ id }) =>
    (await (await officer()).get(`compliance/clearances?companyId=${id}`)).map(({ partyName }) => partyName);
  const rename = ({ id }, status = 'active') =>
    desk.query(`update companies set name = 'Ilya Dravenko', status = '${status}' where id = '${id}'`);

  async function release(ticket) {
    await decide(ticket, 'release');
    await decide(ticket, 'release', await desk.as('admin'));
  }

  async function confirmedByStaff(amount, payerName?, tenant = 'harbour') {
    const client = await newClient(desk, {}, tenant);
    const { id, referenceNo } = await client.admin.post('payment/deposits', { currencyCode: 'AUD', amount });
    for (const username of ['settlement', 'settlement2'])
      await (
        await desk.as(username, tenant)
      ).put(`payment/deposits/confirm/${id}`, { payerName: payerName?.(client) });
    return { client, reference: referenceNo };
  }

  test('confirming a match forgets that it was passed on another ticket', async () => {
    const client = await newClient(desk, { AUD: '100' });
    const payee = listed();
    for (const amount of ['10', '20']) await pay(client.admin, amount, { payee });
    const [one, other] = await ticketsOf(client, 'realTime');
    await decide(one, 'pass');
    await decide(other, 'freeze');
    const third = await pay(client.admin, '30', { payee });
    await desk.settle();
    expect(await statusOf(third)).toBe('held');
  });

  test('releasing a client does not clear the payee who was confirmed with it', async () => {
    const client = await newClient(desk, { AUD: '100' });
    await rename(client);
    await pay(client.admin, '10', { payee: listed() });
    const [ticket] = await ticketsOf(client, 'realTime');
    await decide(ticket, 'freeze');
    await release(ticket);
    expect(await clearedFor(client)).toEqual(['Ilya Dravenko']);
  });

  test('a company whose match was confirmed before it was active is frozen on activation', async () => {
    const client = await newClient(desk);
    await rename(client, 'pendingActivation');
    await (await officer()).post('compliance/screening/runs');
    await decide((await ticketsOf(client, 'screening'))[0], 'freeze');
    await (await desk.as('admin')).put(`company/companies/activate/${client.id}`, {});
    await desk.settle();
    expect(await companyStatusOf(client)).toBe('frozen');
  });

  test('confirming the payer of money that staff had already credited freezes the company', async () => {
    const { client, reference } = await confirmedByStaff('611');
    await transferIn(desk, '611', { reference, payerName: LISTED.name });
    const [ticket] = await ticketsOf(client, 'realTime');
    expect((await decide(ticket, 'reject')).detail).toMatch(/already in the wallet/);
    await decide(ticket, 'freeze');
    expect(await companyStatusOf(client)).toBe('frozen');
    await release(ticket);
    expect([await companyStatusOf(client), await clearedFor(client)]).toEqual(['active', []]);
  });

  test("a deposit confirmed in the client's name is a stranger's once the bank names a relative of it", async () => {
    const { client, reference } = await confirmedByStaff('612', ({ name }) => name);
    const payerName = `${client.name} Holdings`;
    await transferIn(desk, '612', { reference, payerName, from: newAccount() });
    expect(await firedOn(client, 'realTime')).toMatchObject([['Third-party payer', { Payer: payerName }]]);
  });

  test('a listed payer whom the bank names while a ticket is open is added to it', async () => {
    const { client, reference } = await confirmedByStaff('613', () => 'A Stranger');
    await transferIn(desk, '613', { reference, payerName: LISTED.name });
    expect(await ticketsOf(client, 'realTime')).toMatchObject([{ hits: [{ party: { name: LISTED.name } }] }]);
  });

  test('a payer whom the bank names while there is no list is screened once there is one', async () => {
    const { client, reference } = await confirmedByStaff('614', undefined, 'kauri');
    const keeper = await desk.as('compliance', 'kauri');
    for (const { id } of await keeper.get('compliance/watchlist'))
      await keeper.put(`compliance/watchlist/remove/${id}`, { reason: 'Starting again' });
    await (
      await desk.as('admin', 'kauri')
    ).post('demo/bank/credits', { currencyCode: 'AUD', amount: '614', payerName: LISTED.name, reference });
    await desk.advance(0);
    await keeper.post('compliance/watchlist', { name: LISTED.name, entityType: 'person' });
    await desk.settle();
    expect(await keeper.get(`compliance/alerts?companyId=${client.id}`)).toMatchObject([
      { hits: [{ party: { role: 'payer' } }] },
    ]);
  });

  test('each rule is passed or reopened by itself, and only a retrospective ticket reopens once passed', async () => {
    const client = await newClient(desk, { AUD: '1000000' });
    const mark = async ({ id, hits, firings }, action) =>
      (await officer()).send('PUT', `compliance/alerts/finding/${id}`, {
        key: [...hits, ...firings][0].key,
        action,
        comment: 'Sale of a house',
      });
    const [ticket] = await ticketsOf(client);
    expect((await mark(ticket, 'pass')).data).toMatchObject({
      status: 'open',
      firings: [{ passedWith: 'Sale of a house' }],
    });
    expect((await decide(ticket, 'reject')).code).toBe('decisionDoesNotApply');
    await decide(ticket, 'pass');
    expect((await mark(ticket, 'reopen')).data).toMatchObject({
      status: 'open',
      firings: [{ passedWith: null }],
    });
    expect((await (await officer()).get(`compliance/alerts/${ticket.id}/flows`)).days.at(-1)).toMatchObject({
      in: '1000000.00',
      out: '0.00',
    });

    const held = (await heldPayment()).ticket;
    await decide(held, 'pass');
    expect((await mark(held, 'reopen')).code).toBe('wrongStatus');
  });

  test('sales sees the question that it is handed, and never the match, the comments or a suspicious matter', async () => {
    const [{ ticket }, sales, compliance] = [await heldPayment(), await desk.as('sales'), await officer()];
    const feed = await sales.follow('enquiries');
    const answer = (handBack) =>
      sales.send('PUT', `compliance/enquiries/${ticket.id}`, { comment: 'He is a coffee grower', handBack });
    expect((await answer(false)).status).toBe(404);

    await compliance.put(`compliance/alerts/owner/${ticket.id}`, {
      owner: 'sales',
      comment: 'Who is the payee?',
    });
    await desk.settle();
    const framesBefore = (await feed.frames()).length;
    await compliance.post(`compliance/alerts/comment/${ticket.id}`, { comment: 'Probably the smuggler' });
    const [secret] = (await compliance.post(`compliance/alerts/upload/${ticket.id}`, filesOf(PDF)))
      .attachments;
    await compliance.post('compliance/suspiciousmatters', {
      alertId: ticket.id,
      offence: 'sanctions',
      grounds: 'Same name and country',
    });
    await desk.settle();
    expect(await feed.frames()).toHaveLength(framesBefore);
    expect(JSON.stringify(await feed.rows())).not.toMatch(/QUILES|smuggler|invoice/);
    for (const path of ['compliance/suspiciousmatters', `compliance/alerts/${ticket.id}`])
      expect((await sales.send('GET', path)).status).toBe(403);
    expect((await sales.send('GET', `compliance/enquiries/${ticket.id}/files/${secret.id}`)).status).toBe(
      404,
    );

    await sales.post(`compliance/enquiries/upload/${ticket.id}`, filesOf(PDF));
    await answer(true);
    expect((await answer(false)).code).toBe('wrongStatus');
    expect(await compliance.get(`compliance/alerts/${ticket.id}`)).toMatchObject({
      owner: 'compliance',
      attachments: { length: 2 },
    });
  });

  test('an applicant is held until its match is passed', async () => {
    const applicant = {
      id: crypto.randomUUID(),
      referenceNo: 'AP-TEST',
      name: 'New Venture',
      parties: [{ role: 'owner', name: 'Ilya Dravenko' }],
    };
    const screen = () => desk.run((context) => screenApplicant(context, applicant));
    expect([await screen(), await screen()]).toEqual(['held', 'held']);
    const tickets = await ticketsOf(applicant, 'screening');
    expect(tickets).toMatchObject([
      { companyName: 'New Venture', allowedActions: expect.not.arrayContaining(['freeze']) },
    ]);
    await decide(tickets[0], 'pass');
    expect(await screen()).toBe('clear');
  });
});

describe('deadlines and reviews', () => {
  test('a suspicious matter is due in three business days, or 24 hours for terrorism financing', async () => {
    // The Friday before a Monday holiday in Sydney.
    await desk.advanceTo('2026-10-02T01:00:00Z');
    const { id: companyId } = await newClient(desk);
    const record = async (offence) =>
      (await officer()).post('compliance/suspiciousmatters', {
        companyId,
        offence,
        grounds: 'Cash from many places',
      });
    const [ordinary, urgent] = [await record('moneyLaundering'), await record('terrorismFinancing')];
    expect([ordinary.dueAt, urgent.dueAt]).toEqual(['2026-10-08T12:59:00.000Z', '2026-10-03T01:00:00.000Z']);

    await desk.advance(12 * HOUR_MS);
    const told = JSON.stringify(await (await officer()).get('user/notifications'));
    expect([told.includes(urgent.referenceNo), told.includes(ordinary.referenceNo)]).toEqual([true, false]);
    expect(
      await (
        await officer()
      ).put(`compliance/suspiciousmatters/${urgent.id}`, { action: 'lodge', text: 'R-100' }),
    ).toMatchObject({ status: 'lodged', receiptNo: 'R-100' });
  });

  test('a review comes due, and only a second person can approve it, which sets the rating and the next date', async () => {
    const [{ id: companyId }, compliance] = [await newClient(desk), await officer()];
    expect(
      (
        await compliance.send('POST', 'company/compliances', {
          companyId,
          riskRating: 'low',
          lei: '5493001KJTIIGC8Y1R13',
        })
      ).errors.lei,
    ).toBeDefined();
    await compliance.post('company/compliances', {
      companyId,
      riskRating: 'low',
      industry: 'Coffee',
      nextReviewDate: '2026-10-20',
    });
    const isDue = async () =>
      (await compliance.get('company/compliances?reviewBy=2026-11-01')).some(({ id }) => id === companyId);
    await desk.advance(0);
    expect([
      await isDue(),
      JSON.stringify(await compliance.get('user/notifications')).includes('due on 2026-10-20'),
    ]).toEqual([true, true]);

    const submit = (level) =>
      compliance.send('POST', 'compliance/reviews', {
        companyId,
        level,
        riskRating: 'high',
        sourceOfFunds: 'Sales',
        findings: 'New owners',
      });
    expect((await submit('standard')).code).toBe('enhancedReviewNeeded');
    const review = (await submit('enhanced')).data;
    expect((await submit('enhanced')).code).toBe('reviewPending');
    const approve = (by) =>
      by.send('PUT', `compliance/reviews/handle/${review.id}`, { action: 'approve', comment: 'Agreed' });
    expect((await approve(compliance)).code).toBe('ownReview');
    await approve(await desk.as('admin'));
    expect(await compliance.get(`company/compliances/company/${companyId}`)).toMatchObject({
      riskRating: 'high',
      industry: 'Coffee',
      nextReviewDate: '2027-10-02',
    });
    expect(await isDue()).toBe(false);
  });
});

describe('the audit log', () => {
  const search = async (query, by?) => (by ?? (await officer())).send('GET', `compliance/audit?${query}`);

  test("a reference finds its record's whole history, with who did it and the values before and after", async () => {
    const client = await newClient(desk, { AUD: '100' });
    await pay(client.admin, '100', { payee: listed() });
    const [ticket] = await ticketsOf(client, 'realTime');
    await decide(ticket, 'reject');
    const [entry] = (await search(`search=${ticket.referenceNo.toLowerCase()}&by=people`)).data;
    expect(entry.actorName).toBe((await desk.user('compliance')).name);
    expect(entry.changes[0]).toMatchObject({
      event: 'alert rejected',
      fields: [{ name: 'status', before: 'open', after: 'rejected' }],
    });

    const first = await search('limit=2');
    expect([...first.data, ...(await search(`limit=2&after=${first.paging.next}`)).data]).toEqual(
      (await search('limit=4')).data,
    );
  });

  test('an auditor outside compliance finds no trace of a suspicious matter', async () => {
    await desk.query(
      `update roles set permissions = permissions || '{COMPLIANCE.AUDIT-LOG:read}' where name = 'Director'`,
    );
    const auditor = await newUser(desk, 'Director');
    for (const words of ['SM-', 'many places', 'suspiciousmatter', 'suspicious matters']) {
      expect((await search(`search=${words}`)).data, words).not.toEqual([]);
      expect((await search(`search=${words}`, auditor)).data, words).toEqual([]);
    }
  });

  test.each([
    ['altered', `update audit_log set actor_name = 'Nobody' where position = 3`, /entry 3 has been altered/],
    ['removed', 'delete from audit_log where position = 3', /entries 3 to 3 are missing/],
    [
      'cut from the end',
      `delete from audit_log where (tenant_id, position) in (select tenant_id, position from audit_heads)`,
      /chain ends at entry/,
    ],
  ])('an entry that is %s breaks the chain', async (_, tampering, problem) => {
    await desk.advance(0);
    await desk.advance(0);
    expect(await (await officer()).get('compliance/audit/verify')).toMatchObject({
      problems: [],
      headHash: expect.stringMatching(/^\w{64}$/),
    });
    await desk.query('create table intact as select * from audit_log');
    await desk.query(tampering);
    expect((await desk.run(checkAuditChain)).problems).toEqual([expect.stringMatching(problem)]);
    await desk.query('delete from audit_log');
    await desk.query('insert into audit_log overriding system value select * from intact');
    await desk.query('drop table intact');
  });
});
