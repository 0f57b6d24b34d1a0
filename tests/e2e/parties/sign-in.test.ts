import { expect, it } from 'vitest';
import { newClient, newUser } from '../../support/business';
import { useDesk } from '../../support/desk';
import { authAppCode, codeSentTo, linkSentTo, PASSWORD } from '../../support/people';
import {
  choose,
  confirm,
  describeInBrowser,
  expectAccessible,
  press,
  see,
  type,
  useBrowser,
} from '../support/browser';

const heading = (page, name) => page.getByRole('heading', { level: 1, name }).waitFor();
const follow = (page, name) => page.getByRole('link', { name, exact: true }).click();

async function register(page, { name, email = undefined, username }) {
  await type(page, 'Full name', name);
  if (email) await type(page, 'E-mail', email);
  await type(page, 'Username', username);
  await page.locator('[name=newPassword]').fill(PASSWORD);
  await page.locator('[name=confirmation]').fill(PASSWORD);
  await press(page, 'Open an account');
}

async function giveCode(page, code, button = 'Verify') {
  await type(page, 'Verification code', code);
  await press(page, button);
}

describeInBrowser('accounts', () => {
  const desk = useDesk();
  const browser = useBrowser(desk, { signsInByForm: true });

  it('an Admin invites a stranger, who registers, joins, and is suspended before their eyes', async () => {
    const client = await newClient(desk);
    const email = 'casey@example.com';
    const admin = await browser.open(client.admin.username, '/management/members');
    await press(admin, 'Invite a member');
    await type(admin, 'E-mail', email);
    await choose(admin, 'Role', 'Viewer');
    await see(admin, 'This address is not registered');
    await press(admin, 'Send the invitation');
    await see(admin.getByRole('region', { name: 'Pending members' }), email);

    const guest = await browser.visit(await linkSentTo(desk, email), { width: 360, expectedErrors: /403/ });
    await heading(guest, `Join ${client.name}`);
    await follow(guest, 'Open an account');
    await heading(guest, 'Open an account');
    await expectAccessible(guest);
    await register(guest, { name: '<img src=x onerror=alert()> Casey', username: 'casey' });
    await press(guest, 'Accept the invitation');
    await guest.waitForURL('/dashboard');

    const row = admin.getByRole('listitem').filter({ hasText: '<img src=x onerror=alert()> Casey' });
    await see(row, 'Viewer');
    await confirm(admin, 'Suspend', { within: row });
    await heading(guest, 'Welcome,');
    await see(row, 'Inactive');
  });

  it('a user enrols an authenticator, and needs it to get back to the page that they asked for', async () => {
    const { username } = await newUser(desk, 'Sales');
    const page = await browser.open(username, '/staff/account-setting/security', { expectedErrors: /422/ });
    await follow(page, 'Set up: Authenticator app');
    await page.locator('[name=password]').fill(PASSWORD);
    await press(page, 'Continue');
    await page.getByRole('img', { name: 'QR code' }).waitFor();
    const secret = (await page.getByRole('definition').innerText()).replace(/\s/g, '');
    await giveCode(page, authAppCode(desk, secret));
    await expect
      .poll(() => page.getByRole('list', { name: 'Recovery codes' }).getByRole('listitem').count(), {
        timeout: 30_000,
      })
      .toBe(10);
    await press(page, 'Done');
    await see(page, 'On, the default');
    await expectAccessible(page);

    await page.getByRole('button', { name: 'Account:' }).click();
    await page.getByRole('menuitem', { name: 'Sign out' }).click();
    await page.waitForURL('/staff/login');
    await page.goto('/staff/client-management/company-management?tab=mine');
    await page.locator('[name=username]').fill(username);
    await page.locator('[name=password]').fill(PASSWORD);
    await press(page, 'Sign in');
    await giveCode(page, authAppCode(desk, secret), 'Sign in');
    await see(page, 'Incorrect verification code');
    desk.clock.advance(30_000);
    await giveCode(page, authAppCode(desk, secret), 'Sign in');
    await page.waitForURL('/staff/client-management/company-management?tab=mine');
  });

  it('an individual verifies an address and a number, and is kept from paying meanwhile', async () => {
    const email = 'dana@example.com';
    const page = await browser.visit('/individual/register');
    await register(page, { name: 'Dana Frost', email, username: 'dana' });
    await heading(page, 'Verify your e-mail address');
    await giveCode(page, await codeSentTo(desk, email));
    await heading(page, 'Welcome, Dana Frost');
    await page.goto('/individual/create-payment');
    await follow(page, 'Start or continue');
    await type(page, 'Mobile number', '0491 570 006');
    await press(page, 'Send a code');
    await see(page, 'sent to +61491570006');
    await giveCode(page, await codeSentTo(desk, '+61491570006'));
    await page.waitForURL('/individual/individual-onboard/verify-identity');
  });

  it('a page that cannot be loaded says whether the network or the service is at fault', async () => {
    const page = await browser.visit('/login', { expectedErrors: /503|ERR_FAILED|dynamically imported/ });
    await heading(page, 'Sign in');
    await page.route('**/assets/Register-*', (route) => route.abort());
    await follow(page, 'Open an account');
    await see(page, 'Check your connection');
    await page.route('**/baseinfo', (route) =>
      route.fulfill({ status: 503, contentType: 'text/html', body: 'Down' }),
    );
    await press(page, 'Refresh');
    await see(page, 'The service is unavailable');
    await page.unrouteAll();
    await follow(page, 'Sign in');
    await heading(page, 'Sign in');
  });

  it('tabs that find the token due at once refresh it once, and no injected script runs', async () => {
    const { username, id } = await newUser(desk, 'Sales');
    const page = await browser.open(username, '/staff/account-setting/profile', {
      expectedErrors: /Content Security Policy/,
    });
    await page.evaluate(() => {
      const key = `authentication.${JSON.parse(localStorage.getItem('authentication.current.staff'))}`;
      localStorage.setItem(
        key,
        JSON.stringify({ ...JSON.parse(localStorage.getItem(key)), expiresAtMs: Date.now() }),
      );
    });
    const tabs = [page, await page.context().newPage(), await page.context().newPage()];
    await Promise.all(
      tabs.map((tab) =>
        tab.goto('/staff/account-setting/profile').then(() => heading(tab, 'Account settings')),
      ),
    );
    const used = `select count(used_at)::int as used from refresh_tokens join sessions on sessions.id = session_id where user_id = '${id}' and revoked_at is null`;
    expect(await desk.query(used)).toEqual([{ used: 1 }]);

    const blocked = await page.evaluate(
      () =>
        new Promise((resolve) => {
          document.addEventListener('securitypolicyviolation', (event) =>
            resolve([event.blockedURI, document.title]),
          );
          document.head.append(
            Object.assign(document.createElement('script'), { text: 'document.title = "ran"' }),
          );
        }),
    );
    expect(blocked).toEqual(['inline', 'Account settings · Harbour FX']);
  });
});
