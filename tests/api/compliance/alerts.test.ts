import { expect, test } from 'vitest';
import { reaches } from '#shared/access/permissions';
import { ENDPOINTS, FEEDS } from '#shared/contracts';
import { balancesOf, newClient, newUser, pay, paymentTo } from '../../support/business';
import { LISTED } from '../../support/compliance';
import { useDesk } from '../../support/desk';
import { keyFor, useReceiver } from '../../support/webhooks';

const receiver = useReceiver();
const desk = useDesk({ adapters: { webhooks: receiver.sender } });
const staffView = async ({ id }) => (await desk.as('compliance')).get(`payment/payments/${id}`);

async function decide(payment, action, officer?) {
  await desk.settle();
  officer ??= await desk.as('compliance');
  const [alert] = await officer.get(`compliance/alerts?search=${payment.referenceNo}`);
  const reply = await officer.send('PUT', `compliance/alerts/handle/${alert.id}`, {
    action,
    comment: 'Checked the passport',
  });
  await desk.settle();
  return reply;
}

test('a held payment and a slow one look the same to the client on every channel', async () => {
  const isForClients = ({ access }) => access !== 'public' && reaches(access, 'client');
  const reads = ENDPOINTS.filter((each) => each.method === 'GET' && isForClients(each));

  async function experienceOf(name) {
    const { admin, id } = await newClient(desk, { AUD: '100' });
    const key = await keyFor(desk, admin, ['read', 'pay']);
    await admin.post('company/webhooks', { url: receiver.urlFor(id), topics: ['payment'] });
    // The key's first use changes its own row, so it must be over before that row is followed.
    const ofKey = await key.follow('payments');
    await desk.settle();
    const feeds = [
      ...(await Promise.all(FEEDS.filter(isForClients).map((feed) => admin.follow(feed.name)))),
      ofKey,
    ];
    const payment = await pay(admin, '90', { payee: { type: 'individual', name } });
    await desk.advance(0);
    const { status } = await staffView(payment);

    const seen = [];
    for (const { path } of reads) {
      for (const caller of [admin, key]) {
        const reply = await caller.send('GET', path.replace(/{\w+}/g, payment.id));
        seen.push([path, Buffer.isBuffer(reply.data) ? reply.status : reply]);
      }
    }
    for (const each of ['held', 'screening', 'awaitingAuthorisation', 'systemProcessing'])
      seen.push(await admin.get(`payment/payments?status=${each}`));
    seen.push(
      await admin.send('PUT', `payment/payments/${payment.id}`, {
        ...paymentTo({ id: payment.beneficiaryId, currencyCode: 'AUD' }, '80'),
      }),
    );
    for (const caller of [key, admin]) {
      // Changes that follow each other closely may share a frame, by chance.
      await desk.settle();
      seen.push(await caller.send('PUT', `payment/payments/cancel/${payment.id}`, {}));
    }
    await desk.advance(0);
    expect(receiver.at(id).map((message) => message.type)).toEqual(['payment.systemProcessing']);
    seen.push(receiver.at(id).map((message) => message.body));
    for (const feed of feeds) {
      const frames = (await feed.frames()).map(({ feed, upserts, removals }) => ({
        feed,
        upserts,
        removals,
      }));
      // A message is queued and sent within a moment, and whether a frame falls between the two is chance.
      seen.push(frames[0]?.feed === 'webhookDeliveries' ? await feed.rows() : frames);
    }
    seen.push(
      await balancesOf(admin),
      await desk.query(`select subject, body from sandbox_mail where recipient like '${admin.username}@%'`),
    );
    const anonymous = JSON.stringify(seen)
      .replace(/[0-9a-f-]{36}|[A-Z]{2}-\w{8}|\bu[0-9a-f]{8}|Test Trading \w+|crk_[\w-]+/g, '')
      .replaceAll(name, '');
    return { seen: JSON.parse(anonymous), status };
  }

  const [held, slow] = [await experienceOf(LISTED.name), await experienceOf('Alice Brown')];
  expect([held.status, slow.status]).toEqual(['held', 'awaitingAuthorisation']);
  expect(held.seen).toEqual(slow.seen);
});

