import { expect, onTestFinished, test } from 'vitest';
import { addBeneficiary, balancesOf, newClient, paymentTo } from '../support/business';
import { Caller } from '../support/caller';
import { Desk } from '../support/desk';
import { crossrate, startCrossrate } from './crossrate-process';

const SENDERS = 6;
const KILL_AFTER_REPLIES = 40;
const OPENING_DOLLARS = 100_000;

/** A funded client in a database that the demo takes for seeded, so that it starts without making its history. */
async function prepare() {
  const desk = await new Desk().open();
  onTestFinished(() => desk.stored.drop());
  const { admin } = await newClient(desk, { AUD: String(OPENING_DOLLARS) });
  const beneficiary = await addBeneficiary(admin);
  await desk.query(`insert into demo_progress (tenant_id, step) select id, 'today' from tenants`);
  await desk.stop();
  return { settings: { ...desk.stored.env, DEMO_ACTIVITY: 'off' }, username: admin.username, beneficiary };
}

test('after kill -9 under load, every acknowledged payment is there once, and a repeated one is not doubled', async () => {
  const { settings, username, beneficiary } = await prepare();
  // The nth payment is for n dollars, so its amount identifies it.
  const send = (client, dollars) =>
    client.ok('POST', 'payment/payments', paymentTo(beneficiary, String(dollars)), {
      'Idempotency-Key': `payment-${dollars}`,
    });

  const doomed = await startCrossrate('demo', settings);
  const before = await new Caller(doomed.url).signIn(username);
  const acknowledged = new Map();
  let sent = 0;
  async function sendUntilCutOff() {
    for (;;) {
      const dollars = ++sent;
      acknowledged.set(dollars, (await send(before, dollars)).id);
      if (acknowledged.size === KILL_AFTER_REPLIES) void doomed.stop('SIGKILL');
    }
  }
  await Promise.allSettled(Array.from({ length: SENDERS }, sendUntilCutOff));
  await doomed.stop('SIGKILL');
  expect(acknowledged.size).toBeGreaterThanOrEqual(KILL_AFTER_REPLIES);

  const restarted = await startCrossrate('demo', settings);
  const after = await new Caller(restarted.url).signIn(username);
  const survivors = await after.get('payment/payments?limit=200');
  for (const [dollars, id] of acknowledged) {
    expect(survivors.filter(({ amount }) => Number(amount) === dollars)).toMatchObject([{ id }]);
  }

  for (let dollars = 1; dollars <= sent; dollars++) await send(after, dollars);
  const total = (sent * (sent + 1)) / 2;
  expect(await after.get('payment/payments?limit=200')).toHaveLength(sent);
  expect(await balancesOf(after)).toEqual({ AUD: [`${OPENING_DOLLARS - total}.00`, `${total}.00`] });

  expect(await restarted.stop('SIGTERM')).toMatchObject({ code: 0 });
  expect(await crossrate(['verify'], settings)).toMatchObject({
    code: 0,
    output: expect.stringContaining('harbour: the ledger agrees'),
  });
}, 240_000);
