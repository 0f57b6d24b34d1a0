import { beforeEach, expect, it } from 'vitest';
import { addBeneficiary, balancesOf, convert, IN_THE_US, newClient } from '../../support/business';
import { useDesk } from '../../support/desk';
import {
  choose,
  confirm,
  describeInBrowser,
  gone,
  goTo,
  press,
  rowOf,
  see,
  type,
  useBrowser,
} from '../support/browser';

describeInBrowser('the live desk, in several windows with no reload', () => {
  const desk = useDesk();
  const browser = useBrowser(desk);
  beforeEach(() => desk.resetRates());

  const statusOf = (page) => page.getByRole('main').getByRole('status');

  async function payFromForm(page, name, amount, button) {
    await choose(page, 'Beneficiary', name);
    await type(page, 'They receive', amount);
    await choose(page, 'Reason', 'Goods');
    await press(page, button);
    await page.waitForURL(/my-payment\/detail/);
  }

  it('shows a client balances and ticking rates, and converts at a firm quote', async () => {
    const client = await newClient(desk, { AUD: '50000' });
    const home = await browser.open(client.admin.username, '/dashboard');
    const page = await browser.open(client.admin.username, '/conversion/create-conversion');
    await see(home.locator('[data-currency=AUD]'), '50,000.00');
    await home.locator('canvas').first().waitFor();
    await see(home.locator('[data-pair=AUDUSD]'), /0\.64\d{3}/);
    desk.tick('AUDUSD', '0.66000', '0.66010');
    await see(home.locator('[data-pair=AUDUSD]'), /0\.65\d{3}/);

    await type(page, 'Amount', '10k');
    await press(page, 'Get a firm quote');
    await see(page.getByRole('timer'), /firm for \d+ s/);
    await press(page, 'Confirm and convert');
    await see(statusOf(page), 'Completed');
    await see(home.locator('[data-currency=AUD]'), '40,000.00');
    await home.locator('[data-currency=USD]').waitFor();
  });

  it('follows an unfunded conversion and its payment from the deposit to the bank', async () => {
    const client = await newClient(desk);
    await addBeneficiary(client.admin, { ...IN_THE_US, name: 'Prairie Tooling Inc' });
    const page = await browser.open(client.admin.username, '/conversion/create-conversion');
    const first = await browser.open('settlement', '/staff/business-center/confirm-deposit');
    const second = await browser.open('settlement2', '/staff/business-center/confirm-deposit');

    await type(page, 'Amount', '20000');
    await choose(page, 'Pay with', 'Bank transfer');
    await press(page, 'Get a firm quote');
    await press(page, 'Confirm and convert');
    await page.getByRole('link', { name: 'Pay a beneficiary from it' }).click();
    await payFromForm(page, 'Prairie Tooling Inc', '12000', 'Confirm and pay');
    await see(statusOf(page), 'Awaiting funds');

    const depositor = await browser.open(client.admin.username, '/e-wallet/deposit');
    await type(depositor, 'Amount', '20000');
    await press(depositor, 'Get the bank details');
    await see(depositor, 'Reference to quote');
    await confirm(first, 'Confirm');
    await see(rowOf(second, client.name), '1 of 2');
    await goTo(first, 'Payment authorisation');
    await confirm(second, 'Confirm');
    await see(statusOf(depositor), 'Completed');
    await see(statusOf(page), 'System Processing');

    await rowOf(first, 'Prairie Tooling Inc').waitFor();
    await confirm(first, 'Authorise');
    await see(statusOf(page), 'Sent to Bank');
    await desk.advance(5000);
    await see(statusOf(page), 'Completed');
  });

  it("brings a member's payment above their limit to the Admin", async () => {
    const client = await newClient(desk, { AUD: '50000' });
    await addBeneficiary(client.admin);
    const admin = await browser.open(client.admin.username, '/risk-control/payment-approval');
    const member = await browser.open(client.member.username, '/payment/create-payment');
    await see(admin, 'No requests yet.');

    await payFromForm(member, 'Southern Supplies', '15000', 'Send for approval');
    await see(statusOf(member), 'Needs approval');
    await admin
      .getByRole('main')
      .getByRole('link', { name: /Southern Supplies/ })
      .click();
    await confirm(admin, 'Approve');
    await see(statusOf(member), 'System Processing');
  });

  it('alerts compliance to a listed name, while the client sees only System Processing', async () => {
    const client = await newClient(desk, { AUD: '5000' });
    await addBeneficiary(client.admin, { name: 'Tomas Verano', type: 'individual' });
    const officer = await browser.open('compliance', '/staff/compliance-control/transactionmonitor');
    const page = await browser.open(client.admin.username, '/payment/create-payment');

    await payFromForm(page, 'Tomas Verano', '900', 'Confirm and pay');
    await see(rowOf(officer, client.name), 'VERANO QUILES');
    await see(statusOf(page), 'System Processing');
    expect(await page.locator('body').innerText()).not.toMatch(/held|compliance|(?<!Rate )alert|watchlist/i);

    await confirm(officer, 'Reject', { reason: 'The same person' });
    await see(page, 'The bank could not process this payment');
    expect(await balancesOf(client.admin)).toEqual({ AUD: ['5000.00', '0.00'] });
  });

  it("rests an order in the dealer's book, triggers it, and moves the position when it is filled", async () => {
    const client = await newClient(desk, { AUD: '90000' });
    const book = await browser.open('dealer', '/staff/business-center/order-book');
    const risk = await browser.open('dealer', '/staff/business-center/risk-hedging');
    const page = await browser.open(client.admin.username, '/order/create-order');

    await type(page, 'Amount', '80000');
    await choose(page, 'Buy currency', 'NZD');
    await type(page, 'Target rate', '1.09');
    await press(page, 'Place the order');
    const pipsAway = async () =>
      Number(await rowOf(book, client.name).locator('[col-id=pipsAway]').innerText());
    await expect.poll(pipsAway).toBeGreaterThan(70);
    const before = await pipsAway();
    desk.tick('AUDUSD', '0.65300', '0.65310');
    await expect.poll(pipsAway).toBeCloseTo(before - 50, 0);

    desk.tick('AUDUSD', '0.66500', '0.66510');
    await see(statusOf(page), 'Triggered');
    await confirm(book, 'Fill');
    await see(statusOf(page), 'Filled');
    const position = rowOf(risk, 'AUD/NZD');
    await see(position, '+80,000.00');
    const opening = await position.innerText();
    desk.tick('AUDUSD', '0.67000', '0.67010');
    await expect.poll(() => position.innerText()).not.toBe(opening);
  });

  it('keeps rows and pauses dealing while disconnected, then shows each missed deal once', async () => {
    const client = await newClient(desk, { AUD: '5000' });
    const expectedErrors = /ERR_FAILED|WebSocket/;
    await convert(client.admin, '100');
    const blotter = await browser.open('dealer', '/staff/business-center/treasury-conversion', {
      expectedErrors,
      canBeCut: true,
    });
    const page = await browser.open(client.admin.username, '/conversion/create-conversion', {
      expectedErrors,
      canBeCut: true,
    });
    const getQuote = page.getByRole('button', { name: 'Get a firm quote' });
    await rowOf(blotter, client.name).waitFor();

    await see(page, '1 AUD =');

    await Promise.all([blotter.network.cut(), page.network.cut()]);
    for (const each of [blotter, page]) await see(each, 'Reconnecting');
    await see(page, 'Not live');
    expect(await getQuote.isDisabled()).toBe(true);
    for (const amount of ['200', '300', '400']) await convert(client.admin, amount);
    expect(await rowOf(blotter, client.name).count()).toBe(1);

    blotter.network.restore();
    page.network.restore();
    await gone(blotter.getByText('Reconnecting'));
    await expect.poll(() => rowOf(blotter, client.name).count()).toBe(4);
    await expect.poll(() => getQuote.isEnabled()).toBe(true);
    await gone(page.getByText('Not live'));
  });
});
