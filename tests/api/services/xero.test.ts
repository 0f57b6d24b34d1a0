import { afterAll, beforeAll, describe, expect, test, vi } from 'vitest';
import { DAY_MS } from '#shared/calendar/date';
import { dateIn } from '#shared/calendar/zone';
import { CallLimit } from '#gateway/adapters/xero/call-limit';
import { statementJson } from '#gateway/adapters/xero/xero-books';
import { ManualClock } from '#gateway/platform/clock';
import { authoriseAndSend, bankCredit, newClient, pay } from '../../support/business';
import { connect } from '../../support/connections';
import { useDesk } from '../../support/desk';
import { restartMidCall, useManualTimeouts } from '../../support/outages';
import { lostAnswers } from '../../support/stand-in';
import { XeroStandIn } from '../../support/xero';

const desk = useDesk();
const timeOut = useManualTimeouts();
const xero = new XeroStandIn(desk);
const CONFIGS = 'company/accountingconfigs';
const SENDING = /POST .*Statements/;
let [client, connection] = [];

const owner = () => desk.as(client.admin.username);
const today = () => dateIn('Australia/Sydney', desk.clock.now());
const link = async () => (await (await owner()).get(CONFIGS))[0];
const feed = async (currency = 'AUD') =>
  (await link()).currencies.find(({ currencyCode }) => currencyCode === currency);
const consent = async (caller) => xero.consent((await caller.post(`${CONFIGS}/authurl`)).redirectUrl);
const authorise = async () =>
  (await owner()).send('POST', `${CONFIGS}/connect`, await consent(await owner()));
const receive = (amount) => bankCredit(desk, client.referenceNo, amount);
const amountsSent = () =>
  xero.accepted().flatMap(({ statementLines }) => statementLines.map(({ amount }) => amount));
const wait = () => desk.advance(30_000);

async function nextDay() {
  await desk.advance(DAY_MS);
  await wait();
}

async function connectCurrency(currency, path = 'autoconnect', body = {}) {
  await (await owner()).post(`${CONFIGS}/${currency}/${path}`, body);
  await wait();
  await wait();
}

beforeAll(async () => {
  await xero.start();
  client = await newClient(desk, { AUD: '1000' });
});
afterAll(async () => {
  await xero.stop();
  expect(xero.invalid).toEqual([]);
});

describe('authorising', () => {
  test('is not offered until the provider has set Xero up', async () => {
    expect((await client.admin.send('POST', `${CONFIGS}/authurl`)).code).toBe('accountingNotOffered');
    connection = await connect(desk, 'xero', xero.settings());
    expect(await client.admin.get(`${CONFIGS}/providers`)).toEqual(['xero']);
  });

  test("refuses a state that is another's, made up, old or used, and a code that Xero refuses", async () => {
    const finish = async (body) => (await (await owner()).send('POST', `${CONFIGS}/connect`, body)).code;
    expect(await finish(await consent(await desk.as('other.admin')))).toBe('authorisationLapsed');
    const old = await consent(client.admin);
    expect(await finish({ ...old, state: 'made-up' })).toBe('authorisationLapsed');
    await desk.advance(15 * 60_000);
    expect(await finish(old)).toBe('authorisationLapsed');
    expect(xero.count(/token/)).toBe(0);
    expect(await finish({ ...(await consent(await owner())), code: 'wrong' })).toBe('accountingFailed');

    const fresh = await consent(await owner());
    expect([await finish(fresh), await finish(fresh)]).toEqual([undefined, 'authorisationLapsed']);
    expect(await link()).toMatchObject({
      status: 'connected',
      organisationName: 'Wattle Imports',
      currencies: [],
    });
    expect(await (await desk.as('other.admin')).get(CONFIGS)).toEqual([]);
    const stored = await desk.query(
      'select t::text from accounting_links as t union all select t::text from audit_log as t',
    );
    expect(JSON.stringify(stored)).not.toMatch(
      new RegExp([...xero.refreshTokens.keys(), 'e30\\.'].join('|')),
    );
  });

  test('two workers that meet an expired token refresh once, and the new token is stored before it is used', async () => {
    await desk.advance(31 * 60_000);
    const [caller, refreshes] = [await owner(), xero.count(/token/)];
    const sealed = async () =>
      (await desk.query('select sealed_tokens from accounting_links'))[0].sealedTokens;
    const before = await sealed();
    const refreshing = new Promise((resolve) => xero.onNext(/token/, resolve));
    const used = new Promise((resolve) =>
      xero.onNext(/Accounts/, async ({ carryOut, answer }) => {
        resolve(await sealed());
        answer(...carryOut());
      }),
    );
    const first = caller.get(`${CONFIGS}/accounts`);
    const { carryOut, answer } = await refreshing;

    const { runner } = desk.gateway.platform;
    const run = runner.runAsSystem.bind(runner);
    const secondHasLooked = new Promise((resolve) =>
      vi.spyOn(runner, 'runAsSystem').mockImplementationOnce((...input) => run(...input).finally(resolve)),
    );
    const second = caller.get(`${CONFIGS}/accounts`);
    await secondHasLooked;
    answer(...carryOut());

    expect(await Promise.all([first, second])).toMatchObject([
      [{ name: 'Everyday AUD' }],
      [{ name: 'Everyday AUD' }],
    ]);
    expect(xero.count(/token/)).toBe(refreshes + 1);
    expect(await used).not.toBe(before);
  });
});

