import { sql } from 'kysely';
import { describe, expect, test } from 'vitest';
import { SYSTEM } from '#gateway/platform/actor';
import { precompiled } from '#gateway/platform/db/precompiled';
import { writeLater } from '#gateway/platform/db/write-later';
import { convert, newClient } from '../support/business';
import { useDesk } from '../support/desk';

const desk = useDesk();

/** For each use of a connection during `work`, its round trips, each with its statements. */
async function tripsDuring(work) {
  const [{ pool }, uses] = [desk.database, []];
  const { connect } = pool;
  pool.connect = async () => {
    const [connection, trips] = [await connect(), []];
    let unanswered = 0;
    uses.push(trips);
    return {
      ...connection,
      query(text, values) {
        if (unanswered++ === 0) trips.push([]);
        trips.at(-1).push(text);
        return connection.query(text, values).finally(() => unanswered--);
      },
    };
  };
  await work().finally(() => (pool.connect = connect));
  return uses;
}

const addVersion = (tx, key, version = 1) => tx.insertInto('versions').values({ kind: 'test', key, version });
const versionOf = precompiled((tx, key) =>
  tx.selectFrom('versions').select('version').where('kind', '=', 'test').where('key', '=', key),
);
const keysLike = async (prefix) =>
  (await desk.query(`select key from versions where kind = 'test' and key like '${prefix}%'`)).map(
    ({ key }) => key,
  );

describe('a write that is left for later', () => {
  test('is seen by the next read, and keeps the values that it was given', async () => {
    const found = await desk.run(async ({ tx }) => {
      const keys = ['seen'];
      await writeLater(
        tx,
        sql`insert into versions (kind, key, version) select 'test', unnest(${keys}::text[]), 7`,
      );
      keys[0] = 'seen as changed';
      return versionOf(tx, 'seen');
    });
    expect([found, await keysLike('seen')]).toEqual([[{ version: 7 }], ['seen']]);
  });

  test.each([
    ['the commit', () => undefined],
    ['a read', (tx) => versionOf(tx, 'any')],
    [
      'a read whose failure is forgiven',
      async (tx) => {
        await sql`savepoint forgiving`.execute(tx).catch(() => undefined);
        await sql`rollback to savepoint forgiving`.execute(tx).catch(() => undefined);
      },
    ],
  ])('fails the whole command when it travels with %s', async (_, next) => {
    const command = desk.run(async ({ tx }) => {
      for (const key of ['lost 1', 'lost 2', 'lost 2', 'lost 3']) await writeLater(tx, addVersion(tx, key));
      await next(tx);
    });
    await expect(command).rejects.toThrow('duplicate key');
    expect(await keysLike('lost')).toEqual([]);
  });

  test('is dropped when the command is refused, and is not held without bound', async () => {
    const [trips] = await tripsDuring(() =>
      expect(
        desk.run(async ({ tx }) => {
          for (let each = 0; each < 120; each++) await writeLater(tx, addVersion(tx, `refused ${each}`));
          throw new Error('No');
        }),
      ).rejects.toThrow('No'),
    );
    expect(trips.map((trip) => trip.length)).toEqual([51, 51, 1]);
    expect(await keysLike('refused')).toEqual([]);
  });
});

test('nothing that travels behind a failed statement is run, even outside a transaction', async () => {
  const connection = await desk.database.connect();
  const insert = `insert into versions (tenant_id, kind, key, version) values ('harbour', 'test', $1, 1)`;
  const outcomes = await Promise.allSettled([
    connection.query('select 1 / $1::int', [0]),
    connection.query(insert, ['behind 1']),
    connection.query(`${insert.replace('$1', "'behind 2'")}; select 1`, []),
  ]);
  await connection.query(insert, ['behind, afterwards']).finally(() => connection.release());
  expect(outcomes.map(({ reason }) => reason.message)).toEqual(Array(3).fill('division by zero'));
  expect(await keysLike('behind')).toEqual(['behind, afterwards']);
});

