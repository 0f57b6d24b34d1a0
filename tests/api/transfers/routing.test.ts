import { describe, expect, test } from 'vitest';
import { addBeneficiary, IN_THE_US, newClient, newUser, pay, paymentTo } from '../../support/business';
import { useDesk } from '../../support/desk';
import { act, readPayment as read } from '../../support/payments';
import { settlementSteps } from './settlement-steps';

const desk = useDesk();
const { officers, clientOn } = settlementSteps(desk);

describe('routing', () => {
  const verdicts = async (query) =>
    Object.fromEntries(
      (
        await (
          await officers()
        )[0].get(`tenant/globalconfigs/availablechannels?${new URLSearchParams(query)}`)
      ).map((each) => [each.name, each.verdict]),
    );

  test('sends AUD by NPP, switches to Direct Entry above the threshold, and says why', async () => {
    const local = { currencyCode: 'AUD', countryCode: 'AU', to: 'local' };
    expect(await verdicts({ ...local, amount: '1000000' })).toMatchObject({
      'Sandbox NPP': 'chosen',
      'Direct Entry': 'outranked',
      'SWIFT by file': 'notAssigned',
    });
    expect(await verdicts({ ...local, amount: '1000000.01' })).toMatchObject({
      'Sandbox NPP': 'audMethod',
      'Direct Entry': 'chosen',
    });
    expect(await verdicts({ currencyCode: 'USD', countryCode: 'IR' })).toMatchObject({
      'Sandbox NPP': 'currency',
      'SWIFT by file': 'blacklisted',
      'Sandbox bank': 'chosen',
    });
  });

  test('refuses what no channel can carry, and what the company may not send', async () => {
    const { id, admin } = await clientOn(
      { delivery: 'manual', rail: 'swift', blacklist: ['US'] },
      { USD: '100', AUD: '100' },
      { only: true },
    );
    const send = async (payee) =>
      admin.send('POST', 'payment/payments', paymentTo(await addBeneficiary(admin, payee), '10'));
    expect(await send(IN_THE_US)).toMatchObject({
      code: 'methodUnavailable',
      detail: expect.stringContaining('USD to United States'),
    });
    await (
      await officers()
    )[0].post(`company/settings/paycapabilities/${id}`, {
      domestic: false,
      international: true,
      card: true,
      mobileWallet: true,
      pobo: true,
    });
    expect((await send({})).code).toBe('notEnabledForCompany');
  });

  test('can be overruled by staff, which voids authorisations', async () => {
    const { admin } = await newClient(desk, { AUD: '300000' });
    const [officer] = await officers();
    const channels = await officer.get('tenant/globalconfigs/channels');
    const payment = await pay(admin, '250000.01');
    await desk.settle();
    await act(officer, 'authorise', payment);
    const before = await read(admin, payment);
    const channelId = channels.find((each) => each.name === 'Direct Entry').id;
    expect((await act(officer, 'channel', payment, { channelId })).data).toMatchObject({
      channelName: 'Direct Entry',
      authorisations: 0,
    });
    expect(await read(admin, payment)).toEqual(before);
  });
});

test('a change of authorisation rules needs a second person, and can free one channel of authorisers', async () => {
  const { admin, channel, id: companyId } = await clientOn({ delivery: 'connected' }, { AUD: '1000' });
  const [first, second] = [await desk.as('admin'), await newUser(desk, 'Administrator')];
  const PATH = 'tenant/globalconfigs/authpaymentrule';
  const { rules: before } = await first.get(PATH);
  async function change(rules) {
    const { proposal } = await first.post(PATH, { rules });
    const decision = { proposalId: proposal.id, approve: true };
    expect((await first.send('PATCH', PATH, decision)).code).toBe('secondPersonApprovesRules');
    expect((await second.ok('PATCH', PATH, decision)).rules).toEqual(rules);
  }
  await change([{ channelId: channel.id, aboveAud: '100', authorisers: 2 }]);
  const [small, large] = [await pay(admin, '100'), await pay(admin, '100.01')];
  const byStaff = await first.post(
    'payment/payments',
    paymentTo(await addBeneficiary(admin), '5', { companyId }),
  );
  await desk.advance(0);
  await change(before);
  expect((await read(first, small)).status).toBe('sentToBank');
  expect([await read(first, large), await read(first, byStaff)]).toMatchObject([
    { authorisersNeeded: 2 },
    { status: 'awaitingAuthorisation', authorisersNeeded: 1 },
  ]);
});

test("after the cut-off a payment waits for the currency's next business day, which the client sees first", async () => {
  const { admin } = await clientOn({ delivery: 'connected', cutOff: '17:30' }, { USD: '1000' });
  const beneficiary = await addBeneficiary(admin, IN_THE_US);
  const previewAt = async (moment) => {
    await desk.advanceTo(moment);
    return (await desk.as(admin.username)).get(
      `payment/payments/preview?beneficiaryId=${beneficiary.id}&currencyCode=USD&amount=10`,
    );
  };
  expect(await previewAt('2026-06-18T07:29:00Z')).toMatchObject({ sendDate: '2026-06-18', isDelayed: false });
  // Friday the 19th is a US holiday.
  expect(await previewAt('2026-06-18T07:30:00Z')).toMatchObject({ sendDate: '2026-06-22', isDelayed: true });
  const payment = await (
    await desk.as(admin.username)
  ).post('payment/payments', paymentTo(beneficiary, '10'));
  expect(payment.status).toBe('scheduled');
  await desk.advanceTo('2026-06-21T14:00:00Z');
  expect((await read(await desk.as(admin.username), payment)).status).toBe('systemProcessing');
});
