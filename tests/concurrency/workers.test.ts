import { expect, onTestFinished, test } from 'vitest';
import { SELL_AUD } from '../support/business';
import { onPostgres } from '../support/databases';
import { eventually, newInstallation } from '../support/installation';
import { query } from '../support/query';
import { lacksRedis, RedisServer } from '../support/redis';
import { crossrate, saying, startCrossrate, startWorker } from './crossrate-process';

test('neither a worker nor a gateway that works no jobs starts without Redis', async () => {
  expect(await Promise.all([crossrate(['work'], {}), crossrate(['serve'], { WORK_JOBS: 'off' })])).toEqual([
    saying(1, 'A worker needs DATABASE_URL and REDIS_URL'),
    saying(1, 'REDIS_URL: is needed with WORK_JOBS=off'),
  ]);
});

test.skipIf(!onPostgres || lacksRedis)(
  "workers send a gateway's mail and fill its orders, and one that starts late fills at the crossing",
  { timeout: 400_000 },
  async () => {
    const [redis, token] = [await new RedisServer().start(), 't'.repeat(32)];
    onTestFinished(() => redis.stop());
    const installation = await newInstallation();
    const settings = {
      ...installation.settings,
      REDIS_URL: redis.url,
      RATE_PUSH_TOKENS: `feed:${token}`,
      WORK_JOBS: 'off',
    };
    const starting = startWorker(settings);
    const gateway = await startCrossrate('serve', settings);
    let [bid, ask] = ['0.65000', '0.65010'];
    const push = () =>
      fetch(`${gateway.url}/api/rate/ticks`, {
        method: 'POST',
        headers: { Authorization: `Bearer ${token}` },
        body: JSON.stringify({ ticks: [{ pair: 'AUDUSD', bid, ask, time: new Date().toISOString() }] }),
      });
    const ticking = setInterval(() => void push().catch(() => undefined), 300);
    onTestFinished(() => clearInterval(ticking));
    const first = await starting;

    // Their temporary passwords come by mail. The worker does not lead, though it may have started first.
    const { admin, client } = await installation.people(gateway.url);
    await admin.put('trade/orders/autofill', { upToAud: '15000' });
    // Its size in AUD can only be told from a price.
    const terms = {
      ...SELL_AUD,
      sellCurrencyCode: 'USD',
      buyCurrencyCode: 'AUD',
      amount: '2000',
      rate: '0.645',
    };
    const order = await client.post('trade/orders', terms);
    const status = async () => (await client.get(`trade/orders/${order.id}`)).status;
    const waiting = async () => (await admin.get('application/status')).waitingJobs;
    await eventually(waiting).toBe(0);
    const quiet = { code: 0, output: expect.not.stringContaining('"level":50') };
    expect(await first.stop('SIGTERM')).toMatchObject(quiet);

    [bid, ask] = ['0.64000', '0.64010'];
    await eventually(status).toBe('triggered');
    [bid, ask] = ['0.65000', '0.65010'];
    expect(await query(settings.DATABASE_URL, `select worker from jobs where queue = 'orders'`)).toEqual([
      { worker: null },
    ]);
    const second = await startWorker(settings);
    await eventually(status).toBe('filled');
    expect(await admin.get('trade/conversions')).toMatchObject([
      { exchangeRate: '0.64500', costRate: '0.64010' },
    ]);
    clearInterval(ticking);
    expect(await Promise.all([second.stop('SIGTERM'), gateway.stop('SIGTERM')])).toMatchObject([
      quiet,
      quiet,
    ]);
  },
);