describe('reading ahead', () => {
  const [ONE, OTHER] = ['11111111-1111-4111-8111-111111111111', '22222222-2222-4222-8222-222222222222'];
  const run = (action, id, command) =>
    desk.gateway.platform.runner.run({ tenantId: 'harbour', actor: SYSTEM, action, values: [id] }, command);
  const bump = (tx, key) =>
    sql`update versions set version = version + 1 where kind = 'test' and key = ${key}`;

  test('never answers from before a write, or for another record', async () => {
    await desk.run(async ({ tx }) => {
      await addVersion(tx, ONE, 10).execute();
      await addVersion(tx, OTHER, 20).execute();
    });
    const read = (id, asked, between?) =>
      run('read', id, async ({ tx }) => {
        await sql`select 1`.execute(tx);
        await between?.(tx);
        return (await versionOf(tx, asked))[0].version;
      });
    const afterHabit = async (...args) => (await read(ONE, ONE)) && read(...args);

    await read(ONE, ONE);
    const [trips] = await tripsDuring(async () => expect(await read(OTHER, OTHER)).toBe(20));
    expect(trips).toHaveLength(2);
    expect(await afterHabit(ONE, OTHER)).toBe(20);
    expect(await afterHabit(ONE, ONE, (tx) => writeLater(tx, bump(tx, ONE)))).toBe(11);
    expect(await afterHabit(ONE, ONE, (tx) => bump(tx, ONE).execute(tx))).toBe(12);
  });

  test('is refused a statement that locks or writes', async () => {
    for (const build of [
      (tx) => tx.selectFrom('versions').selectAll().forUpdate(),
      (tx) => addVersion(tx, 'never'),
    ])
      await expect(desk.run(({ tx }) => precompiled(build)(tx))).rejects.toThrow('cannot be precompiled');
  });

  test("lets a booking make four round trips, with the company's lock before all that it guards", async () => {
    const { admin } = await newClient(desk);
    async function book() {
      const deal = { sellCurrencyCode: 'AUD', buyCurrencyCode: 'USD', fixedSide: 'sell', amount: '100' };
      const { id: quoteId } = await admin.post('rate/quotes', deal);
      const [body, headers] = [{ quoteId, settlementType: 'wireTransfer' }, { 'Idempotency-Key': quoteId }];
      const uses = await tripsDuring(() => admin.ok('POST', 'trade/conversions', body, headers));
      return uses.find((trips) => trips.flat().some((text) => text.includes('insert into "conversions"')));
    }
    await book();
    const trips = await book();
    expect(trips).toHaveLength(4);
    expect(trips[1][0]).toContain('pg_advisory_xact_lock');
    for (const table of ['companies', 'quotes', 'halts', 'limits', 'limit_usage'])
      expect(trips[1].join()).toContain(`from "${table}"`);
  });
});

test('a booking refreshes many views of a feed in few transactions, and not those of other records', async () => {
  const [{ admin }, { admin: stranger }] = [await newClient(desk, { AUD: '1000' }), await newClient(desk)];
  const earlier = await convert(admin, '10');
  await desk.settle();
  const matching = await Promise.all([5, 6, 7].map((limit) => admin.follow('conversions', { limit })));
  const others = await Promise.all([
    ...Array.from({ length: 30 }, (_, index) => admin.follow('conversions', { search: `absent ${index}` })),
    stranger.follow('conversions'),
  ]);
  const single = await admin.follow('conversions', { id: earlier.id });

  let later;
  const uses = await tripsDuring(async () => {
    later = await convert(admin, '20');
    await desk.settle();
  });
  const refreshes = uses
    .map((trips) => trips.flat())
    .filter(([begin]) => begin.includes('read only'))
    .map((texts) => texts.filter((text) => text.includes('from (select "conversions".*')).length)
    .filter((count) => count > 0);
  expect(refreshes).toEqual([31]);
  for (const feed of matching)
    expect((await feed.rows()).map(({ id }) => id).sort()).toEqual([earlier.id, later.id].sort());
  for (const feed of others) expect(await feed.rows()).toEqual([]);
  expect(await single.frames()).toHaveLength(1);
});
