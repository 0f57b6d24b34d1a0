import { randomUUID } from 'node:crypto';
import { beforeAll, describe, expect, it } from 'vitest';
import { allows } from '#shared/access/permissions';
import { DAY_MS } from '#shared/calendar/date';
import { clientScreensOf } from '#console/apps/screens/client/index';
import { staffScreens } from '#console/apps/screens/staff/index';
import { APP_PATHS } from '#console/platform/app-name';
import { ADMINISTRATOR, STAFF, TENANTS } from '#gateway/demo/cast';
import { History, playHistories } from '#gateway/demo/history';
import { sandboxPartners } from '#gateway/demo/sandbox';
import { Stage } from '#gateway/demo/stage';
import { useDesk } from '../../support/desk';
import { describeInBrowser, useBrowser } from '../support/browser';
import { addressOf } from '../support/records';
import { tourOf } from '../support/tour';

const APPS = {
  staff: { screens: staffScreens, usernames: [...STAFF, ADMINISTRATOR].map(({ username }) => username) },
  business: { screens: clientScreensOf('business'), usernames: ['client.member', 'client.admin'] },
  individual: { screens: clientScreensOf('individual'), usernames: ['individual'] },
};

/** These say so when they are opened without the code that their link carries. */
const OPENED_FROM_A_LINK = ['/auth-xero-connections'];
const NO_PERMISSION = /^(No permission|没有权限)$/;
const NOT_FOUND = /^(Not found|未找到)$/;
const LONG_TOUR = { timeout: 900_000 };

describeInBrowser('every route, on the demo’s data', () => {
  const desk = useDesk({ adapters: sandboxPartners({ now: () => desk.clock.now() }) });
  const today = desk.clock.now();
  desk.clock.set(new Date(today.getTime() - 30 * DAY_MS));
  desk.rates.clear();

  beforeAll(async () => {
    desk.sandbox.rates.ticks$.subscribe(({ pair, bid, ask }) => desk.rates.set(pair, [bid, ask]));
    const stage = new Stage(desk.gateway.platform, desk.sandbox, TENANTS[0], 1);
    await playHistories([new History(desk.gateway, desk.clock, stage, 1)], today);
    await desk.query("update users set language = 'zh-CN' where username = 'individual'");
    // This saves playing the history of the tenant in New Zealand for one screen.
    await desk.query(`update reportable_transfers set regime = 'ptr'
      where seq = (select min(seq) from reportable_transfers where status = 'due')`);
  }, 300_000);
  const browser = useBrowser(desk, { heartbeatMs: 2000 });

  const userNamed = async (username) => ({ ...(await desk.user(username)), username });

  describe.each(Object.keys(APPS))('of the %s app', (app) => {
    const [{ screens, usernames }, base] = [APPS[app], APP_PATHS[app]];
    const startTour = async ({ username }) => tourOf(await browser.open(username, `${base}/nowhere`));

    async function faultsFor(user, route, isAudited) {
      const source = { query: (text) => desk.query(text), tenantId: 'harbour', companyId: user.companyId };
      const [tour, faults] = [await startTour(user), []];
      faults.push(...(await tour.violations('html')));
      for (const screen of route) {
        const seen = await tour.open(base + (await addressOf(screen.path, source)));
        const found = [...seen.faults, ...(OPENED_FROM_A_LINK.includes(screen.path) ? [] : seen.errors)];
        if (NO_PERMISSION.test(seen.title) || NOT_FOUND.test(seen.title)) found.push(seen.title);
        if (isAudited(screen)) {
          found.push(...(await tour.violations('main')));
          if (app !== 'staff') found.push(...(await tour.faultsOnPhone()));
        }
        faults.push(...found.map((fault) => `${screen.path} as ${user.username}: ${fault}`));
      }
      await tour.end();
      return faults;
    }

    // Who holds most sees every button, but would not notice a screen that needs more than its route asks for.
    it('opens cleanly and accessibly, even for the permitted user who holds least', LONG_TOUR, async () => {
      const users = await Promise.all(usernames.map(userNamed));
      users.sort((one, other) => one.permissions.length - other.permissions.length);
      const permitted = ({ access }) => users.filter(({ permissions }) => allows(access, permissions));
      expect(screens.filter((screen) => permitted(screen).length === 0)).toEqual([]);

      const isRepeat = (screen) => screens.find((each) => each.component === screen.component) !== screen;
      const auditorOf = (screen) =>
        screen.menu ? permitted(screen).at(-1) : !isRepeat(screen) && permitted(screen)[0];
      const faults = [];
      for (const user of users) {
        const route = screens.filter((screen) => [permitted(screen)[0], auditorOf(screen)].includes(user));
        if (route.length > 0)
          faults.push(...(await faultsFor(user, route, (screen) => auditorOf(screen) === user)));
      }
      expect(faults).toEqual([]);
    });

    it('refuses a user whose role has lost the permission', LONG_TOUR, async () => {
      const user = await userNamed(usernames[0]);
      await desk.query(`update roles set permissions = '{}' where id = '${user.roleId}'`);
      const tour = await startTour(user);
      const guarded = screens.filter(({ access }) => Array.isArray(access));
      expect(guarded.length).toBeGreaterThan(10);
      for (const { path } of guarded) {
        const { title, faults } = await tour.open(base + path.replace(/:\w+\??/g, randomUUID()));
        expect([title, ...faults], path).toEqual([expect.stringMatching(NO_PERMISSION)]);
        // One refusal cannot be told from the next without something between them.
        await tour.open(`${base}/nowhere`);
      }
    });
  });
});
