import { expect, onTestFinished, test } from 'vitest';
import { newUser } from '../../support/business';
import { connect } from '../../support/connections';
import { useDesk } from '../../support/desk';
import { IdentityProvider } from '../../support/identity-provider';
import { authAppCode, PASSWORD } from '../../support/people';
import {
  choose,
  describeInBrowser,
  expectAccessible,
  press,
  rowOf,
  see,
  shot,
  type,
  useBrowser,
} from '../support/browser';

describeInBrowser('staff', () => {
  const desk = useDesk();
  const browser = useBrowser(desk, { signsInByForm: true });
  const CHANGES = '/staff/system-settings/staff-changes';

  test('a new employee waits for a second person', async () => {
    const approver = await browser.open('compliance', CHANGES, { width: 1280 });
    const maker = await browser.open('admin', '/staff/system-settings/system-users', { width: 1280 });
    await press(maker, 'Add an employee');
    await type(maker, 'Full name', 'Kim Hale');
    await type(maker, 'Username', 'kim.hale');
    await type(maker, 'E-mail', 'kim.hale@example.com');
    await choose(maker, 'Role', 'Settlement');
    await press(maker, 'Save');
    await see(maker, 'waits for a second person');

    await see(approver, 'Add Kim Hale');
    await shot(approver, 'staff-changes');
    await press(approver, 'Approve');
    await see(approver.getByRole('list', { name: 'Gains' }), 'Business centre');
    await shot(approver, 'staff-change-approval');
    await press(approver.getByRole('dialog'), 'Approve');
    await see(rowOf(maker, 'kim.hale'), 'Password sent');
  });

  test('outside the demo, one enrols at first sign-in, and another comes through the provider', async () => {
    const provider = await new IdentityProvider().start(desk.url);
    onTestFinished(() => provider.stop());
    const { username } = await newUser(desk, 'Sales');
    provider.people.set('kim', { email: `${username}@example.com`, email_verified: true, amr: ['mfa'] });
    await connect(desk, 'openid', provider.settings(), 'Okta');
    await desk.query('update tenants set simulated = false');

    const page = await browser.open('dealer', '/staff/dashboard', { width: 1280 });
    await page.getByLabel('Current password').fill(PASSWORD);
    await press(page, 'Continue');
    const secret = await page.getByText(/^([A-Z2-7]{4} ){7}[A-Z2-7]{4}$/).innerText();
    await expectAccessible(page);
    await shot(page, 'staff-enrolment');
    await type(page, 'Verification code', authAppCode(desk, secret.replaceAll(' ', '')));
    await press(page, 'Verify');
    expect(await page.getByRole('list', { name: 'Recovery codes' }).innerText()).toMatch(
      /^(\w{5}-\w{5}\s*){10}$/,
    );
    await press(page, 'Done');
    await see(page, '0.650');

    const other = await browser.visit('/staff/notifications', { width: 1280 });
    await see(other, 'or with a password');
    await shot(other, 'staff-sign-in');
    await press(other, 'Sign in with Okta');
    await press(other, 'kim');
    await other.waitForURL('**/staff/notifications');
    await other.getByRole('heading', { name: 'Notifications' }).waitFor();
  });
});
