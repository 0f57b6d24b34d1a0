// Searches go through indexes, and must find what a scan of every row finds.
import { beforeAll, describe, expect, test } from 'vitest';
import { checkAuditIndex } from '#gateway/modules/parties/audit/index';
import { stretchesWith } from '#gateway/modules/parties/audit/word-index';
import { candidatesWith } from '#gateway/platform/db/search';
import { convert, newClient, pay } from '../../support/business';
import { useDesk } from '../../support/desk';

const desk = useDesk();
const found = async (caller, path, words, more = '') =>
  (await caller.get(`${path}?search=${encodeURIComponent(words)}${more}`)).map(({ id }) => id);

let client, deal, payment;

beforeAll(async () => {
  client = await newClient(desk, { AUD: '5000' });
  deal = await convert(client.admin, '100');
  payment = await pay(client.admin, '50', {
    payee: { name: 'Müller Quokka Pty Ltd' },
    reference: 'Rent 100%',
    invoiceNumber: 'INV_7731',
  });
});

describe('a list', () => {
  test('has an index for its words', async () => {
    expect(await desk.query(`select from pg_indexes where indexdef like '%gin_trgm_ops%'`)).toHaveLength(8);
  });

  test('finds a part of any column that it searches, in any case', async () => {
    const admin = await desk.as('admin');
    const name = client.name.slice(1).toUpperCase();
    for (const words of [deal.referenceNo, deal.referenceNo.slice(4).toLowerCase(), name, 'dus', 'US'])
      expect(await found(admin, 'trade/conversions', words), words).toEqual([deal.id]);
    for (const words of [payment.referenceNo.slice(1), name, 'ller quok', 'ü', 't 100%', 'v_77'])
      for (const caller of [admin, client.admin])
        expect(await found(caller, 'payment/payments', words), words).toEqual([payment.id]);
    expect(await found(admin, 'payment/deposits', name)).toHaveLength(1);
    for (const words of ['zebra', 'Rent_100', '100% INV'])
      expect(await found(admin, 'payment/payments', words), words).toEqual([]);
  });

  test("is given none of another tenant's ids by the index", async () => {
    const ask = (tenant) => desk.run(({ tx }) => candidatesWith(tx, 'payments', 'quokka'), tenant);
    expect([await ask('harbour'), await ask('kauri')]).toEqual([[payment.id], []]);
  });
});

describe('the audit log', () => {
  const LONG = 'Donaudampfschifffahrtselektrizitaetenhauptbetriebswerkbauunterbeamtengesellschaft';
  const RARE = ['Wombat & Sons', '深圳', 'İstanbul', '50%_off', '8812345', 'ΟΔΟΣ'];
  const add = (from, to) =>
    desk.query(`
      insert into audit_log (tenant_id, at, actor_name, action, outcome, details)
      select 'harbour', now(), 'Clerk ' || n % 7, 'filing', 'done',
        jsonb_build_object('id', md5(n::text)::uuid, 'note', case when n % 1409 = 0 then (array['${RARE.join("','")}'])[n / 1409] end)
      from generate_series(${from}, ${to}) as n`);

  beforeAll(async () => {
    await desk.query(`
      insert into audit_log (tenant_id, at, actor_name, action, outcome, details)
      values ('harbour', now(), 'Clerk', 'filing', 'done', '{"note": "settlement statements ${LONG}"}')`);
    for (const [from, to] of [
      [1, 700],
      [701, 8600],
    ]) {
      await add(from, to);
      await desk.advance(0);
    }
    await add(1400, 1420);
  });

  test('finds what a scan finds, in its order, whether indexed, only sealed or neither', async () => {
    const admin = await desk.as('admin');
    const [{ hash, id }] = await desk.query(
      `select hash, details ->> 'id' as id from audit_log where tenant_id = 'harbour' and position = 8192`,
    );
    const parts = ['wombat', 'T & s', '圳', 'stanbul', '%_', '81234', 'Clerk 3', 'c0ffe', 'abc', 'zebra'];
    parts.push('settlement stat', 'iling', LONG, LONG.slice(25, 70), LONG.slice(55));
    for (const words of [...RARE, ...parts, hash, hash.slice(20, 28), id, id.toUpperCase().slice(5)]) {
      const scanned = await desk.query(`
        select id from audit_log, lateral (select '%${words.replace(/[%_]/g, '\\$&')}%' as pattern) as asked
        where tenant_id = 'harbour' and (actor_name ilike pattern or action ilike pattern or hash ilike pattern or details::text ilike pattern)
        order by seq desc limit 41`);
      const ids = scanned.map((row) => row.id);
      expect(ids.length > 0 || ['c0ffe', 'zebra'].includes(words), words).toBe(true);
      expect(await found(admin, 'compliance/audit', words, '&limit=40'), words).toEqual(ids.slice(0, 40));
      if (ids.length > 40)
        expect(await found(admin, 'compliance/audit', words, `&limit=1&after=${ids[39]}`)).toEqual([ids[40]]);
    }
    expect((await found(admin, 'compliance/audit', deal.referenceNo)).length).toBeGreaterThan(0);
  });

  test('reads only the newest entries for an absent word, and one block more for a rare one', async () => {
    const stretches = (words) => desk.run((context) => stretchesWith(context, [words]));
    const [[newest], [{ last }]] = [
      await stretches('zebra'),
      await desk.query('select max(seq) as last from audit_log'),
    ];
    expect(last - newest[0]).toBeLessThan(400n);
    expect([(await stretches('zebra')).length, (await stretches('50%_off')).length]).toEqual([1, 2]);
  });

  test('reads no old block for an absent word that present ones hold every fragment of', async () => {
    const stretches = (words) => desk.run((context) => stretchesWith(context, [words]));
    expect([(await stretches('settlement')).length, (await stretches('settlements')).length]).toEqual([2, 1]);
  });

  test('has an index that verify checks, and that is made again once emptied', async () => {
    expect(await desk.run(checkAuditIndex)).toEqual([]);
    await desk.query(`update audit_words set word = 'WOMBATS' where word = 'WOMBAT'`);
    expect(await desk.run(checkAuditIndex)).toEqual([expect.stringContaining('from entry 1.')]);
    await desk.query(`update audit_words set word = 'WOMBAT' where word = 'WOMBATS'`);
    await desk.query(
      `update audit_segments set masks = decode(repeat('00', length(masks)), 'hex') where segment = 1`,
    );
    expect(await desk.run(checkAuditIndex)).toEqual([expect.stringContaining('from entry 8193')]);
    await desk.query('delete from audit_segments');
    expect(await found(await desk.as('admin'), 'compliance/audit', '50%_off')).toHaveLength(1);
  });
});
