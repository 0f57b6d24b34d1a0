// The embedded database has one connection, so only on a server can a command begin and then wait for a lock.
import { sql } from 'kysely';
import { beforeEach, describe, expect, test } from 'vitest';
import { acceptance, forward, preview } from '../scenarios/forwards';
import { addBeneficiary, balancesOf, newClient, paymentTo, quote } from '../support/business';
import { onPostgres } from '../support/databases';
import { useDesk } from '../support/desk';

describe.runIf(onPostgres)('a command that waits for a lock', () => {
  const desk = useDesk();
  beforeEach(() => desk.resetRates());

  const waiters = async () =>
    (
      await desk.query(
        `select from pg_stat_activity where datname = current_database() and wait_event_type = 'Lock'`,
      )
    ).length;

  /** Holds a lock until `count` commands of `send` wait for it, and lets go once `meanwhile` has happened. */
  async function behind(lock, send, meanwhile, count = 1) {
    let [held, release] = [];
    const [isHeld, released] = [
      new Promise((give) => (held = give)),
      new Promise((give) => (release = give)),
    ];
    const holder = desk.run(async (context) => {
      await lock(context);
      held();
      await released;
    });
    await isHeld;
    const reply = send();
    await expect.poll(waiters, { timeout: 30_000 }).toBe(count);
    meanwhile();
    release();
    await holder;
    return reply;
  }

  test('leaves the outbox a connection, with every other one taken', async () => {
    const { outbox } = desk.gateway.platform;
    await desk.settle();
    const taken = await Promise.all(Array.from({ length: 20 }, () => desk.database.connect()));
    const delivered = [];
    const following = outbox.commits$.subscribe((commits) => delivered.push(...commits));
    const events = [{ type: 'test.made', id: 'one' }];
    await taken[0].query(`insert into outbox (tenant_id, events) values ('harbour', $1)`, [
      JSON.stringify(events),
    ]);
    await outbox.catchUp().finally(() => taken.forEach((connection) => connection.release()));
    following.unsubscribe();
    expect(delivered).toMatchObject([{ events }]);
  });

  const company = (client) => (context) => context.lockCompany(client.id);
  const pass = (ms) => () => {
    desk.clock.advance(ms);
    desk.retick();
  };
  const book = (client, { id }) =>
    client.admin.send('POST', 'trade/conversions', { quoteId: id, settlementType: 'eWallet' });

  test.each([
    [0, 30_000, 'quoteExpired'],
    [29_999, 1, 'quoteExpired'],
    [0, 29_999, undefined],
  ])('books a quote %i ms old, after a wait of %i ms, with the refusal %s', async (ageMs, waitMs, code) => {
    const client = await newClient(desk, { AUD: '1000' });
    const offer = await quote(client.admin, '100');
    pass(ageMs)();
    expect((await behind(company(client), () => book(client, offer), pass(waitMs))).code).toBe(code);
    expect((await balancesOf(client.admin)).AUD[0]).toBe(code ? '1000.00' : '900.00');
  });

  test('refuses every expired quote of a queue that reaches back past the turnstile', async () => {
    const client = await newClient(desk, { AUD: '1000' });
    const offers = await Promise.all(Array.from({ length: 7 }, () => quote(client.admin, '100')));
    const send = () => Promise.all(offers.map((offer) => book(client, offer)));
    const replies = await behind(company(client), send, pass(31_000), 4);
    expect(replies.map((reply) => reply.code)).toEqual(Array(7).fill('quoteExpired'));
  });

  test('refuses a preview that has expired, and a price that has gone stale', async () => {
    const client = await newClient(desk, { AUD: '20000' });
    const offer = await preview(client.admin, await forward(client.admin), 'cancel');
    const accept = () => client.admin.send(...acceptance(offer));
    expect((await behind(company(client), accept, pass(30_000))).code).toBe('previewExpired');

    const spot = await quote(client.admin, '100');
    const fallSilent = () => desk.clock.advance(10_000);
    expect((await behind(company(client), () => book(client, spot), fallSilent)).code).toBe(
      'rateUnavailable',
    );
  });

  test('is dated, with its journal and its audit entry, from when it got the lock', async () => {
    const client = await newClient(desk, { AUD: '1000' });
    const body = paymentTo(await addBeneficiary(client.admin), '100');
    const { data } = await behind(
      company(client),
      () => client.admin.send('POST', 'payment/payments', body, { 'Idempotency-Key': 'late' }),
      pass(60_000),
    );
    const now = desk.clock.now();
    expect([data.creationTime, data.timeline[0].at]).toEqual([now.toISOString(), now.toISOString()]);
    expect(
      await desk.query(
        `select (select max(posted_at) from journals) as posted, (select max(at) from audit_log) as at`,
      ),
    ).toEqual([{ posted: now, at: now }]);
    expect(await balancesOf(client.admin)).toEqual({ AUD: ['900.00', '100.00'] });
  });

  test.each([
    ['a row', ({ tx }) => tx.selectFrom('tenants').select('id').forUpdate().execute()],
    ['a name', ({ tx }) => sql`select pg_advisory_xact_lock(42)`.execute(tx)],
  ])('decides again what it had read of the time before it waited for %s', async (_, lock) => {
    const readsFirst = () =>
      desk.run(async (context) => {
        const { now } = context;
        await lock(context);
        return now;
      });
    expect(await behind(lock, readsFirst, pass(5000))).toEqual(desk.clock.now());
  });
});
