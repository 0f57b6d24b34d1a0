import { createHmac, randomUUID } from 'node:crypto';
import { openApi, StandIn } from './stand-in';

const isAscii = (name) => /^[ -~]{1,140}$/.test(name);
const isLive = ({ status }) => status === 'active' || status === 'pending_activation';

/** Zai, as its published descriptions have it. Nothing becomes active until the test calls `activate`. */
export class ZaiStandIn extends StandIn {
  users = new Map();
  accounts = [];
  payIds = [];
  transactions = [];
  tokens = new Set();
  webhookSecret = 'whk-0123456789abcdef0123456789ab';
  described = { '/accounts/': openApi('zai/zai-virtual-accounts-payid.json') };

  constructor(private desk) {
    super();
  }

  settings() {
    const { url, webhookSecret } = this;
    const credentials = { clientId: 'provider', clientSecret: 'zai-secret-9Kd', scope: 'im-au-01/provider' };
    return {
      tokenUrl: `${url}/tokens`,
      platformUrl: `${url}/platform`,
      accountsUrl: `${url}/accounts`,
      webhookSecret,
      ...credentials,
    };
  }

  accountsOf({ id }) {
    return this.accounts.filter((account) => account.wallet_account_id === this.users.get(id)?.wallet);
  }

  activate() {
    for (const each of [...this.accounts, ...this.payIds])
      if (each.status === 'pending_activation') each.status = 'active';
  }

  payIn(account, cents, changes = {}) {
    const payin_details = {
      debtor_name: 'A Payer',
      debtor_bsb: '062000',
      debtor_account: '06200012345678',
      remittance_information: 'Invoice 7',
    };
    const kind = {
      type: 'deposit',
      type_method: 'npp_payin',
      debit_credit: 'credit',
      account_type: 'wallet_account',
      state: 'successful',
    };
    const created_at = this.desk.clock.now().toISOString();
    this.transactions.push({
      id: randomUUID(),
      account_id: account.wallet_account_id,
      amount: cents,
      currency: 'AUD',
      created_at,
      payin_details,
      ...kind,
      ...changes,
    });
    return this.transactions.at(-1);
  }

  notify(content, { secret = this.webhookSecret, ageSeconds = 0, sent = undefined } = {}) {
    const [body, time] = [
      JSON.stringify(content, null, 1),
      Math.floor(this.desk.clock.now() / 1000) - ageSeconds,
    ];
    const signature = createHmac('sha256', secret).update(`${time}.${body}`).digest('base64url');
    return this.desk
      .anonymous()
      .send('POST', 'zai/notifications', sent ?? body, { 'Webhooks-signature': `t=${time},v=${signature}` });
  }

  refusalOf({ path, headers }) {
    if (path !== '/tokens' && !this.tokens.has(headers.authorization))
      return [401, { errors: 'Invalid or missing authorisation token' }];
  }

  private payIdsOf = (id) =>
    this.payIds.filter((each) => each.links.virtual_accounts.endsWith(id) && isLive(each));
  private find = (list, id) => list.find((each) => each.id === id);

  routes = {
    'POST /tokens': ({ body }) => {
      if (body.client_secret !== this.settings().clientSecret || body.grant_type !== 'client_credentials')
        return [401, { error: 'invalid credentials' }];
      const access_token = randomUUID();
      this.tokens.add(`Bearer ${access_token}`);
      return [200, { access_token, expires_in: 3600, token_type: 'Bearer' }];
    },
    'GET /platform/users/{id}': ({ id }) =>
      this.users.has(id) ? [200, { users: { id } }] : [422, { errors: { id: ['invalid'] } }],
    'POST /platform/users': ({ body }) => {
      if (this.users.has(body.id)) return [422, { errors: { id: ['already exists'] } }];
      this.users.set(body.id, { ...body, wallet: randomUUID() });
      return [201, { users: body }];
    },
    'GET /platform/users/{id}/wallet_accounts': ({ id }) => [
      200,
      { wallet_accounts: { id: this.users.get(id).wallet } },
    ],
    'GET /platform/transactions/{id}': ({ id }) =>
      this.find(this.transactions, id)
        ? [200, { transactions: this.find(this.transactions, id) }]
        : [404, {}],
    'GET /platform/transactions': ({ query: { created_after, created_before, offset, limit } }) => {
      const found = this.transactions.filter(
        ({ created_at }) => created_at >= created_after && created_at <= created_before,
      );
      return found.length === 0 ? [204] : [200, { transactions: found.slice(+offset, +offset + +limit) }];
    },
    'GET /accounts/wallet_accounts/{id}/virtual_accounts': ({ id }) => [
      200,
      { virtual_accounts: this.accounts.filter((each) => each.wallet_account_id === id) },
    ],
    'POST /accounts/wallet_accounts/{id}/virtual_accounts': ({ id, body }) => {
      if (!body.aka_names.every(isAscii))
        return [400, { errors: { aka_names: ['must only contain printable ASCII characters'] } }];
      if (this.accounts.some((each) => each.wallet_account_id === id && isLive(each)))
        return [409, { wallet_account_id: 'already associated' }];
      const numbers = {
        routing_number: '802985',
        account_number: String(100_000_001 + this.accounts.length),
      };
      this.accounts.push({
        id: randomUUID(),
        wallet_account_id: id,
        status: 'pending_activation',
        ...numbers,
        ...body,
      });
      return [202, this.accounts.at(-1)];
    },
    'GET /accounts/virtual_accounts/{id}': ({ id }) => [200, this.find(this.accounts, id)],
    'PATCH /accounts/virtual_accounts/{id}/status': ({ id }) => {
      const pay_ids = this.payIdsOf(id).map((each) => each.id);
      if (pay_ids.length > 0)
        return [409, { errors: { error: 'It has active PayIDs', code: 'has_active_payids', pay_ids } }];
      this.find(this.accounts, id).status = 'closed';
      return [202, { id }];
    },
    'POST /accounts/virtual_accounts/{id}/pay_ids': ({ id, body }) => {
      if (this.find(this.accounts, id).status !== 'active')
        return [409, { errors: 'Virtual account must be active to register payid' }];
      if (this.payIds.some((each) => each.pay_id === body.pay_id && isLive(each)))
        return [409, { errors: 'Provided PayID is either pending activation or active already' }];
      this.payIds.push({
        id: randomUUID(),
        status: 'pending_activation',
        links: { virtual_accounts: `/virtual_accounts/${id}` },
        ...body,
      });
      return [202, this.payIds.at(-1)];
    },
    'GET /accounts/pay_ids/{id}': ({ id }) => [200, this.find(this.payIds, id)],
    'PATCH /accounts/pay_ids/{id}/status': ({ id }) => {
      if (this.find(this.payIds, id).status !== 'active')
        return [409, { errors: 'PayID must be active to deregister.' }];
      this.find(this.payIds, id).status = 'deregistered';
      return [202, { id }];
    },
  };
}
