import { z } from 'zod';
import type { FeedProblem } from '#shared/modules/services/xero/contract';
import type { CalendarDate } from '#shared/calendar/date';
import { text } from '#shared/contract/fields';
import { Outage, serviceUrl, setting, type ConnectionKind } from '../../parties/connections/index.js';

const settings = z.object({
  clientId: setting('Client id', text(200)),
  clientSecret: setting('Client secret', text(500), { secret: true }),
  authoriseUrl: setting('Authorisation address', serviceUrl, {
    hint: 'It ends in /identity/connect/authorize',
  }),
  tokenUrl: setting('Token address', serviceUrl, { hint: 'It ends in /connect/token', called: true }),
  apiUrl: setting('API address', serviceUrl, { hint: 'Without a path', called: true }),
});
export type XeroSettings = z.output<typeof settings>;

export const XERO: ConnectionKind<typeof settings> = {
  kind: 'xero',
  label: 'Xero',
  description: "Lets business clients feed their wallets' transactions to Xero each night.",
  settings,
  secondPerson: true,
};

export const LINES_PER_STATEMENT = 1000;

/** Only a new authorisation by the client can mend this. */
export class AuthorisationLost extends Error {}

/** A call was not made, so as to keep within Xero's limits. */
export class Throttled extends Outage {}

export interface Tokens {
  readonly accessToken: string;
  readonly refreshToken: string;
  readonly expiresAtMs: number;
}

export interface Organisation {
  readonly organisationId: string;
  readonly organisationName: string;
  /** Xero's id of this user's consent. */
  readonly grantId: string;
}

/** Amounts are signed decimals. */
export interface StatementLine {
  readonly id: string;
  readonly day: CalendarDate;
  readonly amount: string;
  readonly type: string;
  readonly payee: string;
  readonly reference: string;
  readonly description: string;
}

export interface Statement {
  /** The idempotency key. */
  readonly key: string;
  readonly feedId: string;
  readonly from: CalendarDate;
  readonly to: CalendarDate;
  readonly opening: string;
  readonly closing: string;
  readonly lines: readonly StatementLine[];
}

export interface Rejection {
  readonly problem: FeedProblem;
  /** For staff. */
  readonly detail: string;
}

export type StatementOutcome = { readonly id: string } | 'delivered' | Rejection;

interface NewFeed {
  readonly token: string;
  readonly currency: string;
  readonly account: { accountId: string } | { accountNumber: string; accountName: string };
}

/** One organisation's books. A call that throws has an unknown outcome. */
export interface Books {
  bankAccounts(): Promise<{ providerAccountId: string; name: string; currencyCode: string }[]>;
  /** Only a feed that Xero has finished making. */
  findFeed(token: string): Promise<{ id: string; accountId: string | null } | undefined>;
  createFeed(feed: NewFeed, key: string): Promise<Rejection | undefined>;
  deleteFeed(id: string, key: string): Promise<Rejection | undefined>;
  /** An id means that it is pending. */
  sendStatement(statement: Statement): Promise<StatementOutcome>;
  /** Undefined when Xero does not know it. */
  statement(id: string): Promise<StatementOutcome | undefined>;
  /** Looks among the recent ones, for when the answer to sending it was lost. */
  findStatement(statement: Statement): Promise<StatementOutcome | undefined>;
  revoke(grantId: string): Promise<void>;
}

/** Gives an access token that is not the one which Xero has just refused. */
type TokenSource = (refused?: string) => Promise<string>;

export interface Xero {
  authorisationUrl(settings: XeroSettings, callbackUrl: string, state: string): string;
  authorise(
    settings: XeroSettings,
    callbackUrl: string,
    code: string,
  ): Promise<{ tokens: Tokens; organisation: Organisation }>;
  refresh(settings: XeroSettings, refreshToken: string): Promise<Tokens>;
  books(settings: XeroSettings, organisationId: string, token: TokenSource): Books;
}
