import { beforeEach, describe, expect, onTestFinished, test } from 'vitest';
import { changeSettings } from '#gateway/modules/parties/tenants/index';
import { amend, childrenOf, forward, read, sum } from '../../scenarios/forwards';
import {
  addBeneficiary,
  balancesOf,
  convert,
  IN_THE_US,
  newClient,
  pay,
  paymentTo,
  quote,
} from '../../support/business';
import { newBorrower, onCredit, TERMS } from '../../support/credit';
import { LOSS, owedBy, unfundedSpot } from '../../support/debts';
import { useDesk } from '../../support/desk';
import { executed } from '../../support/options';
import { act, readPayment } from '../../support/payments';

const desk = useDesk();
beforeEach(() => desk.resetRates());

const priceNow = (caller, { id }) => caller.get(`trade/conversions/amendment/${id}`);
const decide = (caller, call, { id }, body = {}) =>
  caller.send('PUT', `trade/conversions/${call}/${id}`, body);
const decideOnCurrent = async (caller, call, deal) =>
  decide(caller, call, deal, { previewId: (await priceNow(caller, deal)).id });
const noticesOf = async (caller) => (await caller.get('user/notifications')).map(({ text }) => text['en-AU']);

async function setUntilFinished(changes, usual) {
  await desk.run((context) => changeSettings(context, changes));
  onTestFinished(() => desk.run((context) => changeSettings(context, usual)));
}

describe("a member's cancellation", () => {
  // AUD 15,461.93 less USD 10,000 at 0.65010 is 79.68, and the margin is 15.39.
  const ASKED = '95.07';

  async function asked(balances = { AUD: '5000' }) {
    const client = await newClient(desk, balances);
    const deal = await amend(client.member, await unfundedSpot(client.admin), 'cancel');
    return { ...client, deal };
  }

  test('is listed and announced as a cancellation, with its cost', async () => {
    const { admin, deal } = await asked();
    expect(await admin.get('company/approvals')).toMatchObject([
      { action: 'cancel', cost: { amount: ASKED, currencyCode: 'AUD' } },
    ]);
    expect((await noticesOf(admin))[0]).toContain(
      `to cancel ${deal.referenceNo} (10,000.00 USD). At the moment that costs 95.07 AUD`,
    );
  });

  test('is never charged above the figure in the request to an approver who names no other', async () => {
    const { admin, deal } = await asked();
    desk.tick('AUDUSD', '0.68000');
    expect(await decide(admin, 'approval', deal)).toMatchObject({
      status: 409,
      code: 'costMoved',
      detail: expect.stringContaining('770.76 AUD'),
    });

    // At 0.648 it sells back for 15,432.10: a loss of 29.83, and a margin of 15.44.
    desk.tick('AUDUSD', '0.64800');
    expect((await decide(admin, 'approval', deal)).data).toMatchObject({
      status: 'cancelled',
      amendmentCost: '45.27',
    });
  });

  test('is charged exactly the firm price that the approver saw', async () => {
    const { admin, member, deal } = await asked();
    desk.tick('AUDUSD', '0.68000');
    const offer = await priceNow(admin, deal);
    desk.tick('AUDUSD', '0.68100');
    expect([
      offer.total,
      (await decide(admin, 'approval', deal, { previewId: offer.id })).data.amendmentCost,
    ]).toEqual([LOSS, LOSS]);
    expect((await balancesOf(admin)).AUD).toEqual(['4229.24', '0.00']);
    expect((await noticesOf(member))[0]).toMatch(/to cancel .* was approved, at a cost of 770.76 AUD/);
  });

  test("takes no price that has run out, that the market has left, or that is another request's", async () => {
    const [{ admin, deal }, other] = [await asked(), await asked()];
    const [old, foreign] = [await priceNow(admin, deal), await priceNow(other.admin, other.deal)];
    await desk.advance(30_000);
    const recent = await priceNow(admin, deal);
    desk.tick('AUDUSD', '0.66000');
    const codes = [];
    for (const { id: previewId } of [old, recent, foreign, deal.amendment])
      codes.push((await decide(admin, 'approval', deal, { previewId })).code);
    expect(codes).toEqual(['previewExpired', 'marketMoved', 'notFound', 'previewDiffers']);
  });

  test('gets a credit check if the wallet no longer covers it, and the client has the last word on a higher price', async () => {
    const { admin, member, deal } = await asked({ AUD: '100' });
    const treasury = await desk.as('treasury');
    desk.tick('AUDUSD', '0.68000');
    expect((await decideOnCurrent(admin, 'approval', deal)).data.amendment).toMatchObject({
      total: LOSS,
      waitsFor: ['credit'],
    });

    // At 0.681 it sells back for 14,684.29: a loss of 777.64, and a margin of 14.69.
    desk.tick('AUDUSD', '0.68100');
    expect((await decide(treasury, 'creditapprove', deal)).code).toBe('costMoved');
    expect(await priceNow(treasury, deal)).toMatchObject({ total: '792.33', shortfall: '692.33' });
    expect((await decideOnCurrent(treasury, 'creditapprove', deal)).data.amendment).toMatchObject({
      total: LOSS,
      waitsFor: ['newPrice'],
    });
    expect((await decideOnCurrent(await desk.as('dealer'), 'amendment', deal)).status).toBe(403);

    // The member's own word is still not enough for this much.
    expect((await decideOnCurrent(member, 'amendment', deal)).data.amendment.waitsFor).toEqual([
      'companyAdmin',
    ]);
    expect((await decideOnCurrent(admin, 'approval', deal)).data.amendmentCost).toBe('792.33');
    expect(await owedBy(admin)).toEqual(['692.33 AUD']);
  });
});