describe('connecting a currency', () => {
  test.each([
    ['invalid-organisation-multi-currency', 'noMultiCurrency'],
    ['invalid-organisation-bank-feeds', 'noBankFeeds'],
    ['invalid-user-role', 'noAuthority'],
    ['account-not-valid', 'generic'],
  ])('explains %s', async (type, problem) => {
    xero.rejectFeed = type;
    await (await owner()).post(`${CONFIGS}/USD/autoconnect`);
    await wait();
    expect(await feed('USD')).toMatchObject({ status: 'disconnected', problem });
  });

  test('makes one feed, to the chosen account, though the answer is lost', async () => {
    xero.onNext(/POST .*FeedConnections$/, ({ carryOut, answer }) => carryOut() && answer(503));
    const providerAccountId = xero.bankAccount.AccountID;
    await connectCurrency('AUD', 'connect', { providerAccountId });
    expect([xero.feeds.length, await feed()]).toMatchObject([
      1,
      { status: 'connected', providerAccountId, syncedTo: null },
    ]);
    expect((await (await owner()).send('POST', `${CONFIGS}/AUD/autoconnect`)).code).toBe('feedExists');
  });
});

describe('the daily sync', () => {
  test("sends the day's transactions after midnight, and counts them as sent only once Xero has delivered them", async () => {
    const payment = await pay(await owner(), '250.10', { reference: 'INV-88' });
    await authoriseAndSend(desk, payment);
    await desk.advanceTo('2026-06-16T13:59:59Z');
    expect(xero.statements).toEqual([]);
    await desk.advance(1000);
    expect(xero.accepted()).toMatchObject([
      {
        startDate: '2026-06-16',
        endDate: '2026-06-16',
        startBalance: { amount: 0 },
        endBalance: { amount: 749.9, creditDebitIndicator: 'CREDIT' },
        statementLines: [
          { amount: 1000, creditDebitIndicator: 'CREDIT', payeeName: client.name },
          {
            amount: 250.1,
            creditDebitIndicator: 'DEBIT',
            payeeName: 'Southern Supplies Pty Ltd',
            reference: 'INV-88',
          },
        ],
      },
    ]);
    expect((await feed()).syncedTo).toBeNull();
    await wait();
    expect([(await feed()).syncedTo, (await connection.read()).state]).toEqual(['2026-06-16', 'working']);
    xero.statements = [];
  });

  test('sends again what Xero accepted and later rejected', async () => {
    await receive('1');
    xero.rejectStatement = 'internal-error';
    await nextDay();
    expect([amountsSent(), (await feed()).problem]).toEqual([[], 'statementRejected']);
    expect((await connection.read()).errors[0].message).toContain('internal-error');
    await desk.advance(3_600_000);
    await wait();
    expect([amountsSent(), (await feed()).problem]).toEqual([[1], null]);
  });

  test.each([
    ...lostAnswers(timeOut),
    ['a 500 that did nothing', ({ answer }) => answer(500, { type: 'internal-error' })],
    [
      'being told that it is a duplicate',
      ({ carryOut, answer }) =>
        carryOut() &&
        answer(409, { items: [{ status: 'REJECTED', errors: [{ type: 'duplicate-statement' }] }] }),
    ],
  ])('delivers a statement once after %s', async (_, fault) => {
    const [before, day] = [amountsSent(), today()];
    await receive('2');
    xero.onNext(SENDING, fault);
    await nextDay();
    await wait();
    expect([amountsSent(), (await feed()).syncedTo]).toEqual([[...before, 2], day]);
  });

  test.each([
    ['a statement', SENDING],
    ['a refresh', /token/],
  ])('delivers once after a restart in the middle of %s', async (_, call) => {
    const [before, day] = [amountsSent(), today()];
    await receive('3');
    desk.clock.advance(DAY_MS);
    await restartMidCall(
      desk,
      (reached) => xero.onNext(call, ({ carryOut }) => carryOut() && reached()),
      () => xero.hangUp(),
    );
    await wait();
    await wait();
    expect([amountsSent(), (await feed()).syncedTo]).toEqual([[...before, 3], day]);
  });

  test('makes no call until Retry-After has passed', async () => {
    xero.statements = [];
    await receive('4');
    xero.onNext(SENDING, ({ answer }) => answer(429, {}, { 'Retry-After': '120' }));
    await desk.advance(DAY_MS);
    const calls = xero.requests.length;
    await desk.advance(119_000);
    expect((await (await owner()).send('GET', `${CONFIGS}/accounts`)).code).toBe('accountingFailed');
    expect(xero.requests).toHaveLength(calls);
    await desk.advance(1000);
    await wait();
    expect(amountsSent()).toEqual([4]);
  });

  test('asks the client to connect again when the authorisation is lost, then catches up without today', async () => {
    xero.statements = [];
    const from = today();
    await receive('5');
    xero.refreshTokens.clear();
    await nextDay();
    expect((await link()).status).toBe('expired');
    expect(JSON.stringify(await (await owner()).get('user/notifications'))).toContain('Connect to it again');
    const to = today();
    await receive('6');
    await nextDay();
    await receive('7');

    const ours = xero.organisation;
    xero.newOrganisation();
    expect((await authorise()).code).toBe('otherOrganisation');
    xero.organisation = ours;
    await authorise();
    await wait();
    await wait();
    expect([amountsSent(), xero.accepted()]).toMatchObject([[5, 6], [{ startDate: from, endDate: to }]]);
  });

  test('stops when the feed is removed in Xero, and goes on from there when it is connected again', async () => {
    xero.feeds = [];
    await nextDay();
    expect(await feed()).toMatchObject({ status: 'disconnected', problem: 'removedInXero' });
    await connectCurrency('AUD', 'autoconnect', { from: '2026-06-01' });
    await wait();
    expect(amountsSent()).toEqual([5, 6, 7]);
  });

  test('on disconnecting, removes the feeds and the grant from Xero, and forgets the tokens', async () => {
    await connectCurrency('USD');
    await (await owner()).post(`${CONFIGS}/USD/disconnect`);
    await wait();
    expect(xero.feeds.map(({ currency }) => currency)).toEqual(['AUD']);
    await (await owner()).post(`${CONFIGS}/disconnect`);
    await wait();
    expect([(await link()).status, xero.feeds]).toEqual(['disconnected', []]);
    expect(xero.grants).not.toContainEqual(expect.objectContaining(xero.organisation));
    expect(await desk.query('select sealed_tokens from accounting_links')).toEqual([{ sealedTokens: null }]);
  });

  test('splits a long day into statements of a thousand lines that follow one another', async () => {
    xero.newOrganisation();
    await authorise();
    await connectCurrency('JPY');
    await desk.query(`
      insert into wallet_entries (tenant_id, company_id, currency, minor, balance_minor, cause_kind, cause_id, created_at)
      select 'harbour', '${client.id}', 'JPY', 1, n, 'test', gen_random_uuid(), '${desk.clock.now().toISOString()}' from generate_series(1, 1001) as n order by n`);
    await nextDay();
    await desk.query(`delete from wallet_entries where cause_kind = 'test'`);
    expect(xero.accepted().map((each) => [each.startBalance.amount, each.statementLines.length])).toEqual([
      [0, 1000],
      [1000, 1],
    ]);
  });
});