test('an alert reaches compliance live, passing it frees the payment, and the false positive is remembered for that client', async () => {
  const [{ admin }, other] = [await newClient(desk, { AUD: '200' }), await newClient(desk, { AUD: '100' })];
  const alerts = await (
    await desk.as('compliance')
  ).follow('alerts', { status: ['open'], queue: ['realTime'] });
  const payment = await pay(admin, '100', { payee: LISTED });
  await desk.settle();
  expect((await alerts.rows())[0]).toMatchObject({
    subjectId: payment.id,
    hits: [{ listedName: 'VERANO QUILES, Tomas' }],
  });
  for (const verb of ['authorise', 'cancel', 'stop']) {
    expect(
      (
        await (
          await desk.as('settlement')
        ).send('PUT', `payment/payments/${verb}/${payment.id}`, { reason: 'x' })
      ).code,
    ).toBe('wrongStatus');
  }

  await decide(payment, 'pass');
  expect((await decide(payment, 'reject')).code).toBe('wrongStatus');
  const payments = [
    payment,
    await pay(admin, '100', { payee: LISTED }),
    await pay(other.admin, '100', { payee: LISTED }),
  ];
  await desk.settle();
  expect((await Promise.all(payments.map(staffView))).map((each) => each.status)).toEqual([
    'awaitingAuthorisation',
    'awaitingAuthorisation',
    'held',
  ]);
});

test("a compliance rejection gives the money back, and is worded like a bank's", async () => {
  const { admin } = await newClient(desk, { AUD: '100' });
  const payment = await pay(admin, '100', { payee: LISTED });
  await decide(payment, 'reject');
  const seen = await admin.get(`payment/payments/${payment.id}`);
  expect([seen.status, seen.timeline.at(-1)]).toMatchObject([
    'failed',
    { step: 'failed', by: null, note: null },
  ]);
  expect((await admin.get('user/notifications'))[0].text['en-AU']).toMatch(/^The bank could not process/);
  expect(await balancesOf(admin)).toEqual({ AUD: ['100.00', '0.00'] });
});

test('a confirmed match freezes the money unseen, until two officers release it', async () => {
  const { admin } = await newClient(desk, { AUD: '100' });
  const payment = await pay(admin, '100', { payee: LISTED });
  await decide(payment, 'freeze');
  await decide(payment, 'release');
  expect((await decide(payment, 'release')).code).toBe('secondOfficerNeeded');
  expect(await admin.get(`payment/payments/${payment.id}`)).toEqual(payment);
  expect(await balancesOf(admin)).toEqual({ AUD: ['0.00', '100.00'] });

  await decide(payment, 'release', await newUser(desk, 'Compliance'));
  expect(await balancesOf(admin)).toEqual({ AUD: ['100.00', '0.00'] });
});

test('a name listed after screening holds the payment, even if it is authorised before any reaction runs', async () => {
  const { admin } = await newClient(desk, { AUD: '200' });
  const payee = { name: 'Quillon Metals Ltd' };
  const [waiting, hurried] = [await pay(admin, '100', { payee }), await pay(admin, '100', { payee })];
  await desk.settle();
  await (
    await desk.as('compliance')
  ).post('compliance/watchlist', { name: 'QUILLON METALS LLC', entityType: 'organisation' });
  expect((await (await desk.as('settlement')).put(`payment/payments/authorise/${hurried.id}`)).status).toBe(
    'screening',
  );
  await desk.settle();
  expect([(await staffView(hurried)).status, (await staffView(waiting)).status]).toEqual(['held', 'held']);
});

test('with no list loaded, payments wait until there is one', async () => {
  const { admin } = await newClient(desk, { AUD: '100' }, 'kauri');
  const officer = await desk.as('compliance', 'kauri');
  for (const entry of await officer.get('compliance/watchlist'))
    await officer.put(`compliance/watchlist/remove/${entry.id}`, { reason: 'Starting again' });
  const { id } = await pay(admin, '100');
  await desk.settle();
  expect((await officer.get(`payment/payments/${id}`)).status).toBe('screening');
  await officer.post('compliance/watchlist', { name: 'Someone Else', entityType: 'person' });
  await desk.settle();
  expect((await officer.get(`payment/payments/${id}`)).status).toBe('awaitingAuthorisation');
});
