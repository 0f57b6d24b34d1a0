import anyAscii from 'any-ascii';
import { z } from 'zod';
import { currencyCode, optionalText } from '#shared/contract/fields';
import { money } from '#shared/money/money';
import { ZAI_ACCOUNT_STATUSES } from '#shared/modules/transfers/zai/contract';
import { withoutSymbols } from '#shared/text/symbols';
import { UNNAMED_PAYER } from '#gateway/modules/transfers/bank-formats/index';
import { Outage } from '#gateway/modules/parties/connections/index';
import type { OpenZai, Payin, Zai, ZaiSettings } from '#gateway/modules/transfers/zai/index';
import type { Clock } from '#gateway/platform/clock';
import { callJson, urlUnder, type JsonReply } from '../json-call.js';
import type { Reach } from '../outbound.js';

const PAGE_SIZE = 200;
const MAX_PAGES = 500;
/** Bank transfers, which the payer cannot take back as they can a card payment or a direct debit. */
const TRANSFERS = ['npp_payin', 'direct_credit'];
const ENDED_UNPAID = ['failed', 'errored', 'cancelled'];

const id = z.string().regex(/^[\w-]{1,64}$/);
const token = z.object({ access_token: z.string().regex(/^[!-~]+$/), expires_in: z.number() });

const account = z
  .object({
    id,
    status: z.enum(ZAI_ACCOUNT_STATUSES),
    routing_number: z.string().regex(/^\d{6}$/),
    account_number: z.string().regex(/^\d{9}$/),
  })
  .transform(({ routing_number: bsb, account_number: accountNumber, ...rest }) => ({
    bsb,
    accountNumber,
    ...rest,
  }));

const payId = z
  .object({
    id,
    pay_id: z.string(),
    status: z.enum(['pending_activation', 'active', 'activation_failed', 'deregistered']),
    links: z.object({ virtual_accounts: z.string().optional() }).optional(),
  })
  .transform(({ pay_id, links, ...rest }) => ({
    payId: pay_id,
    accountId: links?.virtual_accounts?.split('/').at(-1),
    ...rest,
  }));

const words = z.coerce.string().pipe(optionalText(10_000)).nullish();
const payer = z
  .object({
    debtor_name: words,
    debtor_legal_name: words,
    debtor_bsb: words,
    debtor_account: words,
    remittance_information: words,
    pay_id: words,
  })
  .nullish();
const listed = z.object({
  id,
  type: z.string(),
  type_method: z.string().nullish(),
  debit_credit: z.string(),
  account_type: z.string().nullish(),
});
const transaction = listed.extend({
  state: z.string(),
  account_id: z.string(),
  /** In cents. Zai's schema says a string, and its examples show a number. */
  amount: z.union([z.int(), z.string().regex(/^\d{1,15}$/)]).transform((cents) => BigInt(cents)),
  currency: currencyCode,
  payin_details: payer,
  payee_details: payer,
});

const isPayin = ({ type, type_method, debit_credit, account_type }: z.output<typeof listed>) =>
  type === 'deposit' &&
  debit_credit === 'credit' &&
  account_type === 'wallet_account' &&
  TRANSFERS.includes(type_method ?? '');

function payinOf(found: z.output<typeof transaction>): Payin {
  const from = found.payin_details ?? found.payee_details;
  const [bankCode, number] = [from?.debtor_bsb ?? '', from?.debtor_account ?? ''];
  // NPP writes the BSB before an account number, which by itself has at most nine digits.
  const accountNumber =
    number.length > 9 && number.startsWith(bankCode) ? number.slice(bankCode.length) : number;
  return {
    walletId: found.account_id,
    payId: from?.pay_id ?? undefined,
    credit: {
      bankReference: `ZAI-${found.id}`,
      amount: money(found.currency, found.amount),
      payerName: from?.debtor_legal_name || from?.debtor_name || UNNAMED_PAYER,
      paymentReference: from?.remittance_information ?? '',
      payerAccount: { bankCode, accountNumber },
      // Only the NPP and Direct Entry reach a wallet account.
      payerDetails: { bankName: '', countryCode: '', address: '', rail: 'domestic' },
    },
  };
}

/** Zai takes printable ASCII, of at most 140 characters. */
const ascii = (name: string) =>
  anyAscii(withoutSymbols(name))
    .replace(/[^ -~]| +/g, ' ')
    .trim()
    .slice(0, 140)
    .trim() || 'Account holder';

function reasonIn({ body, status }: JsonReply): string {
  const textsOf = (value: unknown): string[] =>
    typeof value === 'string'
      ? [value]
      : typeof value === 'object' && value !== null
        ? Object.values(value).flatMap(textsOf)
        : [];
  return (
    textsOf(body)
      .join('; ')
      .replace(/[^ -~]/g, '?')
      .slice(0, 200) || `error ${status}`
  );
}

/** Zai's definite "no" to one thing is not an outage, so other work goes on. */
function accepted(reply: JsonReply, what: string): JsonReply {
  if (reply.ok) return reply;
  throw new Error(`Zai refused to ${what}: ${reasonIn(reply)}`);
}

type Call = (base: string, method: string, path: string, body?: object) => Promise<JsonReply>;

