import { expect, test } from 'vitest';
import { holdUnfinished } from '#gateway/workflows/after-restore';
import { newClient, pay } from '../../support/business';
import { ownChannel } from '../../support/compliance';
import { useDesk } from '../../support/desk';
import {
  confirm,
  describeInBrowser,
  expectAccessible,
  goTo,
  press,
  rowOf,
  see,
  shot,
  useBrowser,
} from '../support/browser';

describeInBrowser('after a restore', () => {
  const desk = useDesk();
  const browser = useBrowser(desk);

  test('settlement is told why payments wait, and lets go of those that the bank does not have', async () => {
    const [client, officer] = [await newClient(desk, { AUD: '900' }), await desk.as('settlement')];
    await ownChannel(desk, client, 'pain.001.001.09');
    const payments = [await pay(client.admin, '100'), await pay(client.admin, '250')];
    await desk.settle();
    for (const { id } of payments) await officer.put(`payment/payments/authorise/${id}`);
    await desk.settle();
    expect(await holdUnfinished(desk.database.owner)).toBe(2);

    const page = await browser.open('settlement', '/staff/business-center/bank-files', { width: 1280 });
    await see(page, 'restored from a backup');
    await shot(page, 'restore-notice');
    await page.getByRole('link', { name: 'Compare with the bank' }).click();
    await press(rowOf(page, payments[0].referenceNo), 'The bank has it');
    await see(page, 'At the bank');
    await expectAccessible(page);
    await shot(page, 'restored-items');
    await confirm(page, 'Confirm the comparison');
    await goTo(page, 'Bank files');
    await see(page, 'Make a file of 1');
  });
});
