import { pino } from 'pino';
import { afterEach, expect, test, vi } from 'vitest';
import { JobQueue } from '#gateway/platform/jobs/job-queue';
import { useDesk } from '../support/desk';

const desk = useDesk();
afterEach(() => vi.useRealTimers());

/** A gateway's queue that knows one job. */
function workerOf(perform) {
  const queue = new JobQueue(desk.database, pino({ level: 'silent' }));
  queue.register({ name: 'try', queue: 'reactions', on: [], perform: (_, __, { id }) => perform(id) });
  return {
    queue,
    add: (...ids) =>
      desk.run(({ tx }) =>
        queue.enqueue(
          tx,
          ids.map((id) => ({ job: 'try', event: { type: 'test.tried', id } })),
        ),
      ),
    drain: () => queue.drain(desk.gateway.platform.runner),
  };
}

const waiting = async () =>
  (await desk.query(`select event ->> 'id' as id from jobs order by seq`)).map(({ id }) => id);

test('a slow job stays with its worker, and those fetched with it run once, elsewhere', async () => {
  vi.useFakeTimers({ toFake: ['setInterval', 'clearInterval'] });
  const ran = [];
  let finish;
  const slow = workerOf(async (id) => {
    ran.push(`first ${id}`);
    if (id === 'slow') await new Promise((resolve) => (finish = resolve));
  });
  const other = workerOf(async (id) => void ran.push(`second ${id}`));
  await slow.add('before', 'slow', 'after');
  const draining = slow.drain();
  await vi.waitFor(() => expect(finish).toBeDefined());
  expect(await other.drain()).toBe(false);

  for (let seconds = 10; seconds <= 60; seconds += 10) {
    await desk.query(`update jobs set held_until = held_until - interval '10 seconds'`);
    vi.advanceTimersByTime(10_000);
    await expect
      .poll(() => desk.query(`select from jobs where held_until < now() + interval '20 seconds'`))
      .toEqual([]);
    await other.drain();
  }
  finish();
  await draining;
  expect(ran).toEqual(['first before', 'first slow', 'second after']);
  expect(await waiting()).toEqual([]);
});

test('a job whose worker died runs when its lease ends, also if a clock that was ahead wrote the lease', async () => {
  const ran = [];
  const { add, drain } = workerOf(async (id) => void ran.push(id));
  await add('-1 second', '29 seconds', '2 days', '-40 years');
  await desk.query(
    `update jobs set worker = gen_random_uuid(), held_until = now() + (event ->> 'id')::interval`,
  );
  await drain();
  expect(ran).toEqual(['-1 second', '2 days', '-40 years']);
  expect(await waiting()).toEqual(['29 seconds']);
  await desk.query('delete from jobs');
});

test('a queue that cannot be read fails, is counted, and loses nothing', async () => {
  const ran = [];
  const { queue, add, drain } = workerOf(async (id) => void ran.push(id));
  await add('kept');
  await desk.query('alter table jobs rename failures to mislaid');
  await expect(drain()).rejects.toThrow('"failures" does not exist');
  expect([queue.failures, [...queue.failing.keys()]]).toEqual([1, ['reactions']]);

  await desk.query('alter table jobs rename mislaid to failures');
  await drain();
  expect([ran, queue.failures, queue.failing.size]).toEqual([['kept'], 1, 0]);
});

test('a failing job is tried seven times and then parks, and holds up no other', async () => {
  const ran = [];
  const { add, drain } = workerOf(async (id) => {
    ran.push(id);
    if (id === 'bad') throw new Error('No luck');
  });
  await add('bad', 'good');
  await drain();
  expect(ran).toEqual(['bad', 'good', ...Array(6).fill('bad')]);
  expect(await waiting()).toEqual([]);
  expect(await desk.query('select job, error from parked_jobs')).toEqual([{ job: 'try', error: 'No luck' }]);
});

test('a failing queue is shown to the operator and in the metrics', async () => {
  const admin = await desk.as('admin');
  await desk.query('alter table jobs rename failures to mislaid');
  await expect(desk.settle()).rejects.toThrow('does not exist');
  await desk.query('alter table jobs rename mislaid to failures');
  expect(await admin.get('application/status')).toMatchObject({
    queueFailures: 1,
    failingQueues: [{ queue: 'reactions', error: expect.stringContaining('does not exist') }],
  });
  expect(await desk.gateway.platform.metrics.registry.metrics()).toContain(
    'crossrate_job_queue_failures 1\n',
  );
});
