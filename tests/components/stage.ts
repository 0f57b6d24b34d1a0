// Draws one component on the real store, epics and REST client. Only `fetch` and the socket are stand-ins.
import { act, cleanup, render, screen } from '@testing-library/react';
import { userEvent } from '@testing-library/user-event';
import { createElement as h } from 'react';
import { Provider } from 'react-redux';
import { MemoryRouter } from 'react-router-dom';
import { BehaviorSubject, defer, map, NEVER, scan } from 'rxjs';
import { afterEach, expect, vi } from 'vitest';
import { ApiError } from '#console/platform/api';
import { ServicesContext } from '#console/platform/hooks/context';
import { sessionLoaded, signedOut } from '#console/platform/state/session';
import { browserServices, createStore } from '#console/platform/store';
import { ReadNotices, Reads } from '#console/ui/Reads';

const TENANT = {
  id: 'harbour',
  name: 'Harbour FX',
  countryCode: 'AU',
  baseCurrencyCode: 'AUD',
  timeZone: 'Australia/Sydney',
};

/** An id that the contracts accept. */
export const idOf = (number) => `00000000-0000-4000-8000-${String(number).padStart(12, '0')}`;

/** For a handler or a feed to throw. */
export const problem = (status, detail, code = 'standIn') =>
  new ApiError({ status, code, title: code, detail, errors: {} });

/** An answer that comes when the test gives it. */
export function later() {
  let resolve;
  const promise = new Promise((given) => (resolve = given));
  return { promise, give: (value) => act(async () => resolve(value)) };
}

export class Stage {
  user = userEvent.setup({ delay: null, pointerEventsCheck: 0 });
  connected$ = new BehaviorSubject(true);
  private calls = [];
  private handlers = new Map();
  private feeds = new Map();

  /** `reply` is a value, or a function of the request's `query` and `body`. */
  answer(endpoint, reply) {
    this.handlers.set(endpoint, typeof reply === 'function' ? reply : () => reply);
  }

  /** `rows` is a list, or a function of the filter that gives a stream of lists. A feed that is not given is empty. */
  publish(feed, rows) {
    this.feeds.set(feed.name, typeof rows === 'function' ? rows : () => new BehaviorSubject(rows));
  }

  sentTo(endpoint) {
    return this.calls.filter((call) => call.endpoint === endpoint);
  }

  private async respond(address, { method, body: sent, headers }) {
    const url = new URL(address, 'http://console.test');
    const endpoint = [...this.handlers.keys()].find(
      (each) =>
        each.method === method &&
        new RegExp(`^/api/${each.path.replace(/\{\w+\}/g, '[^/]+')}$`).test(url.pathname),
    );
    if (!endpoint) {
      unanswered.push(`${method} ${url.pathname}`);
      return new Response(null, { status: 501 });
    }
    const body = sent instanceof FormData ? Object.fromEntries(sent) : sent && JSON.parse(await sent.text());
    const call = {
      endpoint,
      query: Object.fromEntries(url.searchParams),
      body,
      key: headers.get('Idempotency-Key'),
    };
    this.calls.push(call);
    try {
      return Response.json({ data: await this.handlers.get(endpoint)(call) });
    } catch (error) {
      if (!(error instanceof ApiError)) throw error;
      return Response.json(error.problem, { status: error.problem.status });
    }
  }

  /** The user holds what the contracts in `may` ask for. */
  show(Component, { app = 'business', may = [], at = '/' } = {}) {
    vi.stubGlobal('fetch', (address, init) => this.respond(address, init));
    const services = browserServices(app);
    services.credentials.begin({ idToken: 'id', refreshToken: 'refresh', expire: 3600 });
    services.transport = {
      connected$: this.connected$,
      dismissed$: NEVER,
      connect() {},
      disconnect() {},
      renew() {},
      rates: () => NEVER,
      frames: ({ feed, filter }) =>
        defer(() => this.feeds.get(feed)?.(filter) ?? new BehaviorSubject([])).pipe(
          scan(({ to }, upserts) => ({ upserts, to: to + 1 }), { to: 0 }),
          map((frame) => ({ kind: 'snapshot', removals: [], ...frame })),
        ),
    };
    const store = createStore(services);
    const profile = {
      id: idOf(++signIns),
      language: 'en-AU',
      timeZone: TENANT.timeZone,
      role: { category: app === 'staff' ? 'internal' : 'company', isCustomer: app !== 'staff' },
      company: null,
      permissions: may.flatMap(({ access }) => access),
    };
    store.dispatch(sessionLoaded({ tenant: TENANT, profile }));
    stores.push(store);
    const page = h(MemoryRouter, { initialEntries: [at] }, h(Reads, null, h(ReadNotices), h(Component)));
    render(h(Provider, { store }, h(ServicesContext, { value: services }, page)));
  }

  async press(name) {
    await this.user.click(await button(name));
  }

  async fill(label, text) {
    await this.user.tripleClick(await screen.findByLabelText(label, { selector: 'input' }));
    await this.user.paste(text);
  }

  async choose(label, option) {
    await this.user.click(await screen.findByRole('combobox', { name: label }));
    await this.user.click(await screen.findByRole('option', { name: option }));
  }
}

export const button = (name) => screen.findByText(name, { selector: 'button' });

/** What stands beside a label in a list of facts. */
export const fact = (label) =>
  screen.queryByText(label, { selector: 'dt' })?.nextSibling.textContent.replaceAll('\u00a0', ' ');

let signIns = 0;
const [stores, unanswered] = [[], []];

export function clearStageAfterEach() {
  afterEach(() => {
    cleanup();
    for (const store of stores.splice(0)) store.dispatch(signedOut('asked'));
    localStorage.clear();
    vi.unstubAllGlobals();
    expect(unanswered.splice(0)).toEqual([]);
  });
}
