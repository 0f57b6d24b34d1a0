import { expect, test } from 'vitest';
import { useDesk } from '../../support/desk';
import { openAccount } from '../../support/reconciliation';
import {
  describeInBrowser,
  expectAccessible,
  gone,
  press,
  rowOf,
  see,
  shot,
  type,
  useBrowser,
} from '../support/browser';

const STALE = 'This has changed since you opened it';
const valueOf = (scope, name) => scope.getByRole('textbox', { name, exact: true }).inputValue();

describeInBrowser('two people who edit one record', () => {
  const desk = useDesk();
  const browser = useBrowser(desk);
  const open = (username, path, width = 1280) =>
    browser.open(username, path, { width, expectedErrors: /409/ });

  /** Presses a button, and gives the status of the call that it makes. */
  async function save(page, label = 'Save') {
    const answered = page.waitForResponse((response) => response.request().method() === 'PUT');
    await press(page, label);
    return (await answered).status();
  }

  test("a client's dialog sends the version that it opened with, and keeps what was typed", async () => {
    const path = '/management/my-company';
    const [one, other] = [await open('client.admin', path, 360), await open('client.admin', path)];
    for (const page of [one, other])
      await page.getByRole('button', { name: 'Edit', exact: true }).first().click();
    await type(one, 'Website', 'one.example.com');
    await type(other, 'Trading name', 'Other Beans');
    expect(await save(other)).toBe(200);
    await see(one, 'Other Beans');

    expect(await save(one)).toBe(409);
    await see(one, STALE);
    expect(await valueOf(one, 'Website')).toBe('one.example.com');
    await shot(one, 'stale-dialog');
    await press(one, 'Load the latest');
    expect(await valueOf(one, 'Trading name')).toBe('Other Beans');
    await type(one, 'Website', 'again.example.com');
    expect(await save(one)).toBe(200);
    expect(await (await desk.as('client.admin')).get('company/companies')).toMatchObject([
      { tradeName: 'Other Beans', website: 'again.example.com' },
    ]);
  });

  test('a page of settings saves twice in a row, and an older window cannot undo it', async () => {
    const path = '/staff/system-settings/global-settings';
    const [one, other] = [await open('admin', path), await open('admin', path)];
    await type(one, 'Market tolerance (%)', '0.7');
    for (const margin of ['6', '7']) {
      await type(other, 'Initial margin (%)', margin);
      expect(await save(other)).toBe(200);
    }
    expect(await other.getByText(STALE).count()).toBe(0);

    const reread = one.waitForResponse(
      (response) => response.url().endsWith('/globalsettings') && response.ok(),
    );
    expect(await save(one)).toBe(409);
    await reread;
    await see(one, 'That replaces what you have typed');
    expect(await valueOf(one, 'Market tolerance (%)')).toBe('0.7');
    await expectAccessible(one);
    await shot(one, 'stale-settings');
    await press(one, 'Load the latest');
    expect(await valueOf(one, 'Initial margin (%)')).toBe('7');
    expect(await save(one)).toBe(200);
  });

  test("a live change leaves a grid's dialog and a page's form as they were typed", async () => {
    const [account, admin] = [await openAccount(desk), await desk.as('admin')];
    const page = await open('admin', '/staff/cash-management/capital-accounts');
    await press(rowOf(page, account.accountNumber), 'Edit');
    await type(page, 'Name', 'Mine');
    await admin.put(`account/capitalaccounts/${account.id}`, { bankName: 'Their Bank' });
    await see(page, 'Their Bank');
    expect(await save(page)).toBe(409);
    expect(await valueOf(page, 'Name')).toBe('Mine');

    const { id } = await admin.get('application/globalsettings/margin');
    await page.goto(`/staff/client-management/margin-fees/detail/${id}`);
    await type(page, 'Spot', '1.5');
    await admin.post('application/globalsettings/margin', { default: '0.9' });
    await see(page, STALE);
    expect(await valueOf(page, 'Spot')).toBe('1.5');
    await press(page, 'Load the latest');
    await gone(page.getByText(STALE));
    expect(await valueOf(page, 'Spot')).toBe('');
  });
});