test("a correction's second person is shown what it costs the house now, and is bound to that", async () => {
  const [{ admin }, treasury] = [await newClient(desk), await desk.as('treasury')];
  const deal = await unfundedSpot(admin);
  await (
    await desk.as('dealer')
  ).put(`trade/conversions/correct/${deal.id}`, { amount: '100000', reason: 'A nought was lost' });
  desk.tick('AUDUSD', '0.60000');
  // USD 90,000 more is worth AUD 150,000. At 0.64675 the client pays 154,619.26, rounded up, less 15,461.93 for it.
  expect(await decide(treasury, 'correctionapprove', deal)).toMatchObject({
    code: 'houseCostMoved',
    detail: expect.stringContaining('10,842.67 AUD'),
  });
  expect((await priceNow(treasury, deal)).houseCost).toBe('10842.67');
  expect((await decideOnCurrent(treasury, 'correctionapprove', deal)).status).toBe(200);
});

test('a credit check is bound to what the client would owe, which its wallet can change', async () => {
  const { admin } = await newClient(desk, { AUD: '500' });
  const [deal, treasury] = [await unfundedSpot(admin), await desk.as('treasury')];
  desk.tick('AUDUSD', '0.68000');
  await amend(admin, deal, 'cancel');
  const offer = await priceNow(treasury, deal);
  await pay(admin, '400');
  expect([
    offer.shortfall,
    await decide(treasury, 'creditapprove', deal, { previewId: offer.id }),
  ]).toMatchObject([
    '270.76',
    { status: 409, code: 'riskMoved', detail: expect.stringContaining('670.76 AUD') },
  ]);
});

