import { beforeAll, expect, it } from 'vitest';
import { convert, newClient, pay, SELL_AUD } from '../support/business';
import { useDesk } from '../support/desk';
import { describeInBrowser, expectAccessible, useBrowser } from './support/browser';

describeInBrowser('every screen in the menus', () => {
  const desk = useDesk();
  const browser = useBrowser(desk);
  let client;

  beforeAll(async () => {
    client = await newClient(desk, { AUD: '90000' });
    await convert(client.admin, '1000');
    await convert(client.admin, '2000', { settlementType: 'wireTransfer' });
    await pay(client.admin, '300');
    await pay(client.member, '20000');
    await pay(client.admin, '400', { payee: { name: 'Tomas Verano' } });
    await client.admin.post('trade/orders', { ...SELL_AUD, amount: '5000', rate: '0.66' });
    await desk.settle();
  });

  async function eachScreen(page, check) {
    const paths = await page
      .getByRole('navigation')
      .getByRole('link')
      .evaluateAll((links) => links.map((link) => link.getAttribute('href')));
    expect(paths.length).toBeGreaterThan(3);
    for (const path of paths) {
      const link = page.getByRole('navigation').locator(`[href="${path}"]`);
      await link.click();
      await link.and(page.locator('[aria-current=page]')).waitFor();
      await check(page);
    }
  }

  it('meets WCAG 2.2 AA in the staff app', { timeout: 300_000 }, async () => {
    await eachScreen(await browser.open('admin', '/staff/dashboard'), expectAccessible);
  });

  it('meets WCAG 2.2 AA in the business app, and fits a phone', { timeout: 300_000 }, async () => {
    await eachScreen(await browser.open(client.admin.username, '/dashboard'), async (page) => {
      await expectAccessible(page);
      await page.setViewportSize({ width: 360, height: 740 });
      await expect
        .poll(() => page.evaluate(() => document.documentElement.scrollWidth), { message: page.url() })
        .toBe(360);
      await page.setViewportSize({ width: 1440, height: 900 });
    });
  });

  it('meets WCAG 2.2 AA in the individual app', async () => {
    await eachScreen(await browser.open('individual', '/individual/dashboard'), expectAccessible);
  });
});
