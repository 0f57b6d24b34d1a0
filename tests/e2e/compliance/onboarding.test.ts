import { expect, it } from 'vitest';
import { addBeneficiary, bankCredit } from '../../support/business';
import { useDesk } from '../../support/desk';
import { PDF } from '../../support/uploads';
import { codeSentTo, PASSWORD } from '../../support/people';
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

const follow = (page, name) => page.getByRole('link', { name, exact: true }).first().click();
const section = (page, name) => page.getByRole('region', { name, exact: true });
const tick = (scope, name) => scope.getByLabel(name, { exact: true }).check();
const day = (scope, name, value) => scope.getByLabel(name, { exact: true }).fill(value);
const next = (page) => press(page, 'Save and continue');

async function attach(page, label, name) {
  await page
    .locator(`input[aria-label="${label}"]`)
    .setInputFiles({ name, mimeType: 'application/pdf', buffer: Buffer.from(PDF) });
  await see(page, name);
}

describeInBrowser('a stranger', () => {
  const desk = useDesk();
  const browser = useBrowser(desk);

  async function register(path, username, options?) {
    const page = await browser.visit(path, options);
    await type(page, 'Full name', 'Robin Vale');
    await type(page, 'E-mail', `${username}@example.com`);
    await type(page, 'Username', username);
    await page.locator('[name=newPassword]').fill(PASSWORD);
    await page.locator('[name=confirmation]').fill(PASSWORD);
    await press(page, 'Open an account');
    await page.getByRole('textbox', { name: 'Verification code' }).waitFor();
    await type(page, 'Verification code', await codeSentTo(desk, `${username}@example.com`));
    await press(page, 'Verify');
    await page.getByRole('main').getByRole('link', { name: /Start/ }).click();
    return page;
  }

  async function fillPerson(scope) {
    await type(scope, 'Given names', 'Robin');
    await type(scope, 'Family name', 'Vale');
  }

  async function fillAddress(page) {
    await type(page, 'Street address', '8 Quay Road');
    await type(page, 'Suburb or city', 'Balmain');
    await choose(page, 'State or territory', 'New South Wales');
    await type(page, 'Postcode', '2041');
  }

  async function fillUse(page, purpose, source) {
    await tick(page, purpose);
    await choose(page, 'Countries that you will pay', 'China');
    await type(page, 'Expected amount a month', '20000');
    await tick(page, 'Monthly');
    await choose(page, 'Where the money comes from', source);
    await next(page);
  }

  async function fillDocument(page) {
    await tick(page, 'Passport');
    await type(page, 'Document number', 'PA1234567');
    await attach(page, 'A copy of the document', 'passport.pdf');
  }

  async function agreeAndSubmit(page) {
    await press(page, 'Submit the application');
    await see(page, 'Agree to the terms');
    await press(page, 'Read the terms');
    const dialog = page.getByRole('dialog');
    expect(await dialog.getByRole('button', { name: 'Accept' }).isDisabled()).toBe(true);
    await shot(page, 'terms');
    await dialog.getByRole('document').evaluate((body) => body.scrollTo(0, body.scrollHeight));
    await press(dialog, 'Accept');
    await tick(page, 'I declare that this application is true and complete');
    await press(page, 'Submit the application');
    await see(page, 'We are reviewing your application');
  }

  async function resubmit(page, pages) {
    for (const name of pages) {
      await section(page, name).waitFor();
      await next(page);
    }
    await press(page, 'Submit the application');
    await see(page, 'We are reviewing your application');
  }

  async function approve(officer) {
    await press(officer, 'Rate the risk');
    await choose(officer, 'Risk rating', 'Low');
    await press(officer, 'Save');
    await confirm(officer, 'Approve', { reason: 'Documents agree' });
    await confirm(officer, 'Open the account');
  }

  /** The bank credits the new client, who has one beneficiary. */
  async function fund(username) {
    const client = await desk.as(username);
    await addBeneficiary(client);
    const { companyId } = await client.get('company/applications/latest');
    await bankCredit(
      desk,
      (await (await desk.as('admin')).get(`company/companies/${companyId}`)).referenceNo,
      '500',
    );
  }

  it(
    'registers a business, reworks its application, is approved, and pays',
    { timeout: 240_000 },
    async () => {
      const page = await register('/register', 'robin');
      await press(page, 'Start');
      await type(page, 'Legal name', 'Tidewater <b>Ceramics</b> Pty Ltd');
      await type(page, 'ABN', '53 004 085 617');
      await day(page, 'Date of registration', '1962-03-03');
      await choose(page, 'Industry', 'Trade');
      await choose(page, 'Industry (2)', 'Retail');
      await choose(page, 'Industry (3)', 'Online');
      await next(page);
      await see(page, 'Check it for a mistyped digit');
      await expectAccessible(page);
      await shot(page, 'apply-company');
      await type(page, 'ABN', '53 004 085 616');
      await next(page);
      await type(page, 'Street address', 'Unfinished');
      await press(page, 'Back');
      await next(page);
      await expect.poll(() => page.getByLabel('Street address').inputValue()).toBe('Unfinished');
      await fillAddress(page);
      await next(page);
      await section(page, 'Expected use').waitFor();
      await page.reload();
      await expect.poll(() => page.getByLabel('Postcode').inputValue(), { timeout: 30_000 }).toBe('2041');
      await next(page);
      await fillUse(page, 'Paying suppliers', 'Sales');

      await fillPerson(section(page, 'Main contact'));
      await choose(page, 'Job title', 'Director');
      await type(page, 'E-mail', 'robin@example.com');
      await type(page, 'Phone', '0491 570 006');
      await press(page, 'Add a person');
      await fillPerson(section(page, 'Directors and beneficial owners'));
      await tick(page, 'Beneficial owner');
      await type(page, 'Share owned', '100');
      await day(page, 'Date of birth', '1964-02-29');
      await type(page, 'Home address', '4 Hill Street, Balmain');
      await fillDocument(page);
      await shot(page, 'apply-people');
      await press(page, 'Done');
      await attach(page, 'Proof of registration', 'extract.pdf');
      await next(page);
      await agreeAndSubmit(page);
      await page.waitForURL('/application-company-success');

      const sales = await browser.open('sales', '/staff/client-management/onboarding-assist');
      await rowOf(sales, 'Tidewater <b>').first().click();
      await confirm(sales, 'Ask the applicant', { reason: 'Please give your trading name' });
      await see(page, 'We need a change: Please give your trading name');
      await type(page, 'Trading name (optional)', 'Tidewater');
      await resubmit(page, ['Registration', 'Place of business', 'Expected use', 'Main contact']);
      await confirm(sales, 'Submit to compliance', { reason: 'Spoke to Robin' });

      const officer = await browser.open('compliance', '/staff/compliance-control/onboarding-approval');
      await rowOf(officer, 'Tidewater').first().waitFor();
      await shot(officer, 'queues');
      await rowOf(officer, 'Tidewater').first().click();
      await see(officer, 'extract.pdf');
      await shot(officer, 'application');
      await approve(officer);

      await press(page, 'Go to the dashboard');
      await fund('robin');
      await goTo(page, 'Make a payment');
      await choose(page, 'Beneficiary', 'Southern Supplies');
      await type(page, 'They receive', '120');
      await choose(page, 'Reason', 'Goods');
      await see(page, 'You pay');
      await shot(page, 'pay');
      await press(page, 'Confirm and pay');
      await see(page, 'System Processing');
    },
  );

  it(
    'registers as a person on a phone, verifies, reworks, is approved, and pays',
    { timeout: 240_000 },
    async () => {
      const page = await register('/individual/register', 'robinvale', { width: 360 });
      await page.locator('[name=phone]').fill('0491 570 156');
      await page.keyboard.press('Enter');
      await page.getByRole('textbox', { name: 'Verification code' }).waitFor();
      await type(page, 'Verification code', await codeSentTo(desk, '+61491570156'));
      await press(page, 'Verify');
      await press(page, 'Start');
      await fillPerson(page);
      await day(page, 'Date of birth', '1990-07-01');
      await choose(page, 'Occupation', 'Not working');
      await choose(page, 'Occupation (2)', 'Student');
      await type(page, 'E-mail', 'robinvale@example.com');
      await type(page, 'Phone', '0491 570 156');
      await fillAddress(page);
      await shot(page, 'apply-person');
      await next(page);
      await fillDocument(page);
      await attach(page, 'Proof of address', 'bill.pdf');
      await next(page);
      await fillUse(page, 'Education', 'Salary');
      await agreeAndSubmit(page);
      await shot(page, 'applied-person');

      const officer = await browser.open('admin', '/staff/individual-management/individual-approval');
      await rowOf(officer, 'Robin Vale').first().click();
      await confirm(officer, 'Ask the applicant', { reason: 'Check your postcode' });
      await type(page, 'Postcode', '2040');
      await resubmit(page, ['Your details', 'Documents', 'Expected use']);
      await see(officer, '2040');
      await approve(officer);

      await press(page, 'Go to the dashboard');
      await fund('robinvale');
      await follow(page, 'Pay');
      await choose(page, 'Beneficiary', 'Southern Supplies');
      await type(page, 'You send', '120');
      await press(page, 'Continue');
      await press(page, 'Book this payment');
      await page.getByRole('button', { name: 'From my wallet' }).click();
      await see(page, 'System Processing');
    },
  );
});