function zaiThrough(call: Call, { platformUrl, accountsUrl }: ZaiSettings): Zai {
  return {
    async walletOf(holder) {
      const find = () => call(platformUrl, 'GET', `users/${holder.id}/wallet_accounts`);
      if (!(await call(platformUrl, 'GET', `users/${holder.id}`)).ok) {
        const user = {
          id: holder.id,
          first_name: ascii(holder.name),
          email: holder.email,
          country: holder.country,
        };
        accepted(await call(platformUrl, 'POST', 'users', user), 'add the holder');
      }
      return accepted(await find(), 'show the wallet').as(z.object({ wallet_accounts: z.object({ id }) }))
        .wallet_accounts.id;
    },

    async accountIn(walletId, name) {
      const path = `wallet_accounts/${walletId}/virtual_accounts`;
      const held = accepted(await call(accountsUrl, 'GET', path), 'list the accounts').as(
        z.object({ virtual_accounts: z.array(account) }),
      );
      const body = { account_name: ascii(name), aka_names: [ascii(name)] };
      return (
        held.virtual_accounts[0] ??
        accepted(await call(accountsUrl, 'POST', path, body), 'open the account').as(account)
      );
    },

    account: async (accountId) =>
      accepted(await call(accountsUrl, 'GET', `virtual_accounts/${accountId}`), 'show the account').as(
        account,
      ),

    async closeAccount(accountId) {
      const reply = await call(accountsUrl, 'PATCH', `virtual_accounts/${accountId}/status`, {
        status: 'closed',
      });
      if (reply.status !== 409) accepted(reply, 'close the account');
      return (
        z.object({ errors: z.object({ pay_ids: z.array(id) }) }).safeParse(reply.body).data?.errors.pay_ids ??
        []
      );
    },

    async registerPayId(accountId, address, name) {
      const details = { pay_id_name: ascii(name), owner_legal_name: ascii(name) };
      const reply = await call(accountsUrl, 'POST', `virtual_accounts/${accountId}/pay_ids`, {
        pay_id: address,
        type: 'EMAIL',
        details,
      });
      if (reply.status === 409) return /must be active/i.test(reasonIn(reply)) ? 'notActive' : 'taken';
      return reply.status === 400
        ? { refused: reasonIn(reply) }
        : accepted(reply, 'register the PayID').as(payId);
    },

    payId: async (payIdId) =>
      accepted(await call(accountsUrl, 'GET', `pay_ids/${payIdId}`), 'show the PayID').as(payId),

    async deregisterPayId(payIdId) {
      const reply = await call(accountsUrl, 'PATCH', `pay_ids/${payIdId}/status`, { status: 'deregistered' });
      if (reply.status !== 409) accepted(reply, 'deregister the PayID');
    },

    async transaction(transactionId) {
      const reply = accepted(
        await call(platformUrl, 'GET', `transactions/${transactionId}`),
        `show the transaction ${transactionId}`,
      );
      const head = reply.as(z.object({ transactions: listed })).transactions;
      // A deposit that does not yet say how or where it came may still be ours.
      if (head.type === 'deposit' && !(head.type_method && head.account_type)) return 'pending';
      if (!isPayin(head)) return 'other';
      const found = reply.as(
        z.object({
          transactions: transaction.refine((each) => each.id === transactionId && each.amount > 0n),
        }),
      ).transactions;
      return found.state === 'successful'
        ? payinOf(found)
        : ENDED_UNPAID.includes(found.state)
          ? 'other'
          : 'pending';
    },

    async payinsBetween(from, to) {
      const ids: string[] = [];
      const range = {
        direction: 'credit',
        created_after: from.toISOString(),
        created_before: to.toISOString(),
        limit: String(PAGE_SIZE),
      };
      for (let page = 0; page < MAX_PAGES; page++) {
        const query = new URLSearchParams({ ...range, offset: String(page * PAGE_SIZE) });
        const reply = accepted(
          await call(platformUrl, 'GET', `transactions?${query.toString()}`),
          'list transactions',
        );
        const found =
          reply.status === 204
            ? []
            : (reply.as(z.object({ transactions: z.array(listed).optional() })).transactions ?? []);
        ids.push(...found.filter(isPayin).map((each) => each.id));
        if (found.length < PAGE_SIZE) return ids;
      }
      throw new Error('Zai lists too many transactions for one search');
    },
  };
}

export function zaiClient(clock: Clock, reach: Reach): OpenZai {
  const tokens = new Map<string, { revision: number; value: string; untilMs: number }>();
  return ({ id: connectionId, revision, settings }) => {
    const send = (url: string, method: string, body?: object, headers?: Record<string, string>) =>
      callJson(
        'Zai',
        reach,
        url,
        {
          method,
          body: body && JSON.stringify(body),
          headers: { Accept: 'application/json', 'Content-Type': 'application/json', ...headers },
        },
        clock.now(),
      );

    async function signIn(): Promise<string> {
      const { tokenUrl, clientId: client_id, clientSecret: client_secret, scope } = settings;
      const granted = (
        await send(tokenUrl, 'POST', { grant_type: 'client_credentials', client_id, client_secret, scope })
      ).as(token);
      tokens.set(connectionId, {
        revision,
        value: granted.access_token,
        untilMs: clock.now().getTime() + (granted.expires_in - 60) * 1000,
      });
      return granted.access_token;
    }

    return zaiThrough(async (base, method, path, body) => {
      const sendAs = (bearer: string) =>
        send(urlUnder(base, path), method, body, { Authorization: `Bearer ${bearer}` });
      const held = tokens.get(connectionId);
      const first =
        held?.revision === revision && held.untilMs > clock.now().getTime()
          ? await sendAs(held.value)
          : undefined;
      const reply = first && first.status !== 401 ? first : await sendAs(await signIn());
      if (reply.status === 401) throw new Outage('Zai does not accept the token that it gave');
      if (reply.ok || reply.body === undefined) return reply;
      // Its refusals are quoted to staff and stored.
      const refusal = JSON.stringify(reply.body).replaceAll(settings.clientSecret, '[secret]');
      return { ...reply, body: JSON.parse(refusal) as unknown };
    }, settings);
  };
}
