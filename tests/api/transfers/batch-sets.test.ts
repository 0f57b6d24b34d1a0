import { expect, onTestFinished, test } from 'vitest';
import { checkOf } from '#gateway/modules/compliance/monitoring/rules/checks';
import { runCheck } from '#gateway/modules/compliance/monitoring/rules/run';
import { addBeneficiary, balancesOf, newClient, paymentTo } from '../../support/business';
import { useDesk } from '../../support/desk';
import { csvOf, HEADER, suppliers } from '../../support/spreadsheets';
import { upload } from '../../support/uploads';

const desk = useDesk();
const submit = async ({ admin }, rows) =>
  (await upload(admin, 'payment/batches', csvOf([HEADER, ...rows]))).data;
const paymentsOf = ({ id }) =>
  desk.query(
    `select id, reference_no, status, timeline from payments where company_id = '${id}' order by seq`,
  );
const authorise = async (payments) =>
  (await desk.as('settlement')).send('PUT', 'payment/payments/authorise/batch', {
    payments: payments.map(({ id }) => ({ id })),
  });

/** Makes the database refuse some rows of a table. */
async function refusing(table, condition) {
  await desk.query(`alter table ${table} add constraint refused check (not (${condition})) not valid`);
  const lift = () => desk.query(`alter table ${table} drop constraint if exists refused`);
  onTestFinished(lift);
  return lift;
}

async function retryParked() {
  const operator = await desk.as('admin');
  const parked = await operator.get('application/jobs/parked');
  for (const { id } of parked) await operator.put(`application/jobs/retry/${id}`);
  await desk.settle();
  return parked.map(({ job }) => job);
}

test('a row has the steps, audit details and proposal of a single payment, and its own ticket', async () => {
  const [client, other] = [await newClient(desk, { AUD: '1000' }), await newClient(desk, { AUD: '10' })];
  await other.admin.post('payment/payments', paymentTo(await addBeneficiary(other.admin), '10'));
  await submit(client, suppliers(60).with(20, suppliers(21)[20].with(0, 'Tomas Verano')));
  await desk.settle();
  const [[single], rows] = [await paymentsOf(other), await paymentsOf(client)];
  expect(
    rows.flatMap(({ status }, at) => (status === 'awaitingAuthorisation' ? [] : `${at} ${status}`)),
  ).toEqual(['20 held']);
  // The standard rule notices a day's fiftieth payment, and is then quiet.
  expect(
    await desk.query(`select subject_id as id, firings -> 0 -> 'inputs' -> 0 ->> 'value' as count from alerts
      where company_id = '${client.id}' and queue = 'retrospective'`),
  ).toEqual([{ id: rows[49].id, count: '50' }]);

  const free = rows.toSpliced(20, 1);
  expect((await authorise([...free, rows[20]])).code).toBe('wrongStatus');
  expect((await authorise([...free, free[0]])).code).toBe('wrongStatus');
  expect([(await authorise(free)).data, (await authorise([single])).data]).toEqual([
    { authorised: 59 },
    { authorised: 1 },
  ]);
  await desk.settle();

  const storyOf = async ({ id }) =>
    desk.query(`
      select change ->> 'type' as type, array(select jsonb_object_keys((change -> 'after') - 'batchId' - 'reference') order by 1)::text as fields
      from audit_log, jsonb_array_elements(case when jsonb_typeof(details) = 'array' then details end)
        with ordinality as each (change, place)
      where change ->> 'id' in (select '${id}' union select id::text from proposals where subject_id = '${id}')
      order by seq, place`);
  const story = await storyOf(single);
  expect(story.map(({ type }) => type)).toEqual([
    ...['payment.created', 'payment.funded', 'payment.screened', 'proposal.made', 'proposal.approved'],
    ...['payment.authorised', 'payment.released', 'payment.sentToBank'],
  ]);
  for (const row of [free[0], free[30], free[58]]) expect(await storyOf(row)).toEqual(story);
  await desk.advance(5000);
  expect(await balancesOf(client.admin)).toEqual({ AUD: ['400.00', '10.00'] });
});

test('a row that cannot be prepared holds up no other, and follows when it can', async () => {
  const client = await newClient(desk, { AUD: '1000' });
  const lift = await refusing('payments', `reference = 'Bill 2'`);
  const batch = await submit(client, suppliers(55));
  const state = async () => [
    (await client.admin.get(`payment/batches/${batch.id}`)).status,
    (await paymentsOf(client)).filter(({ status }) => status === 'awaitingAuthorisation').length,
  ];
  await desk.settle();
  expect([await state(), await desk.problems()]).toEqual([['preparing', 54], []]);
  await lift();
  expect(await retryParked()).toEqual(['prepare batch']);
  expect(await state()).toEqual(['inProgress', 55]);
});

test('a screening that fails for one row parks that row alone', async () => {
  const client = await newClient(desk, { AUD: '1000' });
  const lift = await refusing('movements', `counterparty_name = 'Supplier 2 Pty Ltd'`);
  await submit(client, suppliers(3));
  expect(await desk.problems()).toEqual([]);
  await desk.settle();
  const statuses = async () => (await paymentsOf(client)).map(({ status }) => status === 'screening');
  expect(await statuses()).toEqual([false, true, false]);
  await lift();
  expect([await retryParked(), await statuses()]).toEqual([['screen payment'], [false, false, false]]);
});

test("a set's rules measure what each movement's own would", async () => {
  const { id } = await newClient(desk);
  // Over six days, in an order that is nearly that of their times. One in seven is a deposit.
  await desk.query(`
    insert into movements (tenant_id, id, company_id, direction, reference_no, currency, minor, base_minor, fingerprint, stopped, created_at)
    select 'harbour', gen_random_uuid(), '${id}', case when n * 37 % 101 % 7 = 0 then 'in' else 'out' end, 'M' || n, 'AUD', 1,
      nullif(n * 7907 % 120, 5) * 10000, '', false, timestamptz '2026-06-01Z' + make_interval(mins => n * 30 + n * 53 % 90)
    from generate_series(1, 280) as n order by n`);
  const all = await desk.query(`select * from movements where company_id = '${id}' order by seq`);
  const tests = [
    { type: 'velocity', direction: 'both', count: 1, hours: 24 },
    { type: 'structuring', direction: 'both', threshold: '10000', belowPercent: 50, count: 1, hours: 72 },
    { type: 'passThrough', hours: 24, percent: 1, minAmount: '1' },
  ];
  const sets = [
    all.slice(0, 30),
    all.slice(150, 170),
    all.slice(200, 250),
    all.filter((_, at) => at % 31 === 0),
  ];
  await desk.run(async (context) => {
    for (const each of tests)
      for (const flows of sets) {
        const check = checkOf(each, 'AUD', 'AU');
        const plain = await runCheck(context, check, flows);
        expect(plain.length).toBeGreaterThan(0);
        expect(await runCheck(context, check, flows, { areOneClients: true })).toEqual(plain);
      }
  });
});
