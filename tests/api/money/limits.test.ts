import { beforeEach, expect, it } from 'vitest';
import { convert, newClient, newUser, pay } from '../../support/business';
import { useDesk } from '../../support/desk';
import { orderOf, placeOrder } from '../../support/orders';
import { act } from '../../support/payments';

const desk = useDesk();
let client, admin, member, treasury;

beforeEach(async () => {
  client = await newClient(desk, { AUD: '90000' });
  ({ admin, member } = client);
  treasury = await desk.as('treasury');
});

const setFor = (caller, user, changes) => caller.send('PUT', `company/limits/${user.id}`, changes);
const setByStaff = (changes) => treasury.post('company/limits/live', { companyId: client.id, ...changes });
const tryOrder = (caller, changes) => caller.send('POST', 'trade/orders', orderOf(changes));
const check = (caller, changes) =>
  caller.get(`trade/orders/checklimit?${new URLSearchParams(orderOf(changes))}`);

it('applies the lowest of the staff-set, company-set and member limits', async () => {
  await setByStaff({ singleConversion: '40000' });
  const limits = await admin.post('company/selfsettings', {
    singleConversion: '60000',
    singlePayment: '700',
  });
  expect(limits.singleConversion).toMatchObject({
    byStaff: '40000.00',
    byCompany: '60000.00',
    effective: '40000.00',
  });
  expect((await tryOrder(admin, { amount: '40000.01' })).code).toBe('companyLimitExceeded');
  await expect(pay(admin, '700.01')).rejects.toThrow('companyLimitExceeded');

  await setFor(treasury, member, { singleConversion: '2000' });
  await setFor(admin, member, { singleConversion: '30000' });
  const outcomes = await Promise.all(['2000', '2000.01', '50000'].map((amount) => check(member, { amount })));
  expect(outcomes.map(({ outcome }) => outcome)).toEqual(['within', 'needsApproval', 'refused']);
  expect(await member.get('company/limits/equiv?currencyCode=USD')).toEqual({
    currencyCode: 'USD',
    singleConversion: '1300.10',
    singlePayment: '455.04',
    dailyAvailable: null,
  });
});

it('lets nobody raise or remove their own limit, by any call', async () => {
  expect((await setFor(admin, admin, { singleConversion: '5000', dailyTotal: '9000' })).status).toBe(200);
  const attempts = [
    setFor(admin, admin, { singleConversion: '5000.01' }),
    setFor(admin, admin, { dailyTotal: null }),
    admin.send('POST', 'company/limits', { memberId: admin.id, dailyTotal: '9001' }),
    admin.send('POST', 'company/limits/batch', {
      limits: [
        { memberId: member.id, singlePayment: '1' },
        { memberId: admin.id, dailyTotal: '9001' },
      ],
    }),
  ];
  for (const reply of await Promise.all(attempts)) expect(reply.code).toBe('cannotRaiseOwnLimit');
  expect((await setFor(member, member, { singleConversion: '1' })).status).toBe(403);
  const members = await admin.get(`company/limits/company/${client.id}`);
  expect(members.find(({ id }) => id === member.id).singlePayment.effective).toBe('10000.00');

  const colleague = await newUser(desk, 'Admin', client.id);
  expect((await setFor(colleague, admin, { singleConversion: '6000' })).data.singleConversion.effective).toBe(
    '6000.00',
  );
  expect(
    (await setFor(treasury, admin, { dailyTotal: null, onBehalf: true })).data.dailyTotal.effective,
  ).toBeNull();
});

it('caps the single limits that a company sets at 1,000,000 AUD, and not those that staff set', async () => {
  expect((await admin.send('POST', 'company/selfsettings', { singlePayment: '1000000.01' })).code).toBe(
    'limitAboveCeiling',
  );
  expect((await setFor(admin, member, { singleConversion: '1000000.01' })).code).toBe('limitAboveCeiling');
  await admin.put(`company/selfsettings/${client.id}`, { singlePayment: '1000000' });
  await setByStaff({ hedging: '20000000', tenorDays: 90, initialMarginPercent: '2.5' });
  expect(await admin.get('company/companies/selfsettings')).toMatchObject({
    hedging: { effective: '20000000.00' },
    tenorDays: 90,
    initialMarginPercent: '2.5',
    maxUnrealisedLoss: '50000.00',
  });
});

