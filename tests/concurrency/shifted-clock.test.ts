import { expect, onTestFinished, test } from 'vitest';
import { newClient, SELL_AUD } from '../support/business';
import { Caller } from '../support/caller';
import { Desk } from '../support/desk';
import { startCrossrate } from './crossrate-process';

const YEAR_MS = 365 * 86_400_000;

test('a real gateway started a year ahead deals in nothing and says why, and deals again at the true time', async () => {
  const desk = await new Desk().open();
  onTestFinished(() => desk.stored.drop());
  const { username } = (await newClient(desk)).admin;
  await desk.query(`insert into demo_progress (tenant_id, step) select id, 'today' from tenants`);
  await desk.stop();

  async function quoteAt(aheadMs) {
    const shift = `const now=Date.now;Date.now=()=>now()+${aheadMs}`;
    const { url, stop } = await startCrossrate('demo', {
      ...desk.stored.env,
      DEMO_ACTIVITY: 'off',
      NODE_OPTIONS: `--import=data:text/javascript,${encodeURIComponent(shift)}`,
    });
    const client = await new Caller(url).signIn(username);
    const { code } = await client.send('POST', 'rate/quotes', { ...SELL_AUD, amount: '10' });
    return { code, output: (await stop('SIGTERM')).output };
  }

  expect((await quoteAt(0)).code).toBeUndefined();
  expect(await quoteAt(YEAR_MS)).toEqual({
    code: 'clockInDoubt',
    output: expect.stringContaining('no gateway has run for 365 days'),
  });
  expect((await quoteAt(0)).code).toBeUndefined();
}, 240_000);
