import { pino } from 'pino';
import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { JobQueue } from '#gateway/platform/jobs/job-queue';
import { newClient, pay } from '../support/business';
import { onPostgres } from '../support/databases';
import { useDesk } from '../support/desk';
import { getOrder, placeOrder, TRIGGER } from '../support/orders';

const desk = useDesk();
const until = (read) => expect.poll(read, { timeout: 30_000 });
const waitingJobs = async () => (await desk.query('select from jobs')).length;

/** A process that knows one job. */
function workerOf(job) {
  const queue = new JobQueue(desk.database, pino({ level: 'silent' }));
  queue.register({ name: 'try', queue: 'mail', on: ['test.tried'], ...job });
  onTestFinished(() => queue.stop());
  return {
    queue,
    start: () => queue.startWorkers(desk.gateway.platform.runner),
    /** Each id begins with its owner's letter. */
    add: (ids, tenant?) =>
      desk.run(
        ({ tx }) =>
          queue.enqueueFor(
            tx,
            ids.map((id) => ({ type: 'test.tried', id, ownerId: id[0] })),
          ),
        tenant,
      ),
  };
}

test("tenants take turns, and so do a tenant's companies, each in its own order", async () => {
  const ran = [];
  const { add, start } = workerOf({ perform: async (_, __, { id }) => void ran.push(id) });
  const [{ id: other }] = await desk.query(`select id from tenants where id <> 'harbour' limit 1`);
  await add(['a1', 'a2', 'a3', 'a4', 'b1', 'b2', 'c1']);
  await add(['x1', 'x2'], other);
  start();
  await until(waitingJobs).toBe(0);
  expect(ran).toEqual(['a1', 'x1', 'b1', 'x2', 'c1', 'a2', 'b2', 'a3', 'a4']);
});

test("a second process leaves a company's later jobs to the one that has its first", async () => {
  const [ran, first] = [[], {} as { finish? }];
  const perform = async (_, __, { id }) => {
    if (id === 'a1') await new Promise((resolve) => (first.finish = resolve));
    ran.push(id);
  };
  const [one, other] = [workerOf({ perform }), workerOf({ perform })];
  await one.add(['a1', 'a2', 'b1']);
  one.start();
  await until(() => first.finish).toBeDefined();
  other.start();
  await until(() => ran).toEqual(['b1']);
  first.finish();
  await until(waitingJobs).toBe(0);
  expect(ran).toEqual(['b1', 'a1', 'a2']);
});

test("a set is one party's records, and one that fails is split so that only the bad record parks", async () => {
  const done = [];
  const { add, queue } = workerOf({
    setSize: 3,
    async perform(_, __, { id, ids = [id] }) {
      if (ids.includes('a2')) throw new Error('No luck');
      done.push(ids.join());
    },
  });
  await add(['a1', 'a2', 'b1', 'a3', 'a4', 'a5', 'b2']);
  await queue.drain(desk.gateway.platform.runner);
  expect(done).toEqual(['a4,a5', 'b1,b2', 'a1', 'a3']);
  expect(await desk.query('delete from parked_jobs returning event')).toEqual([
    { event: { type: 'test.tried', id: 'a2', ownerId: 'a' } },
  ]);
});

test('empty lanes cost one statement between them, to drain or to poll', async () => {
  const { queue, start } = workerOf({ perform: async () => {} });
  const executed = vi.spyOn(desk.database.owner.getExecutor(), 'executeQuery');
  onTestFinished(() => executed.mockRestore());
  const onJobs = () => executed.mock.calls.filter(([{ sql }]) => /\bjobs\b/.test(sql)).length;
  await queue.drain(desk.gateway.platform.runner);
  expect(onJobs()).toBe(1);
  start();
  await until(onJobs).toBe(2);
  await queue.stop();
  expect(onJobs()).toBe(2);
});

// Last, since the gateway's own workers then run.
describe.runIf(onPostgres)('while three companies are locked', () => {
  test("another's payment is screened and its order filled, and theirs follow", async () => {
    await (await desk.as('dealer')).put('trade/orders/autofill', { upToAud: '15000' });
    const clients = [];
    for (let count = 0; count < 4; count++) clients.push(await newClient(desk, { AUD: '20000' }));
    const work = [];
    for (const { admin } of clients) work.push({ admin, order: await placeOrder(admin) });
    await desk.settle();
    for (const each of work) each.payment = await pay(each.admin, '100');
    const staff = await desk.as('settlement');
    const statuses = () =>
      Promise.all(
        work.map(async ({ admin, order, payment }) =>
          [
            (await getOrder(admin, order)).status,
            (await staff.get(`payment/payments/${payment.id}`)).status,
          ].join(),
        ),
      );

    let release;
    const holder = desk.run(async (context) => {
      for (const { id } of clients.slice(0, 3)) await context.lockCompany(id);
      await new Promise((resolve) => (release = resolve));
    });
    await until(() => release).toBeDefined();
    const { jobs, runner } = desk.gateway.platform;
    jobs.startWorkers(runner);
    desk.tick('AUDUSD', TRIGGER);
    desk.tick('AUDUSD', '0.65000');
    const [waiting, done] = ['open,screening', 'filled,awaitingAuthorisation'];
    try {
      await until(statuses).toEqual([waiting, waiting, waiting, done]);
    } finally {
      release();
      await holder;
    }
    await until(statuses).toEqual([done, done, done, done]);
    await until(waitingJobs).toBe(0);
  });
});
