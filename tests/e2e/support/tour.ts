import { violationsIn } from './browser';
import { clippingOn } from './clipping';
import { faultsOnPhone } from './phone';

const LOAD_WITHIN_MS = 60_000;

/** In the page: navigates as its own links do, if given an address, and says what shows once nothing is loading. */
async function loadedScreen([address, withinMs]) {
  const all = (selector) => [...document.querySelectorAll(selector)];
  const left = address ? all('h1') : [];
  const heading = () => all('h1').find((each) => !left.includes(each) && each.checkVisibility());
  const hasUndrawnRows = (grid) =>
    grid.querySelector('[aria-haspopup=menu]') && !grid.querySelector('.ag-cell');
  const isLoaded = () =>
    !document.querySelector('.MuiSkeleton-root, [data-reading]') &&
    !all('[role=region][aria-busy]').some(hasUndrawnRows) &&
    heading();

  if (address) {
    history.pushState(null, '', address);
    dispatchEvent(new PopStateEvent('popstate'));
  }
  for (let waitedMs = 0; !isLoaded(); waitedMs += 10) {
    if (waitedMs > withinMs) throw new Error(`${location.pathname} never finished loading`);
    await new Promise((resolve) => setTimeout(resolve, 10));
  }
  return {
    title: heading().textContent,
    errors: all('.MuiAlert-colorError').map((alert) => alert.textContent),
    unfilled:
      document.querySelector('main').innerText.match(/\{\{\w*|\[object \w+|\b(undefined|NaN)\b/g) ?? [],
    overflowPx: document.documentElement.scrollWidth - innerWidth,
  };
}

/** In the page: takes the menu out, and returns the way to put it back. */
function withoutMenu() {
  const menu = document.querySelector('nav');
  const place = document.createComment('menu');
  menu?.replaceWith(place);
  return () => menu && place.replaceWith(menu);
}

/** Walks a signed-in page from screen to screen, without reloading it, and says what is wrong with each. */
export function tourOf(page) {
  const [pending, faults] = [new Set(), []];
  let onAnswered;
  function answered(request) {
    pending.delete(request);
    if (pending.size === 0) onAnswered?.();
  }
  page.on('request', (request) => request.url().includes('socket.io') || pending.add(request));
  page.on('requestfinished', answered);
  page.on('requestfailed', (request) => {
    if (pending.has(request)) faults.push(`${request.url()} failed: ${request.failure().errorText}`);
    answered(request);
  });
  page.on(
    'response',
    (reply) => reply.status() >= 400 && faults.push(`${reply.status()} from ${reply.url()}`),
  );
  page.on('console', (message) => message.type() === 'warning' && faults.push(message.text()));

  /** A part that is loaded on demand, such as a chart, shows nothing until its code has come. */
  async function settled(address?) {
    const screen = await page.evaluate(loadedScreen, [address, LOAD_WITHIN_MS]);
    if (pending.size === 0) return screen;
    await new Promise((resolve) => (onAnswered = resolve));
    return settled();
  }

  // A grid's rows are alike, so its first few stand for the rest.
  const violations = (selector) =>
    violationsIn(page, { include: selector, exclude: '.ag-row:not([row-index="0"], [row-index="1"])' });

  return {
    async open(address) {
      const { title, errors, unfilled, overflowPx } = await settled(address);
      if (overflowPx > 0) faults.push(`${overflowPx} px too wide`);
      return { title, errors, faults: [...faults.splice(0), ...unfilled] };
    },
    async faultsOnPhone() {
      const found = await faultsOnPhone(page);
      await settled();
      return found;
    },
    violationsInShell: () => violations('html'),
    /** Axe walks the whole page whatever it is asked about, and a long menu is half of it. */
    async violationsInScreen() {
      const restore = await page.evaluateHandle(withoutMenu);
      const found = await violations('main');
      await restore.evaluate((putBack) => putBack());
      return found;
    },
    clipping: () => clippingOn(page),
    end: () => page.close(),
  };
}
