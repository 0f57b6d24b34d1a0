import { randomUUID } from 'node:crypto';
import { openApi, StandIn } from './stand-in';

const FEEDS = '/bankfeeds.xro/1.0';
const centsOf = ({ amount, creditDebitIndicator }) =>
  Math.round(amount * 1000) * (creditDebitIndicator === 'DEBIT' ? -1 : 1);

/**
 * Xero, as its published descriptions have it, but stricter: it keeps no idempotency keys and spots no duplicates, so
 * that whatever is sent twice shows twice.
 */
export class XeroStandIn extends StandIn {
  /** The organisation that the next user to authorise chooses. */
  organisation = this.newOrganisation();
  grants = [];
  feeds = [];
  statements = [];
  /** The error type with which to reject the next feed at once, or the next statement after accepting it. */
  rejectFeed;
  rejectStatement;
  accessTokens = new Map();
  refreshTokens = new Map();
  bankAccount = { AccountID: randomUUID(), Name: 'Everyday AUD', CurrencyCode: 'AUD', Status: 'ACTIVE' };
  described = {
    [`${FEEDS}/`]: openApi('xero/xero_bankfeeds.yaml'),
    '/Connections': openApi('xero/xero-identity.yaml'),
  };
  private codes = new Map();

  constructor(private desk) {
    super();
  }

  newOrganisation() {
    return (this.organisation = {
      tenantId: randomUUID(),
      tenantName: 'Wattle Imports',
      tenantType: 'ORGANISATION',
    });
  }

  settings() {
    const { url } = this;
    return {
      clientId: 'provider',
      clientSecret: 'xero-secret-4Tn',
      authoriseUrl: `${url}/authorize`,
      tokenUrl: `${url}/token`,
      apiUrl: url,
    };
  }

  /** What the user's browser does. Gives the code and state that it comes back with. */
  async consent(redirectUrl) {
    const { headers } = await fetch(redirectUrl, { redirect: 'manual' });
    return Object.fromEntries(new URL(headers.get('location')).searchParams);
  }

  /** The statements that are in the present organisation's books, or on their way. */
  accepted() {
    return this.statements.filter(
      ({ tenantId, errors }) => tenantId === this.organisation.tenantId && !errors,
    );
  }

  refusalOf({ path, headers }) {
    if (path === '/authorize' || path === '/token') return undefined;
    if (!(this.accessTokens.get(headers.authorization)?.untilMs > this.desk.clock.now()))
      return [401, { Title: 'Unauthorized' }];
    const tenantId = headers['xero-tenant-id'];
    if (tenantId && !this.grants.some((grant) => grant.tenantId === tenantId))
      return [403, { Title: 'Forbidden' }];
  }

  private page(all, { query: { page, pageSize }, headers }) {
    return {
      items: all
        .filter(({ tenantId }) => tenantId === headers['xero-tenant-id'])
        .slice((page - 1) * pageSize, page * pageSize),
    };
  }

  routes = {
    'GET /authorize': ({ query: { redirect_uri, state } }) => {
      const [code, event] = [randomUUID(), randomUUID()];
      this.grants = this.grants.filter(({ tenantId }) => tenantId !== this.organisation.tenantId);
      this.grants.push({
        id: randomUUID(),
        authEventId: event,
        updatedDateUtc: '2026-06-16T01:00:00',
        ...this.organisation,
      });
      this.codes.set(`${code} ${redirect_uri}`, event);
      return [302, '', { Location: `${redirect_uri}?${new URLSearchParams({ code, state })}` }];
    },
    'POST /token': ({ body, headers }) => {
      if (headers.authorization !== `Basic ${btoa(`provider:${this.settings().clientSecret}`)}`)
        return [400, { error: 'invalid_client' }];
      const [nowMs, code, held] = [
        this.desk.clock.now().getTime(),
        `${body.code} ${body.redirect_uri}`,
        this.refreshTokens.get(body.refresh_token),
      ];
      // A used refresh token works for 30 more minutes.
      const event =
        held && nowMs < (held.usedAtMs ??= nowMs) + 30 * 60_000 ? held.event : this.codes.get(code);
      this.codes.delete(code);
      if (!event) return [400, { error: 'invalid_grant' }];
      const claims = Buffer.from(
        JSON.stringify({ authentication_event_id: event, jti: randomUUID() }),
      ).toString('base64url');
      const [access_token, refresh_token] = [`e30.${claims}.c2ln`, randomUUID()];
      this.accessTokens.set(`Bearer ${access_token}`, { untilMs: nowMs + 30 * 60_000 });
      this.refreshTokens.set(refresh_token, { event });
      return [200, { access_token, refresh_token, expires_in: 1800, token_type: 'Bearer' }];
    },
    'GET /Connections': () => [200, this.grants],
    'DELETE /Connections/{id}': ({ id }) => {
      this.grants = this.grants.filter((grant) => grant.id !== id);
      return [204];
    },
    'GET /api.xro/2.0/Accounts': () => [200, { Accounts: [this.bankAccount] }],
    [`GET ${FEEDS}/FeedConnections`]: (request) => [202, this.page(this.feeds, request)],
    [`POST ${FEEDS}/FeedConnections`]: ({ body, headers }) => {
      const [[feed], type] = [body.items, this.rejectFeed];
      this.rejectFeed = undefined;
      if (type)
        return [202, { items: [{ accountToken: feed.accountToken, status: 'REJECTED', error: { type } }] }];
      this.feeds.push({
        id: randomUUID(),
        accountId: randomUUID(),
        tenantId: headers['xero-tenant-id'],
        ...feed,
      });
      return [
        202,
        { items: [{ id: this.feeds.at(-1).id, accountToken: feed.accountToken, status: 'PENDING' }] },
      ];
    },
    [`POST ${FEEDS}/FeedConnections/DeleteRequests`]: ({
      body: {
        items: [{ id }],
      },
    }) => {
      this.feeds = this.feeds.filter((feed) => feed.id !== id);
      return [202, { items: [{ id, status: 'PENDING' }] }];
    },
    [`GET ${FEEDS}/Statements`]: (request) => [200, this.page(this.statements, request)],
    [`GET ${FEEDS}/Statements/{id}`]: ({ id }) => {
      const statement = this.statements.find((each) => each.id === id);
      statement.status = statement.errors ? 'REJECTED' : 'DELIVERED';
      return [200, statement];
    },
    [`POST ${FEEDS}/Statements`]: ({ body, raw, headers }) => {
      const [[statement], type] = [body.items, this.rejectStatement];
      const { feedConnectionId, statementLines: lines, startBalance, endBalance } = statement;
      this.rejectStatement = undefined;
      if (Buffer.byteLength(raw) > 3e6) return [413, { type: 'invalid-request' }];
      if (!this.feeds.some(({ id }) => id === feedConnectionId))
        return [403, { type: 'invalid-feed-connection' }];
      if (lines.reduce((sum, line) => sum + centsOf(line), centsOf(startBalance)) !== centsOf(endBalance))
        return [422, { type: 'invalid-end-balance' }];
      const stored = {
        id: randomUUID(),
        status: 'PENDING',
        tenantId: headers['xero-tenant-id'],
        statementLineCount: String(lines.length),
      };
      this.statements.push({ ...stored, ...statement, errors: type && [{ type }] });
      return [202, { items: [{ id: stored.id, feedConnectionId, status: 'PENDING' }] }];
    },
  };
}
