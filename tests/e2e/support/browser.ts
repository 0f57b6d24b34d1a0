import fs from 'node:fs';
import axe from 'axe-core';
import { afterAll, afterEach, beforeAll, describe, expect } from 'vitest';
import { findChromium, launchChromium } from '../../../scripts/chromium.js';
import { Caller } from '../../support/caller';
import { giveSignIn, signInByForm } from './signing-in';

const hasChromium = Boolean(findChromium());
if (!hasChromium) console.warn('No Chromium was found, so the browser tests are skipped.');

export const describeInBrowser = describe.skipIf(!hasChromium);

const WAIT_MS = 30_000;

/** Only a window that tours many screens lives long enough to repay them. */
const WITHOUT_OPTIMISERS = '--js-flags=--max-optimized-bytecode-size=0 --no-maglev';

/** Text that is on screen, or will be. */
export const see = (scope, text) => scope.getByText(text).first().waitFor();
export const gone = (locator) => locator.waitFor({ state: 'detached' });
export const press = (scope, name) => scope.getByRole('button', { name, exact: true }).click();
export const type = (scope, name, value) => scope.getByRole('textbox', { name, exact: true }).fill(value);

/** Picks from a select or a searchable list. */
export async function choose(page, name, option) {
  const input = page.getByRole('combobox', { name });
  if ((await input.getAttribute('aria-expanded')) !== 'true') await input.click();
  await page.getByRole('option', { name: option }).first().click();
}

/** A grid row, with the pinned part that holds its buttons. */
export const rowOf = (page, text) => page.getByRole('row').filter({ hasText: text });

/** Presses an action's button, gives the reason if it asks for one, and confirms its dialog. */
export async function confirm(page, label, { within = page, reason = undefined } = {}) {
  await press(within, label);
  const dialog = page.getByRole('dialog');
  if (reason) await dialog.getByRole('textbox').fill(reason);
  await press(dialog, label);
  await gone(dialog);
}

/** Follows a link in the side menu, which does not reload the page. */
export async function goTo(page, name) {
  const menu = page.getByRole('navigation');
  const link = menu.getByRole('link', { name, includeHidden: true }).first();
  await link.waitFor({ state: 'attached' });
  if (!(await link.isVisible())) await link.locator('xpath=ancestor::ul/preceding-sibling::*').click();
  await link.click();
}

/** What breaks WCAG 2.2 AA in the part of the page that an axe context names. */
export async function violationsIn(page, context) {
  if (!(await page.evaluate(() => 'axe' in window))) await page.evaluate(axe.source);
  const options = {
    runOnly: ['wcag2a', 'wcag2aa', 'wcag21aa', 'wcag22aa'],
    resultTypes: ['violations'],
    selectors: false,
  };
  const violations = await page.evaluate(
    async (given) => (await window.axe.run(...given)).violations,
    [context, options],
  );
  return violations.map(
    ({ id, nodes }) => `${id}: ${nodes[0].html.slice(0, 200)} ${nodes[0].failureSummary}`,
  );
}

export async function expectAccessible(page) {
  await page.locator('h1:visible').waitFor();
  await expect.poll(() => page.locator('.MuiSkeleton-root').count()).toBe(0);
  expect(await violationsIn(page, 'html'), page.url()).toEqual([]);
}

/**
 * Chromium for the enclosing `describe`, on a desk from `useDesk`. The desk's reactions run and its prices repeat by
 * themselves, as a live gateway's would. A test fails if a page logs an error, and its windows close when it ends.
 * Windows are given their sign-in, unless it `signsInByForm`, which loads the console twice.
 */
export function useBrowser(desk, { heartbeatMs = 500, isTour = false, signsInByForm = isTour } = {}) {
  let browser;
  let heartbeat;
  let beating = Promise.resolve();
  const contexts = [];
  const errors = [];

  beforeAll(async () => {
    browser = await launchChromium(isTour ? [] : [WITHOUT_OPTIMISERS]);
    // They take turns, or a test's own would end while the heartbeat's was still in the middle of a job.
    const settle = desk.settle.bind(desk);
    desk.settle = () => (beating = beating.then(settle));
    const restart = desk.restart?.bind(desk);
    desk.restart &&= (options) => (beating = beating.then(() => restart(options)));
    heartbeat = setInterval(() => {
      desk.retick();
      desk.settle();
    }, heartbeatMs);
  });
  afterEach(async ({ task }) => {
    const logged = errors.splice(0);
    const pages = task.result?.state === 'fail' ? contexts.flatMap((context) => context.pages()) : [];
    for (const [index, page] of pages.entries())
      await shot(page, `failed-${task.name.slice(0, 30)}-${index}`);
    await Promise.all(contexts.splice(0).map((context) => context.close()));
    expect(logged).toEqual([]);
  });
  afterAll(async () => {
    clearInterval(heartbeat);
    await beating;
    await browser?.close();
  });

  return {
    /**
     * A window of its own, not signed in. If it `canBeCut`, `page.network.cut()` and `.restore()` take its socket
     * away and give it back. `expectedErrors` matches what the page may log, such as a refusal's status.
     * `before` is given the page before it loads anything.
     */
    async visit(
      path,
      {
        width = 1440,
        height = 900,
        locale = 'en-AU',
        expectedErrors = undefined,
        canBeCut = false,
        before = undefined,
      } = {},
    ) {
      const context = await browser.newContext({
        baseURL: desk.url,
        viewport: { width, height },
        locale,
        reducedMotion: 'reduce',
      });
      contexts.push(context);
      context.setDefaultTimeout(WAIT_MS);
      const page = await context.newPage();
      const note = (text) => expectedErrors?.test(text) || errors.push(`${page.url()}: ${text}`);
      page.on('console', (message) => message.type() === 'error' && note(message.text()));
      page.on('pageerror', (error) => note(error.stack));
      const network = canBeCut ? await interruptible(page) : undefined;

      await before?.(page);
      await page.goto(path);
      return Object.assign(page, { network });
    },

    /** The same, signed in and showing `path`. */
    async open(username, path, options?) {
      // It is the form that carries the browser's language into the user's profile.
      const usesForm = signsInByForm || Boolean(options?.locale);
      let given;
      async function before(page) {
        if (!usesForm) given = await giveSignIn(page, new Caller(desk.url), username, path);
        await options?.before?.(page);
      }
      const page = await this.visit(path, { ...options, before });
      await (usesForm ? signInByForm(page, username, path) : given.dispose());
      await page.getByRole('heading', { level: 1 }).waitFor();
      return page;
    },
  };
}

async function interruptible(page) {
  const sockets = [];
  let isCut = false;
  await page.route('**/socket.io/**', (route) => (isCut ? route.abort() : route.continue()));
  await page.routeWebSocket(/socket\.io/, (socket) =>
    isCut ? socket.close() : sockets.push(socket, socket.connectToServer()),
  );
  return {
    async cut() {
      isCut = true;
      for (const socket of sockets.splice(0)) await socket.close();
    },
    restore: () => void (isCut = false),
  };
}

/** Saves a picture of the page, when `SCREENSHOTS` names a folder for it. */
export async function shot(page, name) {
  if (process.env.SCREENSHOTS)
    await page.screenshot({ path: `${process.env.SCREENSHOTS}/${name}.png`, fullPage: true });
}

/** The content of the file that the action saves. */
export async function downloaded(page, action) {
  const [download] = await Promise.all([page.waitForEvent('download'), action()]);
  return fs.readFileSync(await download.path());
}
