import fs from 'node:fs';
import { launchChromium } from '../../scripts/chromium.js';
import { withDatabase } from './support/database.js';
import { withSubject } from './support/subject.js';

const ASSETS = new URL('../../dist/console/assets/', import.meta.url);
const APPS = [
  { app: 'business', path: '/', username: 'client.admin' },
  { app: 'individual', path: '/individual', username: 'individual' },
];

const gzippedKilobytes = (names) =>
  names.reduce((sum, name) => sum + fs.statSync(new URL(`${name}.gz`, ASSETS)).size, 0) / 1000;

/** Every script asked for until the dashboard's heading shows. The grid and chart never arrive, so it cannot need them. */
async function scriptsUntilDashboard(browser, url, username) {
  const page = await browser.newPage({ viewport: { width: 1440, height: 900 } });
  const names = new Set();
  await page.route('**/assets/*.js', (route) => {
    const name = route.request().url().split('/').at(-1);
    if (/^(LiveGrid|CandleChart|draw-chart)-/.test(name)) return;
    names.add(name);
    return route.continue();
  });
  await page.goto(url, { waitUntil: 'commit' });
  await page.locator('[name=username]').fill(username);
  await page.locator('[name=password]').fill('Demo-pass-1');
  await page.keyboard.press('Enter');
  await page.locator('[name=password]').waitFor({ state: 'detached' });
  await page.getByRole('main').getByRole('heading', { level: 1 }).waitFor();
  const loaded = [...names];
  await page.close();
  return loaded;
}

async function firstLoads(ask) {
  const [url, browser] = [await ask('url'), await launchChromium()];
  const whole = gzippedKilobytes(fs.readdirSync(ASSETS).filter((name) => name.endsWith('.js')));
  const figures = [];
  try {
    for (const { app, path, username } of APPS)
      figures.push({
        name: `Gzipped script before the ${app} dashboard shows`,
        unit: 'kB',
        value: gzippedKilobytes(await scriptsUntilDashboard(browser, url + path, username)),
        baseline: { name: "all of the console's script", value: whole },
        target: { atMost: 400 },
      });
  } finally {
    await browser.close();
  }
  return figures;
}

export const measure = () => withDatabase((url) => withSubject('gateway-subject.js', [url], firstLoads));