describe('a waiting date change', () => {
  test.each([
    ['of the whole', {}],
    ['of a part', { amount: '60000' }],
  ])('%s holds no price', async (_, part) => {
    const { admin, member } = await newClient(desk, { AUD: '20000' });
    const deal = await amend(member, await forward(admin), { ...part, settlementDate: '2026-08-18' });
    await setUntilFinished({ amendmentFee: '40' }, { amendmentFee: '0' });
    expect((await decide(admin, 'approval', deal)).code).toBe('costMoved');
    const { data: changed } = await decideOnCurrent(admin, 'approval', deal);
    expect(changed.amendmentCost).toBe(sum(deal.amendment.total, '40'));
    expect((await childrenOf(admin, changed))[0]).toMatchObject({
      settlementDate: '2026-08-18',
      sellAmount: `${part.amount ?? '100000'}.00`,
    });
  });

  test('is judged by the HRR matrix on the loss as it is when it is approved', async () => {
    const { admin } = await newClient(desk, { AUD: '60000' });
    const [treasury, senior] = [await desk.as('treasury'), await desk.as('senior')];
    const deal = await amend(admin, await forward(admin, '800000'), { settlementDate: '2026-11-18' });
    expect((await priceNow(treasury, deal)).hrr.riskLevel).toBe('medium');

    // 7% of AUD 800,000 is past the 50,000 at which it is high.
    desk.tick('AUDUSD', '0.70000');
    expect((await decide(treasury, 'hrrapprove', deal)).status).toBe(409);
    expect((await decideOnCurrent(treasury, 'hrrapprove', deal)).code).toBe('roleCannotApprove');
    const { data: approved } = await decideOnCurrent(senior, 'hrrapprove', deal);
    expect(approved.amendment?.waitsFor ?? []).not.toContain('hrr');
  });

  test('goes back to staff if the risk outgrows their approval before the client accepts', async () => {
    const { admin } = await newClient(desk, { AUD: '60000' });
    const deal = await amend(admin, await forward(admin, '800000'), { settlementDate: '2026-11-18' });
    await setUntilFinished({ amendmentFee: '40' }, { amendmentFee: '0' });
    await decideOnCurrent(await desk.as('treasury'), 'hrrapprove', deal);
    expect((await noticesOf(admin))[0]).toMatch(/is approved, but now costs more/);
    expect((await read(admin, deal)).allowedActions).toEqual(
      expect.arrayContaining(['decideAmendment', 'withdrawAmendment']),
    );
    desk.tick('AUDUSD', '0.70000');
    expect((await decideOnCurrent(admin, 'amendment', deal)).data.amendment.waitsFor).toEqual(['hrr']);
  });
});

describe("a member's conversion", () => {
  test('is booked with no quote only at a rate no worse than the one requested', async () => {
    const { admin, member } = await newClient(desk, { AUD: '50000' });
    const deal = await convert(member, '20000');
    // 0.64 less 0.5% is 0.63680.
    desk.tick('AUDUSD', '0.64000');
    expect(await decide(admin, 'approval', deal)).toMatchObject({
      status: 409,
      code: 'priceMoved',
      detail: expect.stringContaining('20,000.00 AUD for 12,736.00 USD'),
    });
    const { id: quoteId } = await quote(admin, '20000');
    expect((await decide(admin, 'approval', deal, { quoteId })).data.buyAmount).toBe('12736.00');

    const better = await convert(member, '20000');
    desk.tick('AUDUSD', '0.66000');
    expect((await decide(admin, 'approval', better)).data.buyAmount).toBe('13134.00');
  });

  test("on credit is bound to the facility's terms as they were shown", async () => {
    const { admin, member, id } = await newBorrower(desk);
    const deal = await onCredit(member, '20000');
    // A margin of 50, a fee of 50, and 56 days at 9% on 20,050 is 276.85.
    expect((await admin.get('company/approvals'))[0].cost.amount).toBe('376.85');
    await (await desk.as('treasury')).post(`company/settings/loan/${id}`, { ...TERMS, fee: '500' });
    for (const body of [{}, { maxCost: '826.84' }])
      expect(await decide(admin, 'approval', deal, body)).toMatchObject({
        status: 409,
        detail: expect.stringContaining('826.85 AUD'),
      });
    expect((await decide(admin, 'approval', deal, { maxCost: '826.85' })).data.status).toBe('completed');
  });
});

test('a payment that was raised while it waited is approved only by its version', async () => {
  const { admin, member } = await newClient(desk, { AUD: '99000' });
  const payee = await addBeneficiary(admin);
  const payment = await member.post('payment/payments', paymentTo(payee, '20000'));
  const { version } = await member.put(`payment/payments/${payment.id}`, paymentTo(payee, '90000'));
  expect(await act(admin, 'approval', payment)).toMatchObject({
    status: 409,
    code: 'requestChanged',
    detail: expect.stringContaining('90,000.00 AUD'),
  });
  expect((await act(admin, 'approval', payment, { expectedVersion: version })).status).toBe(200);
});

