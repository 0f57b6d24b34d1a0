import pg from 'pg';
import { describe, expect, onTestFinished, test } from 'vitest';
import { pushersOf } from '#gateway/modules/market/rate-sources/index';
import { convert, quote, SELL_AUD } from '../support/business';
import { Caller } from '../support/caller';
import { onPostgres } from '../support/databases';
import { Desk } from '../support/desk';
import { eventually, newInstallation } from '../support/installation';
import { lacksQuickFix, Venue } from '../support/quickfix/venue';
import { lacksRedis, RedisServer } from '../support/redis';
import { crossrate, startCrossrate } from './crossrate-process';

async function newRedis() {
  const redis = await new RedisServer().start();
  onTestFinished(() => redis.stop());
  return redis;
}

describe.skipIf(!onPostgres || lacksRedis)('two gateways', () => {
  test.skipIf(lacksQuickFix)(
    'carry on dealing over FIX when the leader is killed, and when Redis restarts',
    { timeout: 400_000 },
    async () => {
      const [venue, redis] = [await new Venue().open(), await newRedis()];
      onTestFinished(() => venue.close());
      venue.stream('AUD/USD', '0.65', '0.6501');
      const installation = await newInstallation();
      const settings = {
        ...installation.settings,
        REDIS_URL: redis.url,
        FIX_SESSIONS: venue.settingsFile({ tenant: 'acme', pairs: ['AUDUSD'] }),
      };
      const leader = await startCrossrate('serve', settings);
      const follower = await startCrossrate('serve', settings);
      const { admin, client } = await installation.people(follower.url);
      const costAt = async ({ url }) => {
        const [asClient, asStaff] = [client, admin].map(({ token }) =>
          Object.assign(new Caller(url), { token }),
        );
        const { id: companyId } = (await asClient.get('user/v2/users/profile')).company;
        return (await asStaff.send('POST', 'rate/quotes', { ...SELL_AUD, amount: '100', companyId })).data
          ?.costRate;
      };
      const covers = async () => (await admin.get('trade/covers')).map((cover) => cover.status);

      // The follower has no session: its prices come through Redis, and its cover leaves by the leader.
      await eventually(() => costAt(follower)).toBe('0.65000');
      await admin.post('application/globalsettings/backtoback', {
        enabled: true,
        aboveUsd: '1',
        deskHours: null,
      });
      venue.onOrder = () => undefined;
      const { id: quoteId } = await quote(
        Object.assign(new Caller(leader.url), { token: client.token }),
        '5000',
      );
      await client.post('trade/conversions', { quoteId, settlementType: 'wireTransfer' });
      const order = await client.post('trade/orders', { ...SELL_AUD, amount: '2000', rate: '0.655' });
      await eventually(covers).toEqual(['unanswered']);
      expect(venue.received.filter((each) => each[35] === 'A')).toHaveLength(1);

      await leader.stop('SIGKILL');
      venue.onOrder = (next) => venue.fill(next);
      venue.stream('AUD/USD', '0.67', '0.6701');
      await venue.fill(venue.orders[0]);
      await eventually(() => costAt(follower)).toBe('0.67000');
      await eventually(covers).toEqual(['filled']);
      const steps = async () =>
        (await admin.get(`trade/orders/${order.id}`)).timeline.filter(({ step }) => step === 'triggered');
      await eventually(steps).toHaveLength(1);

      const third = await startCrossrate('serve', settings);
      await eventually(() => costAt(third)).toBe('0.67000');
      await redis.stop();
      venue.stream('AUD/USD', '0.66', '0.6601');
      await eventually(() => costAt(follower)).toBe('0.66000');
      await convert(client, '1000', { settlementType: 'wireTransfer' });
      await redis.start();
      await eventually(() => costAt(third)).toBe('0.66000');
      await eventually(covers).toEqual(['filled', 'filled']);

      expect(await follower.stop('SIGTERM')).toMatchObject({
        code: 0,
        output: expect.not.stringContaining('"level":50'),
      });
      venue.stream('AUD/USD', '0.665', '0.6651');
      await eventually(() => costAt(third)).toBe('0.66500');
      expect(await third.stop('SIGTERM')).toMatchObject({ code: 0 });
      expect(venue.orders.map((each) => each[38])).toEqual(['5000.00', '1000.00']);
      expect((await crossrate(['verify'], settings)).code).toBe(0);
    },
  );

  test('share pushed ticks and the rate limit, and a leader that loses its lock steps down', async () => {
    const [redis, token] = [await newRedis(), 't'.repeat(32)];
    const [one, other] = [new Desk(), new Desk()];
    await one.open();
    await one.stop();
    other.stored = one.stored;
    const electionUrl = one.stored.location.url;
    for (const desk of [one, other])
      await desk.open({
        electionUrl,
        redisUrl: redis.url,
        requestsPerTenSeconds: 5,
        adapters: { ratePushers: pushersOf(`feed:${token}`) },
      });
    onTestFinished(() => other.stop().then(() => one.close()));
    const leaders = () => [one, other].map((desk) => desk.gateway.isLeading);
    expect(leaders()).toEqual([true, false]);

    const ticks = [{ pair: 'USDCHF', bid: '0.8', ask: '0.8001', time: one.clock.now().toISOString() }];
    const push = (desk) => Object.assign(desk.anonymous(), { token }).send('POST', 'rate/ticks', { ticks });
    await push(other);
    await eventually(() => one.run(({ market }) => market.priceOf('USDCHF'))).toMatchObject({
      bid: '0.80000',
      stale: false,
    });
    expect((await push(one)).data.ignored).toEqual([{ index: 0, reason: 'notNewer' }]);

    // The count's ten seconds may end between the two requests, but not twice running.
    async function otherAfterUsingUpOne() {
      while ((await push(one)).status !== 429);
      return (await push(other)).status;
    }
    expect([await otherAfterUsingUpOne(), await otherAfterUsingUpOne()]).toContain(429);

    const server = new pg.Client(electionUrl);
    await server.connect();
    onTestFinished(() => server.end());
    const holder = `select pid from pg_locks join pg_stat_activity using (pid)
      where locktype = 'advisory' and datname = current_database() and application_name like 'crossrate election%'`;
    const [{ pid }] = (await server.query(holder)).rows;
    // The test queues for the lock, so that neither gateway can have it next.
    const queued = new pg.Client(electionUrl);
    await queued.connect();
    const taken = queued.query(`select pg_advisory_lock(hashtextextended('crossrate leader', 0))`);
    await eventually(
      async () =>
        (await server.query(`select from pg_locks where not granted and pid = ${queued.processID}`)).rowCount,
    ).toBe(1);
    await server.query(`select pg_terminate_backend(${pid})`);
    await taken;
    await eventually(leaders).toEqual([false, false]);
    await queued.end();
    await eventually(() => leaders().filter(Boolean)).toHaveLength(1);
    expect([...one.errors, ...other.errors]).toEqual([]);
  });
});
