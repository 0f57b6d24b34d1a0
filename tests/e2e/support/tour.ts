import { expect } from 'vitest';
import { violationsIn } from './browser';
import { faultsOnPhone } from './phone';

const LOAD_WITHIN_MS = 60_000;

/** In the page: navigates as its own links do, and marks the headings that are on their way out. */
function navigate(address) {
  for (const heading of document.querySelectorAll('h1')) heading.dataset.left = 'true';
  history.pushState(null, '', address);
  dispatchEvent(new PopStateEvent('popstate'));
}

/** In the page: what the new screen shows, once it has stopped loading. */
function loadedScreen() {
  const heading = document.querySelector('h1:not([data-left])');
  if (!heading?.checkVisibility() || document.querySelector('.MuiSkeleton-root, [data-reading]')) return null;
  const alerts = [...document.querySelectorAll('.MuiAlert-colorError')];
  return {
    title: heading.textContent,
    errors: alerts.map((alert) => alert.textContent),
    unfilled:
      document.querySelector('main').innerText.match(/\{\{\w*|\[object \w+|\b(undefined|NaN)\b/g) ?? [],
    overflowPx: document.documentElement.scrollWidth - innerWidth,
  };
}

/** Walks a signed-in page from screen to screen, without reloading it, and says what is wrong with each. */
export function tourOf(page) {
  const [pending, faults] = [new Set(), []];
  page.on('request', (request) => request.url().includes('socket.io') || pending.add(request));
  page.on('requestfinished', (request) => pending.delete(request));
  page.on('requestfailed', (request) => {
    if (pending.delete(request)) faults.push(`${request.url()} failed: ${request.failure().errorText}`);
  });
  page.on(
    'response',
    (reply) => reply.status() >= 400 && faults.push(`${reply.status()} from ${reply.url()}`),
  );
  page.on('console', (message) => message.type() === 'warning' && faults.push(message.text()));

  async function settled() {
    const options = { interval: 20, timeout: LOAD_WITHIN_MS, message: page.url() };
    let screen;
    await expect
      .poll(async () => {
        screen = await page.evaluate(loadedScreen);
        return screen !== null && pending.size === 0;
      }, options)
      .toBe(true);
    return screen;
  }

  return {
    async open(address) {
      await page.evaluate(navigate, address);
      const { title, errors, unfilled, overflowPx } = await settled();
      if (overflowPx > 0) faults.push(`${overflowPx} px too wide`);
      return { title, errors, faults: [...faults.splice(0), ...unfilled] };
    },
    async faultsOnPhone() {
      const found = await faultsOnPhone(page);
      await settled();
      return found;
    },
    /** A grid's rows are alike, so its first few stand for the rest. */
    violations: (selector) =>
      violationsIn(page, { include: selector, exclude: '.ag-row:not([row-index="0"], [row-index="1"])' }),
    end: () => page.close(),
  };
}
