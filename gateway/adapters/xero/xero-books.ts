import { z } from 'zod';
import type { FeedProblem } from '#shared/modules/services/xero/contract';
import { optionalText } from '#shared/contract/fields';
import { Decimal } from '#shared/money/money';
import type { Books, Rejection, Statement, StatementOutcome } from '#gateway/modules/services/xero/index';
import { Outage } from '#gateway/modules/parties/connections/index';
import type { JsonReply } from '../json-call.js';

const FEEDS = 'bankfeeds.xro/1.0/FeedConnections';
const STATEMENTS = 'bankfeeds.xro/1.0/Statements';
const MAX_REQUEST_BYTES = 3_000_000;
const PAGE_SIZE = 100;
const MAX_PAGES = 10;

export type Call = (method: string, path: string, send?: { json: string; key: string }) => Promise<JsonReply>;

const PROBLEMS: Readonly<Record<string, FeedProblem>> = {
  'invalid-organisation-multi-currency': 'noMultiCurrency',
  'invalid-organisation-bank-feeds': 'noBankFeeds',
  'invalid-user-role': 'noAuthority',
  'invalid-feed-connection': 'removedInXero',
  'invalid-feed-connection-for-organisation': 'removedInXero',
  'bank-feed-not-found': 'removedInXero',
};

export const fault = z.object({ type: z.string(), detail: z.string().nullish() });
const verdict = z.object({
  id: z.guid().optional(),
  status: z.enum(['PENDING', 'REJECTED', 'DELIVERED']),
  error: fault.nullish(),
  errors: z.array(fault).nullish(),
});
const balance = z.object({
  amount: z.union([z.number(), z.string().regex(/^\d+(\.\d+)?$/)]),
  creditDebitIndicator: z.string(),
});
const sentStatement = verdict.extend({
  feedConnectionId: z.string().nullish(),
  startDate: z.string().nullish(),
  endDate: z.string().nullish(),
  startBalance: balance.nullish(),
  endBalance: balance.nullish(),
  statementLineCount: z.coerce.number().nullish(),
});
const madeFeed = z.object({
  id: z.guid(),
  accountToken: z.string(),
  accountId: z.guid().nullish(),
  status: z.string().nullish(),
});
const bankAccount = z.object({
  AccountID: z.guid(),
  Name: optionalText(1000),
  CurrencyCode: z.string().optional(),
  Status: z.string().optional(),
});

/** Xero refuses either the whole request or its one item. */
function verdictOf(reply: JsonReply): z.output<typeof verdict> {
  const items = z.object({ items: z.tuple([verdict]) });
  const [item, whole] = [items.safeParse(reply.body).data?.items[0], fault.safeParse(reply.body).data];
  return item ?? (!reply.ok && whole ? { status: 'REJECTED', error: whole } : reply.as(items).items[0]);
}

function faultsOf({ error, errors }: z.output<typeof verdict>) {
  return error ? [error] : (errors ?? []);
}

function rejectionOf(found: z.output<typeof verdict>, otherwise: FeedProblem): Rejection {
  const [{ type, detail } = { type: 'no reason given', detail: '' }] = faultsOf(found);
  return {
    problem: (Object.hasOwn(PROBLEMS, type) && PROBLEMS[type]) || otherwise,
    detail: `Xero rejected a request (${type}). ${detail ?? ''}`.trim(),
  };
}

/** `harmless` is the error that says that an earlier call got through. */
function feedOutcomeOf(reply: JsonReply, harmless: string): Rejection | undefined {
  const found = verdictOf(reply);
  return found.status !== 'REJECTED' || faultsOf(found).some(({ type }) => type === harmless)
    ? undefined
    : rejectionOf(found, 'generic');
}

function outcomeOf(found: z.output<typeof verdict>): StatementOutcome {
  if (found.status === 'DELIVERED' || faultsOf(found).some(({ type }) => type === 'duplicate-statement'))
    return 'delivered';
  if (found.status === 'REJECTED') return rejectionOf(found, 'statementRejected');
  if (found.id === undefined) throw new Outage('Xero accepted a statement, but gave it no id');
  return { id: found.id };
}

const signed = (amount: string) => ({
  amount: amount.replace('-', ''),
  creditDebitIndicator: amount.startsWith('-') ? 'DEBIT' : 'CREDIT',
});
/** With these lengths, a thousand lines of any text fit in a request. */
const cut = (text: string, length: number) =>
  text
    .slice(0, length)
    .replace(/[\p{Cc}\p{Cs}]/gu, ' ')
    .trim() || undefined;

