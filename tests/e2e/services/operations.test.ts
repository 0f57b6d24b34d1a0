import { afterAll, beforeAll, expect, test } from 'vitest';
import { newClient, pay } from '../../support/business';
import { MachineDesk } from '../../support/machine';
import { confirm, describeInBrowser, expectAccessible, see, shot, useBrowser } from '../support/browser';

describeInBrowser('the operations screen', () => {
  const desk = new MachineDesk();
  beforeAll(() => desk.begin());
  afterAll(() => desk.close());
  const browser = useBrowser(desk);

  test('an operator sees work stop for the clock, confirms the time, and mends what verifying finds', async () => {
    const { admin } = await newClient(desk, { AUD: '1000' });
    await desk.query(
      `insert into house_checkpoints (tenant_id, as_of, kind, currency, minor) values ('harbour', '2026-06-10Z', 'bank', 'AUD', 7)`,
    );
    await pay(admin, '100');
    await desk.query('delete from jobs');
    await desk.restart({ afterMs: 9 * 86_400_000, reboot: true });
    const page = await browser.open('admin', '/staff/system-settings/operations', { width: 1280 });
    await see(page, 'By this clock, no gateway has run for 9 days.');
    await see(page, 'The checkpoint of the house');
    await expectAccessible(page);
    await shot(page, 'operations-clock');

    await page.getByRole('button', { name: 'Confirm the time' }).click();
    await see(page.getByRole('dialog'), '25 June 2026');
    await shot(page, 'operations-confirm');
    await page.getByRole('dialog').getByRole('button', { name: 'Confirm the time' }).click();
    await expect.poll(() => page.getByText('are waiting for the right time').count()).toBe(0);

    await confirm(page, 'Rebuild checkpoints');
    await confirm(page, 'Queue the work again');
    await see(page, 'every balance and hold agrees');
  });
});
