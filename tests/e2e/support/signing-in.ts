import { appAt } from '#console/platform/app-name';

const PASSWORD = 'Demo-pass-1';

/** From the sign-in page, to which a signed-out window has been sent on its way to `path`. */
export async function signInByForm(page, username, path) {
  await page.locator('[name=username]').fill(username);
  await page.locator('[name=password]').fill(PASSWORD);
  await page.keyboard.press('Enter');
  await page.waitForURL((url) => !url.pathname.endsWith('/login'));
  if (!page.url().endsWith(path)) await page.goto(path);
}

/** In the page: stores a sign-in as the console's `Credentials` do. */
function store([app, tokens]) {
  const stored = {
    [`authentication.current.${app}`]: 'given',
    'authentication.given': { ...tokens, expiresAtMs: Date.now() + tokens.expire * 1000 },
    'authentication.given.active': Date.now(),
  };
  for (const [key, value] of Object.entries(stored)) localStorage.setItem(key, JSON.stringify(value));
}

/** Signs in through the API, for a page that is about to load `path`. Dispose of the result once it has. */
export async function giveSignIn(page, caller, username, path) {
  const tokens = await caller.post('tenant/v3/users/login', { username, password: PASSWORD });
  return page.addInitScript(store, [appAt(path.split('?')[0]), tokens]);
}