it("keeps another company's limits out of reach", async () => {
  const stranger = (await newClient(desk)).admin;
  const attempts = [
    setFor(stranger, member, { singlePayment: '1' }),
    stranger.send('PUT', `company/selfsettings/${client.id}`, { hedging: '1' }),
    stranger.send('GET', `company/limits/company/${client.id}`),
    stranger.send('GET', `company/selfsettings/company/${client.id}`),
  ];
  for (const reply of await Promise.all(attempts)) expect(reply.status).toBe(404);
});

it("lets only a dealer confirm the client's authorisation, and never past the hedging limit", async () => {
  await setByStaff({ singleConversion: '1000', hedging: '8000' });
  const [dealer, sales, companyId] = [await desk.as('dealer'), await desk.as('sales'), client.id];
  expect((await check(dealer, { companyId })).outcome).toBe('needsClientAuthorisation');
  expect((await tryOrder(dealer, { companyId })).code).toBe('clientAuthorisationNeeded');
  expect((await tryOrder(sales, { companyId, clientAuthorised: true })).code).toBe(
    'clientAuthorisationNeeded',
  );
  expect((await tryOrder(dealer, { companyId, clientAuthorised: true })).status).toBe(200);
  expect((await tryOrder(dealer, { companyId, clientAuthorised: true })).code).toBe('hedgingLimitExceeded');
});

it('lets a limit be used to its last cent, and measures a purchase of AUD by the AUD', async () => {
  const outcomesOf = (amounts, changes) =>
    Promise.all(amounts.map(async (amount) => (await check(member, { ...changes, amount })).outcome));
  const buyAud = { sellCurrencyCode: 'USD', buyCurrencyCode: 'AUD', fixedSide: 'buy', rate: '0.6' };
  expect(await outcomesOf(['10000', '10000.01'], buyAud)).toEqual(['within', 'needsApproval']);
  await placeOrder(member);
  await setFor(admin, member, { dailyTotal: '7000' });
  expect(await outcomesOf(['2000', '2000.01'])).toEqual(['within', 'needsApproval']);
  await setByStaff({ hedging: '6000' });
  expect(await outcomesOf(['1000', '1000.01'])).toEqual(['within', 'refused']);
});

it('lets no Admin approve their own payment, nor the employee who approves it authorise it too', async () => {
  await setFor(admin, admin, { singlePayment: '100' });
  const [payment, staff] = [await pay(admin, '200'), await desk.as('admin')];
  expect((await act(admin, 'approval', payment)).code).toBe('cannotApproveOwn');
  expect((await act(staff, 'approval', payment)).status).toBe(200);
  await desk.settle();
  expect((await act(staff, 'authorise', payment)).code).toBe('creatorCannotAuthorise');
});

it('does not let concurrent orders share the hedging limit', async () => {
  await setByStaff({ hedging: '12000' });
  const replies = await Promise.all(Array.from({ length: 5 }, () => tryOrder(admin)));
  expect(replies.filter(({ status }) => status === 200)).toHaveLength(2);
  expect((await admin.get('company/selfsettings/equiv?currencyCode=AUD')).hedgingAvailable).toBe('2000.00');
});

it("streams usage as it changes, and starts a member's daily total again each day", async () => {
  await setFor(admin, member, { dailyTotal: '9000' });
  const [company, members] = [
    await admin.follow('companyLimits'),
    await admin.follow('memberLimits', { id: member.id }),
  ];
  await placeOrder(member);
  await convert(member, '3000');
  await desk.settle();
  expect(await company.rows()).toMatchObject([{ hedgingUsed: '5000.00', hedgingAvailable: '4995000.00' }]);
  expect(await members.rows()).toMatchObject([{ lastUsed: { day: '2026-06-16', amount: '8000.00' } }]);
  expect((await pay(member, '1000.01')).status).toBe('pendingApproval');

  await desk.advanceTo('2026-06-16T14:00:00Z');
  expect(
    (await (await desk.as(member.username)).get('company/limits/equiv?currencyCode=AUD')).dailyAvailable,
  ).toBe('9000.00');
});
