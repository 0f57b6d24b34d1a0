import { expect, test } from 'vitest';
import { useDesk } from '../../support/desk';
import { transferIn } from '../../support/money-in';
import { describeInBrowser, expectAccessible, shot, useBrowser } from '../support/browser';

const desk = useDesk();

describeInBrowser("an administrator's menu", () => {
  const browser = useBrowser(desk);

  test('opens the group of the current page, and counts the work in those that are folded', async () => {
    await transferIn(desk, '75');
    const page = await browser.open('admin', '/staff/credit-risk-control/amendments', { width: 1280 });
    const menu = page.getByRole('navigation');
    const opened = () => menu.getByRole('button', { expanded: true }).allInnerTexts();
    const current = () => menu.locator('[aria-current=page]:visible').allInnerTexts();
    expect([await opened(), await current()]).toEqual([['Credit and risk'], ['Amendments']]);
    await menu.getByRole('button', { name: 'Settlement 1' }).click();
    expect(await opened()).toEqual(['Settlement', 'Credit and risk']);
    await expectAccessible(page);
    await shot(page, 'staff-menu');

    await menu.getByRole('link', { name: 'Suspense' }).click();
    await expect.poll(opened).toEqual(['Settlement']);
    await page.goBack();
    await expect.poll(current).toEqual(['Amendments']);
  });
});
