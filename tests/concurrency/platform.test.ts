import { sql } from 'kysely';
import { describe, expect, test } from 'vitest';
import { SYSTEM } from '#gateway/platform/actor';
import { createCompany } from '#gateway/modules/parties/clients/index';
import { onPostgres } from '../support/databases';
import { useDesk } from '../support/desk';

const desk = useDesk();

const addCompany = (context, name) =>
  createCompany(context, { name, category: 'enterprise', countryCode: 'AU' });
const companiesNamed = (name) => desk.query(`select id from companies where name = '${name}'`);

function signal() {
  let give;
  return { given: new Promise((resolve) => (give = resolve)), give };
}

describe('the outbox', () => {
  test('delivers a slow writer, although a later one committed before it', async () => {
    const { outbox, database } = desk.gateway.platform;
    const seen = [];
    const subscription = outbox.commits$.subscribe((commits) => seen.push(...commits));
    const write = (tx, id) =>
      tx
        .insertInto('outbox')
        .values({ events: JSON.stringify([{ type: 'test.written', id }]) })
        .execute();

    const [written, mayCommit] = [signal(), signal()];
    const slow = database.transaction('harbour', 'write', async (tx) => {
      await write(tx, 'slow');
      written.give();
      await mayCommit.given;
    });
    await written.given;
    // With one connection, nobody can overtake.
    if (!onPostgres) mayCommit.give();
    await database.transaction('harbour', 'write', (tx) => write(tx, 'quick'));
    await outbox.catchUp();
    mayCommit.give();
    await slow;
    await outbox.catchUp();
    subscription.unsubscribe();

    expect(seen.map((commit) => commit.events[0].id)).toEqual(
      onPostgres ? ['quick', 'slow'] : ['slow', 'quick'],
    );
    expect(seen[1].position).toBe(seen[0].position + 1);
  });

  test('gives a feed every one of thirty commands that ran at once', async () => {
    const feed = await (await desk.as('admin')).follow('companies', { search: 'Crowd' });
    const made = await Promise.all(
      Array.from({ length: 30 }, (_, index) => desk.run((context) => addCompany(context, `Crowd ${index}`))),
    );
    await desk.settle();
    expect((await feed.rows()).map((row) => row.id).sort()).toEqual(made.map((company) => company.id).sort());
  });
});

describe('a transaction', () => {
  test('throws when it asks for a second connection, where it would otherwise wait for ever', async () => {
    const nested = desk.run(async (context) => {
      await addCompany(context, 'Nested');
      await desk.query('select 1');
    });
    await expect(nested).rejects.toThrow('A second connection was asked for');
    expect(await companiesNamed('Nested')).toEqual([]);
  });

  test('is never reported as committed after a failed statement that the work ignored', async () => {
    const careless = desk.database.transaction('harbour', 'write', async (tx) => {
      await addCompany({ tx, actor: SYSTEM, now: desk.clock.now(), changed() {} }, 'Careless');
      await sql`select 1 / 0`.execute(tx).catch(() => undefined);
    });
    await expect(careless).rejects.toThrow('rolled back');
    expect(await companiesNamed('Careless')).toEqual([]);
  });

  test('runs no statement after its rollback, which would run as the owner and commit by itself', async () => {
    const roles = new Set();
    async function straggle(tx) {
      for (;;) roles.add((await sql`select current_user as name`.execute(tx)).rows[0].name);
    }
    let straggler;
    const failed = desk.database.transaction('harbour', 'write', async (tx) => {
      straggler = straggle(tx).catch(() => 'stopped');
      throw new Error('Refused');
    });
    await expect(failed).rejects.toThrow('Refused');
    expect(await straggler).toBe('stopped');
    expect([...roles]).toEqual([expect.stringMatching(/^crossrate_app/)]);
  });

  test.runIf(onPostgres)(
    "finds a connection however many of one company's commands are waiting for its lock",
    async () => {
      const actor = await desk.user('client.admin');
      const mayFinish = signal();
      const crowd = Array.from({ length: 40 }, () =>
        desk.gateway.platform.runner.run({ tenantId: 'harbour', actor, action: 'wait' }, async (context) => {
          await context.lockCompany(actor.companyId);
          await mayFinish.given;
        }),
      );
      await desk.run((context) => addCompany(context, 'Bystander')).finally(mayFinish.give);
      await Promise.all(crowd);
      expect(await companiesNamed('Bystander')).toHaveLength(1);
    },
  );

  test.runIf(onPostgres)('is tried again after a deadlock, and takes effect once', async () => {
    const holding = [signal(), signal()];
    const lockBoth = (own) =>
      desk.run(async (context) => {
        await context.lockCompany(`company ${own}`);
        holding[own].give();
        await holding[1 - own].given;
        await addCompany(context, 'Deadlocked');
        await context.lockCompany(`company ${1 - own}`);
      });
    await Promise.all([lockBoth(0), lockBoth(1)]);
    expect(await companiesNamed('Deadlocked')).toHaveLength(2);
  });

  test.runIf(onPostgres)('fails when the server drops its connection, and the next one works', async () => {
    const cutOff = desk.run(async (context) => {
      await addCompany(context, 'Cut off');
      await sql`reset role; select pg_terminate_backend(pg_backend_pid())`.execute(context.tx);
    });
    await expect(cutOff).rejects.toThrow('terminat');
    expect(await companiesNamed('Cut off')).toEqual([]);
  });

  test.skipIf(onPostgres)(
    'is flushed to disk by the embedded database before it is acknowledged',
    async () => {
      await desk.settle();
      const before = desk.database.pool.fsyncs;
      await desk.run((context) => addCompany(context, 'Durable'));
      expect(desk.database.pool.fsyncs).toBeGreaterThan(before);
    },
  );
});

test('the database repeats a statement after it failed, its table changed or a thousand others ran', async () => {
  const { owner } = desk.database;
  const read = async (value) => (await sql`select * from kept where one = ${value}`.execute(owner)).rows;
  await expect(read(1)).rejects.toThrow('does not exist');
  await desk.query('create table kept as select 1 as one');
  await expect(read('x')).rejects.toThrow('invalid input');
  expect([await read(1), await read(2)]).toEqual([[{ one: 1 }], []]);

  await desk.query('alter table kept add two int default 2');
  expect(await read(1)).toEqual([{ one: 1, two: 2 }]);
  for (let each = 0; each < 1100; each++) await sql`select ${sql.lit(each)} + ${1}::int`.execute(owner);
  const [{ kept }] = await desk.query('select count(*)::int as kept from pg_prepared_statements');
  if (onPostgres) expect(kept).toBeLessThanOrEqual(1001);
  else expect(kept).toBe(1000);
  expect(await read(1)).toEqual([{ one: 1, two: 2 }]);
  await desk.query('drop table kept');
});