test("a payment's amendment keeps the fee that it was asked for at", async () => {
  const { admin } = await newClient(desk, { USD: '1000' });
  const payee = await addBeneficiary(admin, IN_THE_US);
  const payment = await admin.post('payment/payments', paymentTo(payee, '100'));
  await desk.settle();
  expect((await admin.put(`payment/payments/${payment.id}`, paymentTo(payee, '200'))).amendment.fee).toBe(
    '10.00',
  );
  const [{ settings }] = await desk.query(`select settings from tenants where id = 'harbour'`);
  await setUntilFinished(
    { paymentFees: settings.paymentFees.map((fee) => ({ ...fee, sha: '75', our: '75' })) },
    { paymentFees: settings.paymentFees },
  );
  expect((await admin.get('payment/payments/preview?currencyCode=USD&amount=200')).fee).toBe('75.00');
  await act(await desk.as('settlement'), 'amendment', payment, { accept: true });
  expect(await readPayment(admin, payment)).toMatchObject({ amount: '200.00', fee: '10.00' });
});

test('a credit limit that replaced another request is approved only by its version', async () => {
  const { id } = await newBorrower(desk);
  const [treasury, senior] = [await desk.as('treasury'), await desk.as('senior')];
  await treasury.post(`company/settings/loan/${id}`, { ...TERMS, limit: '200000' });
  const { version } = await treasury.post(`company/settings/loan/${id}`, { ...TERMS, limit: '9000000' });
  const approve = (expectedVersion) =>
    senior.send('PUT', 'company/settings/loan/approval', {
      facilities: [{ id, expectedVersion }],
      approved: true,
    });
  expect([(await approve()).code, (await approve(version)).status]).toEqual(['requestChanged', 200]);
});

describe('the second person on an option', () => {
  async function proposed(verb) {
    const client = await newClient(desk, { AUD: '20000' });
    const [option] = await executed(desk, client, { product: 'vanilla' }, {});
    const send = async (username, body = {}) =>
      (await desk.as(username)).send('PUT', `trade/options/${option.id}/${verb}`, body);
    return { option, send, proposal: (await send('treasury')).data.proposal };
  }

  test.each([
    ['less', '0.65100'],
    ['far more', '0.60000'],
  ])('cannot close it out unseen for %s than was proposed', async (_, rate) => {
    const { option, send } = await proposed('closeout');
    desk.tick('AUDUSD', rate);
    expect(await send('admin')).toMatchObject({ status: 409, code: 'optionCostMoved' });
    const { cost } = await (await desk.as('admin')).get(`trade/options/${option.id}/closeout`);
    expect((await send('admin', { minCost: cost, maxCost: cost })).data.closeOutCost).toBe(cost);
  });

  test('cannot void it unseen once that would take its value from the client', async () => {
    const { option, send } = await proposed('void');
    desk.tick('AUDUSD', '0.60000');
    expect((await send('admin')).code).toBe('optionCostMoved');
    const { cost, marketValue, premium } = await (
      await desk.as('admin')
    ).get(`trade/options/${option.id}/cost?action=void`);
    // USD 50,000 at 0.63 rather than 0.60 saves AUD 3,968.25, and it has some time value.
    expect(Number(marketValue)).toBeGreaterThan(3968.25);
    expect(sum(cost, premium)).toBe(marketValue);
    expect((await send('admin', { minCost: cost, maxCost: cost })).data.status).toBe('void');
  });
});

test('closing a client out shows its whole cost first, and is refused above the figure agreed', async () => {
  const { admin, id } = await newClient(desk);
  await unfundedSpot(admin);
  await desk.advance(7 * 86_400_000);
  const [dealer, path] = [await desk.as('dealer'), `trade/margin/closeout/${id}`];
  const { cost } = await dealer.get(path);
  desk.tick('AUDUSD', '0.68000');
  expect([cost, await dealer.send('PUT', path, { reason: 'In default', maxCost: cost })]).toMatchObject([
    '95.07',
    { status: 409, detail: expect.stringContaining('770.76 AUD') },
  ]);
  expect((await dealer.put(path, { reason: 'In default', maxCost: LOSS })).closed).toHaveLength(1);
});
