import { expect, test } from 'vitest';
import { newClient } from '../../support/business';
import { useDesk } from '../../support/desk';
import { PDF } from '../../support/uploads';
import {
  describeInBrowser,
  expectAccessible,
  goTo,
  press,
  see,
  shot,
  type,
  useBrowser,
} from '../support/browser';

const FORM = '/digital-onboard';
const answer = (page, name) =>
  expect.poll(() => page.getByRole('textbox', { name, exact: true }).first().inputValue());

describeInBrowser('an application form', () => {
  const desk = useDesk();
  const browser = useBrowser(desk);

  async function started(contents = {}) {
    const { admin } = await newClient(desk);
    await desk.query(`update users set phone = '+61491570006' where id = '${admin.id}'`);
    const { id } = await admin.post('company/applications', { schemaType: 'enterprise', countryCode: 'AU' });
    await admin.put(`company/applications/${id}`, { contents });
    const page = await browser.open(admin.username, FORM, { expectedErrors: /409|ERR_FAILED/ });
    const stored = () => expect.poll(async () => (await admin.get(`company/applications/${id}`)).contents);
    return { page, stored };
  }

  async function anotherTab(page) {
    const tab = await page.context().newPage();
    await tab.goto(FORM);
    return tab;
  }

  test('loses nothing to a link, a reload, a closed tab or a lost connection', async () => {
    const { page, stored } = await started();
    await type(page, 'ABN', '53 00');
    await goTo(page, 'Beneficiaries');
    await stored().toMatchObject({ company: [{ businessNumber: '53 00' }] });
    await page.goBack();
    await type(page, 'Legal name', 'Tidew');
    await page.reload();
    await answer(page, 'Legal name').toBe('Tidew');
    await see(page, 'Your answers are saved');
    await shot(page, 'draft-saved');

    await page.route('**/api/company/applications/*', (route) => route.abort());
    await type(page, 'Legal name', 'Tidewater');
    await see(page, 'only on this device');
    await page.close();
    const tab = await anotherTab(page);
    await stored().toMatchObject({ company: [{ legalName: 'Tidewater', businessNumber: '53 00' }] });
    await see(tab, 'Your answers are saved');
    expect(await tab.evaluate(() => JSON.stringify(localStorage))).not.toContain('Tidewater');
  });

  test('keeps an upload that finishes after a link was followed', async () => {
    const { page } = await started({ contact: [{ givenNames: 'Robin' }] });
    const held = new Promise((resolve) => page.route('**/applications/upload/**', resolve));
    await page
      .locator('input[aria-label="Proof of registration"]')
      .setInputFiles({ name: 'extract.pdf', mimeType: 'application/pdf', buffer: Buffer.from(PDF) });
    await goTo(page, 'Beneficiaries');
    await page.getByRole('region', { name: 'Main contact' }).waitFor({ state: 'detached' });
    await (await held).continue();
    await page.goBack();
    await see(page, 'extract.pdf');
  });

  test('is not called saved while an upload is on its way', async () => {
    const { page } = await started({ contact: [{ givenNames: 'Robin' }] });
    await see(page, 'Your answers are saved');
    const held = new Promise((resolve) => page.route('**/applications/upload/**', resolve));
    await page
      .locator('input[aria-label="Proof of registration"]')
      .setInputFiles({ name: 'extract.pdf', mimeType: 'application/pdf', buffer: Buffer.from(PDF) });
    await see(page, 'Uploading');
    expect(await page.getByText('Your answers are saved').count()).toBe(0);
    await (await held).continue();
    await see(page, 'Your answers are saved');
  });

  test("joins two tabs' answers, and asks where they differ", async () => {
    const { page, stored } = await started();
    const tab = await anotherTab(page);
    await answer(tab, 'ABN').toBe('');
    await page.route('**/api/company/applications/*', (route) => route.abort());
    await type(page, 'Legal name', 'Tidewater Ceramics');
    await type(page, 'ABN', '53 004');
    await type(tab, 'Legal name', 'Tidewater Pottery');
    await type(tab, 'Trading name (optional)', 'Tides');
    await see(page, 'changed in another window');
    await see(page, 'Tidewater Pottery');
    await expectAccessible(page);
    await shot(page, 'draft-clash');

    await page.unrouteAll();
    await press(page, 'Keep mine');
    await stored().toMatchObject({
      company: [{ legalName: 'Tidewater Ceramics', businessNumber: '53 004', tradeName: 'Tides' }],
    });
    await answer(tab, 'Legal name').toBe('Tidewater Ceramics');
    await answer(page, 'Trading name (optional)').toBe('Tides');
  });
});
