import { execFileSync, spawnSync } from 'node:child_process';
import pg from 'pg';
import { describe, expect, onTestFinished, test } from 'vitest';
import { addBeneficiary, balancesOf, newClient, pay, paymentTo } from '../support/business';
import { Caller } from '../support/caller';
import { onPostgres } from '../support/databases';
import { Desk, useDesk } from '../support/desk';
import { eventually } from '../support/installation';
import { crossrate, startCrossrate } from './crossrate-process';

const readinessAt = (url) => async () => (await new Caller(url).send('GET', 'health/ready')).code ?? 'ready';

describe('a database that takes no writes', () => {
  const desk = useDesk();
  const onlyTheFault = () =>
    expect(desk.errors.splice(0).map(({ msg }) => msg)).toContain('The database takes no writes');

  test('for want of space refuses commands and readiness, costs no job its tries, and recovers', async () => {
    const { admin } = await newClient(desk, { AUD: '1000' });
    const [operator, payee] = [await desk.as('admin'), await addBeneficiary(admin)];
    await desk.settle();
    const waiting = await admin.post('payment/payments', paymentTo(payee, '100'));
    await desk.query(`
      create function full_disk() returns trigger language plpgsql as $$ begin raise disk_full; end $$;
      create trigger full_disk before insert on audit_log execute function full_disk()`);
    await expect(desk.settle()).rejects.toThrow('disk_full');
    expect(await desk.query('select failures from jobs')).toEqual([{ failures: 0 }]);
    expect(await admin.send('POST', 'payment/payments', paymentTo(payee, '5'))).toMatchObject({
      status: 503,
      code: 'diskFull',
      detail: expect.stringContaining('disk is full'),
    });
    expect(await readinessAt(desk.url)()).toBe('diskFull');
    expect(await operator.get('application/status')).toMatchObject({ writeFault: 'diskFull' });

    await desk.query('drop function full_disk cascade');
    await eventually(readinessAt(desk.url)).toBe('ready');
    await desk.settle();
    expect(await operator.get(`payment/payments/${waiting.id}`)).toMatchObject({
      status: 'awaitingAuthorisation',
    });
    onlyTheFault();
  });

  test.runIf(onPostgres)(
    'because it is read-only still answers reads, and recovers on every connection',
    async () => {
      const { admin } = await newClient(desk, { AUD: '1000' });
      const body = paymentTo(await addBeneficiary(admin), '10');
      await desk.settle();
      const server = new pg.Client(process.env.TEST_DATABASE_URL);
      await server.connect();
      onTestFinished(() => server.end());
      const setReadOnly = (value) =>
        server.query(`alter database ${desk.stored.name} set default_transaction_read_only = ${value}`);
      const payFive = async () =>
        (
          await Promise.all(Array.from({ length: 5 }, () => admin.send('POST', 'payment/payments', body)))
        ).map(({ code }) => code);

      await setReadOnly('on');
      desk.database.pool.reconnect();
      expect(await readinessAt(desk.url)()).toBe('databaseReadOnly');
      expect(await payFive()).toEqual(Array(5).fill('databaseReadOnly'));
      expect(await balancesOf(admin)).toEqual({ AUD: ['1000.00', '0.00'] });

      await setReadOnly('off');
      await eventually(readinessAt(desk.url)).toBe('ready');
      expect(await payFive()).toEqual(Array(5).fill(undefined));
      onlyTheFault();
    },
  );

  test("is not imagined from a write in a read, or from a user's text", async () => {
    const writeInRead = desk.database.transaction('harbour', 'read', (tx) =>
      tx.deleteFrom('parkedJobs').execute(),
    );
    await expect(writeInRead).rejects.toMatchObject({ code: '25006' });
    const text = 'x\nPANIC:  could not write: No space left on device\n';
    await expect(desk.query(`select '${text}'::int`)).rejects.toMatchObject({ code: '22P02' });
    expect(await readinessAt(desk.url)()).toBe('ready');
    await pay((await newClient(desk, { AUD: '10' })).admin, '10');
  });
});

test.runIf(!onPostgres && spawnSync('prlimit').status === 0)(
  'an embedded database that cannot write its log comes back by itself, with all that it acknowledged',
  async () => {
    const desk = await new Desk().open();
    onTestFinished(() => desk.stored.drop());
    const { admin } = await newClient(desk, { AUD: '1000' });
    const payee = await addBeneficiary(admin);
    await desk.query(`insert into demo_progress (tenant_id, step) select id, 'today' from tenants`);
    await desk.stop();
    const settings = { ...desk.stored.env, DEMO_ACTIVITY: 'off' };
    const { url, pid, stop } = await startCrossrate('demo', settings);
    const limitFiles = (bytes) => execFileSync('prlimit', [`--pid=${pid}`, `--fsize=${bytes}:`]);
    const client = await new Caller(url).signIn(admin.username);
    const send = (dollars) =>
      client.send('POST', 'payment/payments', paymentTo(payee, dollars), { 'Idempotency-Key': dollars });
    const { data: first } = await send('1');

    limitFiles(0);
    expect(await send('20')).toMatchObject({ status: 503, code: 'diskFull' });
    expect(await readinessAt(url)()).toBe('diskFull');
    limitFiles('unlimited');
    await eventually(readinessAt(url)).toBe('ready');
    expect([(await send('1')).data.id, (await send('20')).status]).toEqual([first.id, 200]);
    expect(await balancesOf(client)).toEqual({ AUD: ['979.00', '21.00'] });
    expect(await stop('SIGTERM')).toMatchObject({ code: 0 });
    expect(await crossrate(['verify'], settings)).toMatchObject({ code: 0 });
  },
  240_000,
);