describe("Xero's limits", () => {
  test('a full statement of the longest text is under 3 MB, and keeps every digit', () => {
    const long = '北'.repeat(3000);
    const line = {
      id: crypto.randomUUID(),
      day: '2026-06-16',
      amount: '-900719925474099.31',
      type: long,
      payee: long,
      reference: '"amount":"1"',
      description: long,
    };
    const statement = { feedId: line.id, from: line.day, to: line.day, opening: '0', closing: '0' };
    expect(
      Buffer.byteLength(
        statementJson({ ...statement, lines: Array(1000).fill({ ...line, reference: long }) }),
      ),
    ).toBeLessThan(3e6);
    const json = statementJson({ ...statement, lines: [line] });
    expect(json).toContain('"amount":900719925474099.31,"creditDebitIndicator":"DEBIT"');
    expect(JSON.parse(json).items[0].statementLines[0].reference).toBe(line.reference);
  });

  test('five calls run at once, and sixty in a minute', async () => {
    const clock = new ManualClock(new Date('2026-06-16'));
    const limit = new CallLimit(clock);
    let [running, most] = [0, 0];
    const call = async () => {
      most = Math.max(most, ++running);
      await Promise.resolve();
      running--;
    };
    const results = await Promise.allSettled(Array.from({ length: 62 }, () => limit.pass(call)));
    expect([most, results.filter(({ status }) => status === 'fulfilled').length]).toEqual([5, 60]);
    clock.advance(59_999);
    await expect(limit.pass(call)).rejects.toMatchObject({ retryAfterMs: 1 });
    clock.advance(1);
    await expect(limit.pass(call)).resolves.toBeUndefined();
  });
});
