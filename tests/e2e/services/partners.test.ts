import { afterAll, beforeAll, expect, test } from 'vitest';
import { newClient } from '../../support/business';
import { connect, secondAdministrator } from '../../support/connections';
import { useDesk } from '../../support/desk';
import { XeroStandIn } from '../../support/xero';
import { ZaiStandIn } from '../../support/zai';
import {
  choose,
  confirm,
  describeInBrowser,
  expectAccessible,
  gone,
  goTo,
  press,
  see,
  shot,
  useBrowser,
} from '../support/browser';

describeInBrowser('partners', () => {
  const desk = useDesk();
  const browser = useBrowser(desk);
  const [xero, zai] = [new XeroStandIn(desk), new ZaiStandIn(desk)];
  beforeAll(() => Promise.all([xero.start(), zai.start()]));
  afterAll(() => Promise.all([xero.stop(), zai.stop()]));

  async function save(page) {
    await page.getByRole('dialog').locator('[type=submit]').click();
    await gone(page.getByRole('dialog'));
  }

  test('staff approve and watch connections, and a client feeds a currency to Xero', async () => {
    const client = await newClient(desk, { AUD: '1000', USD: '50' });
    const staff = await browser.open('admin', '/staff/system-settings/integrations');
    const panel = (name) => staff.getByRole('region', { name, exact: true });
    await press(panel('Xero'), 'Set up');
    for (const [name, value] of Object.entries(xero.settings()))
      await staff.locator(`[name="settings.${name}"]`).fill(value);
    await shot(staff, 'integration-form');
    await save(staff);
    await see(panel('Xero'), 'a second person must approve');
    const second = await secondAdministrator(desk);
    const [{ id, proposal }] = await second.get('tenant/connections');
    await second.post(`tenant/connections/${id}/decision`, { proposalId: proposal.id, approve: true });

    await connect(desk, 'zai', { ...zai.settings(), clientSecret: 'mistyped' }, 'Zai');
    await desk.advance(0);
    await see(panel('Zai'), 'Zai answered 401');
    const { id: zaiId } = (await second.get('tenant/connections')).find(({ kind }) => kind === 'zai');
    await second.put(`tenant/connections/${zaiId}`, { settings: zai.settings() });
    await see(panel('Zai'), 'has proposed settings');
    await expectAccessible(staff);
    await shot(staff, 'integrations');
    await confirm(staff, 'Approve');
    await client.admin.post('account/fundings/virtualaccount', { kind: 'local' });
    await desk.advance(30_000);
    await see(panel('Zai'), 'Working');
    await goTo(staff, 'Zai accounts');
    await see(staff, 'Activating');
    await shot(staff, 'zai-accounts');

    const page = await browser.open(client.admin.username, '/management/connections');
    await press(page, 'Connect to Xero');
    await see(page, 'Wattle Imports');
    const currency = (name) => page.getByRole('group', { name });
    await press(currency('AUD'), 'Connect');
    await choose(page, 'Account in Xero', 'Everyday AUD');
    await save(page);
    await desk.advance(0);
    xero.rejectFeed = 'invalid-organisation-multi-currency';
    await press(currency('USD'), 'Connect');
    await save(page);
    await desk.advance(5000);
    await see(currency('AUD'), 'The first transactions go tonight');
    await see(currency('USD'), 'does not have multi-currency');
    await expectAccessible(page);
    await shot(page, 'xero');
    expect(xero.feeds).toMatchObject([{ currency: 'AUD', accountId: xero.bankAccount.AccountID }]);

    await confirm(page, 'Disconnect from Xero');
    await desk.advance(0);
    await see(page, 'Connect to Xero');
    expect(xero.feeds).toEqual([]);
  });
});
