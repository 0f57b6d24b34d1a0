import { expect, test } from 'vitest';
import { newClient } from '../../support/business';
import { useDesk } from '../../support/desk';
import {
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

const MARKUP = '<img src=x onerror="alert(1)">';

describeInBrowser('support and branding', () => {
  const desk = useDesk();
  const browser = useBrowser(desk);

  test("a ticket with a file is answered live, and nobody's text runs as markup", async () => {
    const { admin } = await newClient(desk);
    const staff = await browser.open('admin', '/staff/client-service/support-tickets');
    const page = await browser.open(admin.username, '/support/new');
    await type(page, 'Subject', 'A short payment');
    await type(page, 'Message', MARKUP);
    await page.locator('[type=file]').setInputFiles({
      name: 'advice.pdf',
      mimeType: 'application/pdf',
      buffer: Buffer.from('%PDF-1.4\n%%EOF\n'),
    });
    await see(page, 'advice.pdf');
    await press(page, 'Send');

    const visitor = await browser.visit('/contact-us');
    for (const [name, value] of Object.entries({
      'Your name': 'Tess',
      'E-mail address': 'tess@example.com',
      Subject: 'Your rates',
      Message: 'Call me',
    }))
      await type(visitor, name, value);
    await press(visitor, 'Send');
    await see(staff, 'Your rates');

    await rowOf(staff, 'A short payment').getByText('A short payment').click();
    await see(staff, MARKUP);
    await see(staff, 'advice.pdf');
    await confirm(staff, 'Hand to compliance');
    await type(staff, 'Your reply', 'We are tracing it');
    await press(staff, 'Send');
    await see(page, 'We are tracing it');
    expect(await page.getByText(/compliance/i).count()).toBe(0);

    await goTo(staff, 'Help articles');
    await press(staff, 'Add an article');
    for (const name of ['Title in English', 'Text in English', 'Title in Chinese', 'Text in Chinese'])
      await type(staff, name, MARKUP);
    await staff.getByRole('dialog').locator('[type=submit]').click();
    await gone(staff.getByRole('dialog'));
    await goTo(staff, 'Tenant information');
    await type(staff, 'Name', 'Southbank FX');
    await staff.getByLabel('Brand colour').fill('#7a1fa2');
    await press(staff, 'Save');
    await see(staff.getByRole('banner'), 'Southbank FX');

    await page.goto('/help');
    await see(page, MARKUP);
    await see(page.getByRole('banner'), 'Southbank FX');
    await expect
      .poll(() =>
        page.getByRole('link', { name: 'Ask us' }).evaluate((link) => getComputedStyle(link).backgroundColor),
      )
      .toBe('rgb(122, 31, 162)');
    expect(await page.locator('main img').count()).toBe(0);
  });

  test('no heading, label or button of a client screen is left in English for a reader of Chinese', async () => {
    const client = await newClient(desk);
    await client.admin.put('tenant/users/profile', { language: 'zh-CN' });
    const page = await browser.open(client.admin.username, '/dashboard', { locale: 'zh-CN' });
    const links = page.getByRole('navigation').getByRole('link');
    const typedByPeople = [client.name, client.admin.username, client.member.username, MARKUP];
    const english = [];
    for (const link of await links.all()) {
      await link.click();
      await link.and(page.locator('[aria-current=page]')).waitFor();
      await page.locator('h1:visible').waitFor();
      await expect.poll(() => page.locator('.MuiSkeleton-root').count()).toBe(0);
      const texts = await page.locator('nav a, main :is(h1, h2, label, dt, button)').allInnerTexts();
      english.push(
        ...texts.filter(
          (text) =>
            /\b[A-Za-z]?[a-z]{2,}\b/.test(text) &&
            !/\p{Script=Han}/u.test(text) &&
            !typedByPeople.some((typed) => text.includes(typed)),
        ),
      );
    }
    expect([await links.count(), english]).toEqual([expect.toSatisfy((count) => count > 15), []]);
  });
});