export function statementJson({ feedId, from, to, opening, closing, lines }: Statement): string {
  const statementLines = lines.map((line) => ({
    postedDate: line.day,
    transactionId: line.id,
    description: cut(line.description, 255),
    payeeName: cut(line.payee, 255),
    reference: cut(line.reference, 255),
    transactionType: cut(line.type, 30),
    ...signed(line.amount),
  }));
  const item = {
    feedConnectionId: feedId,
    startDate: from,
    endDate: to,
    startBalance: signed(opening),
    endBalance: signed(closing),
    statementLines,
  };
  // Xero wants JSON numbers. Dropping the quotes keeps every digit, as a float would not.
  const json = JSON.stringify({ items: [item] }).replace(/"amount":"([\d.]+)"/g, '"amount":$1');
  if (Buffer.byteLength(json) > MAX_REQUEST_BYTES) throw new Error('A statement is too large for Xero');
  return json;
}

function isSame(
  sent: z.output<typeof sentStatement>,
  { feedId, from, to, opening, closing, lines }: Statement,
): boolean {
  const equals = (theirs: z.output<typeof balance> | null | undefined, ours: string) =>
    theirs && new Decimal(String(theirs.amount)).eq(signed(ours).amount);
  const isOfSameDays =
    sent.feedConnectionId === feedId &&
    sent.startDate?.slice(0, 10) === from &&
    sent.endDate?.slice(0, 10) === to;
  return Boolean(
    isOfSameDays &&
    sent.statementLineCount === lines.length &&
    equals(sent.startBalance, opening) &&
    equals(sent.endBalance, closing),
  );
}

export function booksThrough(call: Call): Books {
  async function search<Item extends z.ZodType>(
    path: string,
    item: Item,
    matches: (found: z.output<Item>) => boolean,
  ) {
    for (let page = 1; page <= MAX_PAGES; page++) {
      const { items } = (await call('GET', `${path}?page=${page}&pageSize=${PAGE_SIZE}`)).as(
        z.object({ items: z.array(item) }),
      );
      const found = items.find(matches);
      if (found || items.length < PAGE_SIZE) return found;
    }
    return undefined;
  }
  const post = (path: string, item: object, key: string) =>
    call('POST', path, { json: JSON.stringify({ items: [item] }), key });

  return {
    async bankAccounts() {
      const reply = await call('GET', `api.xro/2.0/Accounts?where=${encodeURIComponent('Type=="BANK"')}`);
      return reply
        .as(z.object({ Accounts: z.array(bankAccount) }))
        .Accounts.filter(({ Status }) => Status !== 'ARCHIVED')
        .map(({ AccountID, Name, CurrencyCode = '' }) => ({
          providerAccountId: AccountID,
          name: Name,
          currencyCode: CurrencyCode,
        }));
    },
    async findFeed(token) {
      const found = await search(
        FEEDS,
        madeFeed,
        ({ accountToken, status }) => accountToken === token && !status,
      );
      return found && { id: found.id, accountId: found.accountId ?? null };
    },
    createFeed: async ({ token: accountToken, currency, account }, key) =>
      feedOutcomeOf(
        await post(FEEDS, { accountToken, accountType: 'BANK', currency, ...account }, key),
        'feed-already-connected-in-current-organisation',
      ),
    deleteFeed: async (id, key) =>
      feedOutcomeOf(await post(`${FEEDS}/DeleteRequests`, { id }, key), 'feed-not-found-or-already-deleted'),
    sendStatement: async (statement) =>
      outcomeOf(
        verdictOf(await call('POST', STATEMENTS, { json: statementJson(statement), key: statement.key })),
      ),
    async statement(id) {
      const reply = await call('GET', `${STATEMENTS}/${id}`);
      return reply.status === 404 ? undefined : outcomeOf({ ...reply.as(verdict), id });
    },
    async findStatement(statement) {
      const found = await search(
        STATEMENTS,
        sentStatement,
        (sent) => sent.status !== 'REJECTED' && isSame(sent, statement),
      );
      return found && outcomeOf(found);
    },
    async revoke(grantId) {
      const reply = await call('DELETE', `Connections/${grantId}`);
      if (reply.status !== 404) reply.as(z.unknown());
    },
  };
}
