import { expect, test } from 'vitest';
import { addBeneficiary, bankCredit, convert, IN_THE_US, newClient, paymentTo } from '../../support/business';
import { useDesk } from '../../support/desk';
import { choose, describeInBrowser, see, type, useBrowser } from '../support/browser';
import { faultsOnPhone } from '../support/phone';
import { tourOf } from '../support/tour';

const LONG = 'Donaudampfschifffahrtsgesellschaftskapitaenswitwenrentenkasse';
const SUPPLIER = {
  ...IN_THE_US,
  type: 'company',
  name: `${LONG} GmbH`,
  nickname: LONG,
  bankName: `${LONG}bank`,
  email: 'accounts.receivable.remittances@internationalfreightforwarding.example.com',
  accountNumber: '12349001',
};

describeInBrowser('on a phone, with words that have nowhere to break', () => {
  const desk = useDesk();
  const browser = useBrowser(desk);

  test('the screens for paying fit, with every field and warning showing', async () => {
    const { admin, member, referenceNo } = await newClient(desk);
    await bankCredit(desk, referenceNo, '100', 'USD');
    await convert(admin, '123456.78', { settlementType: 'wireTransfer' });
    const supplier = await addBeneficiary(admin, { ...SUPPLIER, accountNumber: '55550000' });
    await admin.put(`company/beneficiaries/${supplier.id}`, SUPPLIER);
    const { waitingChangeId } = await member.put(`company/beneficiaries/${supplier.id}`, {
      ...SUPPLIER,
      accountNumber: '9'.repeat(34),
    });
    await desk.settle();
    const payment = await admin.post('payment/payments', paymentTo(supplier, '60', { reference: LONG }));

    const page = await browser.open(admin.username, `/payment/create-payment?beneficiary=${supplier.id}`);
    await page.clock.setFixedTime('2027-01-01T09:00:00+11:00');
    await type(page, 'They receive', '60');
    await see(page, /Your wallet is/);
    const faults = await faultsOnPhone(page);
    await choose(page, 'Pay from conversions', /Conversion/);
    faults.push(...(await faultsOnPhone(page)));

    const tour = tourOf(page);
    for (const path of [
      '/dashboard',
      '/payment/my-payment',
      `/payment/my-payment/detail/${payment.id}`,
      `/payment/my-payment/amend/${payment.id}`,
      '/management/my-beneficiary',
      `/management/my-beneficiary/edit/${supplier.id}`,
      '/risk-control/beneficiary-approval',
      `/management/my-beneficiary/change/${waitingChangeId}`,
    ]) {
      await tour.open(path);
      faults.push(...(await faultsOnPhone(page)).map((fault) => `${path}: ${fault}`));
    }
    expect(faults).toEqual([]);
  });

  test('an open list never widens the page, even before it has followed its field', async () => {
    const { admin } = await newClient(desk);
    await addBeneficiary(admin, SUPPLIER);
    const page = await browser.open(admin.username, '/payment/create-payment', { width: 800 });
    await page.getByRole('combobox', { name: 'Beneficiary' }).click();
    await page.getByRole('option').waitFor();
    const measuring = await page.evaluateHandle(() => ({
      width: new Promise((resolve) =>
        addEventListener('resize', () => resolve(document.documentElement.scrollWidth), { capture: true }),
      ),
    }));
    await page.setViewportSize({ width: 360, height: 740 });
    expect(await measuring.evaluate(({ width }) => width)).toBeLessThanOrEqual(360);
  });
});
