import fs from 'node:fs';
import { expect, test } from 'vitest';
import { checkPack } from '#gateway/reports/month-end/index';
import { goTo as passTo } from '../../support/books';
import { convert, newClient } from '../../support/business';
import { useDesk } from '../../support/desk';
import {
  confirm,
  describeInBrowser,
  expectAccessible,
  press,
  see,
  shot,
  type,
  useBrowser,
} from '../support/browser';

const LAPTOP = { width: 1280, height: 800 };

describeInBrowser('month end', () => {
  const desk = useDesk();
  const browser = useBrowser(desk);

  test('waits for an accrual to be approved, and then gives a pack that verifies', async () => {
    await convert((await newClient(desk, { AUD: '20000' })).admin, '10000');
    await passTo(desk, '2026-06-30');
    desk.tick('AUDUSD', '0.64000');
    await passTo(desk, '2026-07-02');

    const maker = await browser.open('treasury', '/staff/cash-management/manual-journals');
    await maker.setViewportSize(LAPTOP);
    await maker.getByRole('link', { name: 'New journal' }).click();
    await type(maker, 'Narration', 'June rent, not yet invoiced');
    await maker.getByLabel('Date', { exact: true }).fill('2026-06-30');
    await maker.getByLabel('Reverses on').fill('2026-07-01');
    const line = (number) => maker.getByRole('group', { name: `Row ${number}` });
    for (const [number, account, amount] of [
      [1, 'Other expenses', '1.2k'],
      [2, 'Accruals', '1100'],
    ]) {
      await line(number).getByRole('combobox', { name: 'Account' }).fill(account);
      await maker.getByRole('option', { name: account }).click();
      await type(line(number), 'Amount', amount);
    }
    await press(maker, 'Send for approval');
    await see(maker, 'The debits are 1,200.00 AUD, and the credits 1,100.00 AUD');
    await expectAccessible(maker);
    await shot(maker, 'journal-form');
    await type(line(2), 'Amount', '1200');
    await press(maker, 'Send for approval');
    await see(maker.getByRole('status'), 'Pending approval');

    const closer = await browser.open('admin', '/staff/books/month-end');
    await closer.setViewportSize(LAPTOP);
    await see(closer, 'waits for a second person');
    await expectAccessible(closer);
    await shot(closer, 'month-blocked');
    await closer.getByRole('link', { name: 'Journal', exact: true }).click();
    await confirm(closer, 'Approve');
    await see(maker.getByRole('status'), 'Posted');
    await shot(maker, 'journal');
    await maker.goto('/staff/cash-management/manual-journals');
    await see(maker, 'June rent');
    await shot(maker, 'journals');

    await closer.goBack();
    await see(closer, 'Nothing blocks the close');
    for (const warning of await closer.getByRole('region', { name: 'Warnings' }).getByRole('checkbox').all())
      await warning.check();
    await shot(closer, 'month-ready');
    await confirm(closer, 'Close the month', { reason: 'The accounts open in July' });
    await see(closer.getByRole('region', { name: 'June 2026 is closed' }), /1,305.47/);
    await expectAccessible(closer);
    await shot(closer, 'month-closed');

    const [download] = await Promise.all([
      closer.waitForEvent('download'),
      press(closer, 'Download the audit pack'),
    ]);
    const { problems, fingerprint } = await checkPack(fs.readFileSync(await download.path()));
    expect([problems, download.suggestedFilename()]).toEqual([[], 'Audit pack harbour 2026-06.zip']);
    await see(closer, fingerprint);
  });
});
