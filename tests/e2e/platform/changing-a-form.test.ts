import { expect, test } from 'vitest';
import { addBeneficiary, newClient, paymentTo } from '../../support/business';
import { useDesk } from '../../support/desk';
import { choose, confirm, describeInBrowser, press, see, shot, type, useBrowser } from '../support/browser';

describeInBrowser('what is on screen follows a change', () => {
  const desk = useDesk();
  const browser = useBrowser(desk);

  test("a bank's name does not outlast its code, unless it was typed", async () => {
    const { admin } = await newClient(desk);
    const { id } = await addBeneficiary(admin);
    const page = await browser.open(admin.username, `/management/my-beneficiary/edit/${id}`);
    const [name, code] = [page.locator('[name=bankName]'), page.locator('[name=bankCode]')];
    for (const [bsb, expected] of [
      ['032000', 'Westpac'],
      ['802985', ''],
      ['062-000', 'Coastal Mutual'],
    ]) {
      await code.fill(bsb);
      await expect.poll(() => name.inputValue()).toBe(expected);
    }
    await name.fill('Hill Credit Union');
    await code.fill('802985');
    await page.locator('[name=accountNumber]').fill('55550321');
    await press(page, 'Save beneficiary');
    await expect
      .poll(() => admin.get('company/beneficiaries'))
      .toMatchObject([{ bankName: 'Hill Credit Union', bankCode: '802985' }]);
  });

  test('errors take the new language', async () => {
    const { admin } = await newClient(desk, { AUD: '10' });
    const { id } = await addBeneficiary(admin);
    const page = await browser.open(admin.username, `/payment/create-payment?beneficiary=${id}`, {
      expectedErrors: /422/,
    });
    await type(page, 'They receive', '60');
    await choose(page, 'Reason', /Goods/);
    await page.locator('button[type=submit]').click();
    const alert = page.locator('.MuiAlert-colorError');
    await alert.waitFor();
    await press(page, '中文');
    await see(alert, /[\u4e00-\u9fff]/);

    await page.goto('/management/my-beneficiary/new');
    await page.locator('button[type=submit]').click();
    const hints = page.locator('.MuiFormHelperText-root.Mui-error');
    await see(hints, /[\u4e00-\u9fff]/);
    await press(page, 'English');
    await expect.poll(async () => (await hints.allInnerTexts()).join()).toMatch(/^[ -~]+$/);
  });

  test('an Admin sees whom a payment was for beside whom it is now for', async () => {
    const { admin, member } = await newClient(desk, { AUD: '500' });
    const later = { paymentDate: '2026-08-03' };
    const { id } = await admin.post('payment/payments', paymentTo(await addBeneficiary(admin), '100', later));
    const other = await addBeneficiary(member, { name: 'Kestrel Print', accountNumber: '55550321' });
    await member.put(`payment/payments/${id}`, paymentTo(other, '120', later));
    const page = await browser.open(admin.username, `/payment/my-payment/detail/${id}`, { width: 360 });
    await see(page.getByRole('row', { name: /Southern Supplies/ }), 'Kestrel Print');
    await shot(page, 'redirected');
    await confirm(page, 'Approve');
  });
});
