import { expect, test } from 'vitest';
import { forward } from '../../scenarios/forwards';
import { newClient } from '../../support/business';
import { useDesk } from '../../support/desk';
import { rejectionsOf, REPORTS } from '../../support/trade-repository';
import {
  choose,
  confirm,
  describeInBrowser,
  expectAccessible,
  goTo,
  press,
  rowOf,
  see,
  shot,
  type,
  useBrowser,
} from '../support/browser';

describeInBrowser('derivatives', () => {
  const desk = useDesk();
  const browser = useBrowser(desk);
  const openTab = (page, name) => page.getByRole('tab', { name, exact: true }).click();

  test('an officer gives a UPI, lodges a report, and resends what is rejected', async () => {
    await desk.query("delete from upis where pair = 'AUDUSD'");
    const { referenceNo } = await forward((await newClient(desk, { AUD: '9000' })).admin);
    await desk.advance(0);
    const page = await browser.open('compliance', '/staff/compliance-control/derivative-reports', {
      width: 1280,
    });
    await see(page, "Needs the product's UPI");
    await shot(page, 'derivative-lines');
    await press(page, 'UPI');
    await type(page, 'UPI', 'QZ0000000001');
    await press(page, 'Save');
    await see(page, 'Ready');

    await press(page, 'Prepare a report');
    await press(page, 'Prepare');
    await openTab(page, 'Reports');
    await press(rowOf(page, 'XML'), 'Lodged');
    await type(page, "The repository's receipt", 'R-9');
    await press(page, 'Save');
    await see(page, 'Correct receipt');
    await shot(page, 'derivative-reports');

    const [report] = await (await desk.as('compliance')).get(`${REPORTS}/reports`);
    const records = [`<TechRcrdId>${report.referenceNo}-1</TechRcrdId>`, '<TechRcrdId>Theirs</TechRcrdId>'];
    await openTab(page, 'Rejections');
    await page.locator('input[type=file]').setInputFiles({
      name: 'answer.xml',
      mimeType: 'text/xml',
      buffer: Buffer.from(rejectionsOf({ records })),
    });
    await rowOf(page, referenceNo).first().waitFor();
    await expectAccessible(page);
    await shot(page, 'derivative-rejections');
    await confirm(page, 'Resend');
    await see(page, 'Nothing is rejected.');
    await openTab(page, 'LEIs');
    await see(page, 'Meridian Bank');
    await shot(page, 'derivative-leis');
  });

  test('an officer publishes a disclosure, which a client accepts where it books a forward', async () => {
    const client = await newClient(desk);
    const staff = await browser.open('compliance', '/staff', { width: 1280 });
    await goTo(staff, 'Retail and wholesale');
    await press(staff.getByRole('row').filter({ hasText: 'Classify' }).first(), 'Classify');
    await type(staff, 'Evidence', 'Four employees');
    await press(staff, 'Save');
    await staff.getByRole('gridcell', { name: 'Retail', exact: true }).waitFor();
    await shot(staff, 'client-classes');
    await openTab(staff, 'Disclosures');
    await press(staff, 'Publish a disclosure');
    await type(staff, 'Title', 'PDS 1');
    await type(staff, 'Text in English', 'A forward binds you.');
    await staff.getByLabel('Required from').fill('2026-06-16');
    await shot(staff, 'publish-disclosure');
    await press(staff, 'Publish');
    await rowOf(staff, 'PDS 1').waitFor();

    const page = await browser.open(client.admin.username, '/conversion/create-conversion', { width: 360 });
    await choose(page, 'When', 'window forward');
    await see(page, '"PDS 1" must be accepted');
    await shot(page, 'disclosure-notice');
    await press(page, 'Read and accept');
    await see(page, 'A forward binds you.');
    await expectAccessible(page);
    await shot(page, 'disclosure');
    await press(page, 'I have read it, and accept');
    await see(page, 'PDS 1, accepted on');
    expect(await client.admin.get('trade/disclosures/current')).toMatchObject({ mustAccept: false });
  });
});
