import { expect, test } from 'vitest';
import { convert, newClient } from '../../support/business';
import { useDesk } from '../../support/desk';
import { useReceiver } from '../../support/webhooks';
import {
  choose,
  confirm,
  describeInBrowser,
  gone,
  press,
  see,
  shot,
  type,
  useBrowser,
} from '../support/browser';

describeInBrowser('connecting a program', () => {
  const receiver = useReceiver();
  const desk = useDesk({ adapters: { webhooks: receiver.sender } });
  const browser = useBrowser(desk);

  test('an Admin makes a key and a webhook, sees a delivery, and revokes the key', async () => {
    const client = await newClient(desk, { AUD: '100' });
    const page = await browser.open(client.admin.username, '/management/api');
    await press(page, 'New key');
    await type(page, 'Name', 'Books');
    await choose(page, 'It may', 'Convert');
    await press(page, 'Create');
    const program = Object.assign(desk.anonymous(), {
      token: await page.getByText(/^crk_[\w-]{43}$/).textContent(),
    });
    await gone(page.getByRole('dialog'));

    await press(page, 'New webhook');
    await type(page, 'Address', receiver.urlFor('books'));
    await press(page, 'Create');
    await see(page, /^whsec_/);
    await convert(program, '10');
    await desk.advance(0);
    await see(page, 'Delivered');
    await shot(page, 'client-api');

    await confirm(page, 'Revoke');
    expect((await program.send('GET', 'payment/payments')).status).toBe(401);
    await page.goto('/api/docs');
    await page.getByText('/api/rate/quotes').first().click();
    await page.locator('details[open]').getByText('sellCurrencyCode').first().waitFor();
    if (process.env.SCREENSHOTS) await page.screenshot({ path: `${process.env.SCREENSHOTS}/reference.png` });
  });
});
