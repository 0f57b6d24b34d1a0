import { test } from 'vitest';
import { newClient } from '../../support/business';
import { useDesk } from '../../support/desk';
import {
  choose,
  confirm,
  describeInBrowser,
  expectAccessible,
  gone,
  goTo,
  press,
  rowOf,
  see,
  shot,
  type,
  useBrowser,
} from '../support/browser';

describeInBrowser('the credit facility', () => {
  const desk = useDesk();
  const browser = useBrowser(desk);

  test('a drawdown runs to its repayment, while the credit manager watches', async () => {
    const client = await newClient(desk, { AUD: '30000' });
    const form = new FormData();
    form.append(
      'files',
      new Blob([`Client,Limit,Interest,Penalty,Weeks,Fee,Margin\n${client.name},90000,9,4,12,50,0.25\n`]),
      'limits.csv',
    );
    await (await desk.as('treasury')).post('trade/loans/management/import', form);

    const staff = await browser.open('admin', '/staff/credit-risk-control/credit-management');
    await confirm(staff, 'Approve limits (1)');
    const page = await browser.open(client.admin.username, '/finance');
    await page.getByRole('link', { name: 'Convert on credit' }).click();
    await type(page, 'Amount', '20k');
    await press(page, 'Get a firm quote');
    await choose(page, 'Repay after', /^1 week/);
    await see(page, /^20,134.61\sAUD$/);
    await shot(page, 'credit-quote');
    await press(page, 'Confirm and convert');
    await page.getByRole('link', { name: 'View the drawdown' }).click();

    await rowOf(staff, '20,100.00').first().waitFor();
    await expectAccessible(staff);
    await shot(staff, 'credit-management');
    const dialog = page.getByRole('dialog');
    await press(page, 'Repay');
    await type(dialog, 'Amount', '5k');
    await press(dialog, 'Repay');
    await gone(dialog);
    await see(page, 'Part repaid');
    await expectAccessible(page);
    await shot(page, 'credit-loan');
    await confirm(page, 'Repay');
    await see(page, 'Repaid in full');
    await goTo(page, 'Finance');
    await see(page, 'Repaid');
    await shot(page, 'credit-finance');

    await rowOf(staff, client.name).first().click();
    await press(staff, 'Change terms');
    await type(staff, 'Limit', '50k');
    await press(staff.getByRole('dialog'), 'Save');
    await gone(staff.getByRole('dialog'));
    await see(staff, /^50,000.00\sAUD$/);
    await confirm(staff, 'Freeze');
    await see(page, 'takes repayments only');
    await shot(staff, 'credit-facility');
  });
});
