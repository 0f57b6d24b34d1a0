import type { Books, Xero } from '#gateway/modules/services/xero/index';
import type { Clock } from '#gateway/platform/clock';

const CURRENCIES = ['AUD', 'NZD', 'USD', 'EUR', 'GBP', 'JPY', 'CNY', 'SGD'];
const TOKENS_LAST_MS = 30 * 60_000;

const accountIdOf = (currency: string) => `sandbox-${currency}`;
const nothing = () => Promise.resolve(undefined);

const books: Books = {
  bankAccounts: () =>
    Promise.resolve(
      CURRENCIES.map((currencyCode) => ({
        providerAccountId: accountIdOf(currencyCode),
        name: `${currencyCode} wallet`,
        currencyCode,
      })),
    ),
  findFeed: (token) => Promise.resolve({ id: token, accountId: accountIdOf(token.slice(-3)) }),
  createFeed: nothing,
  deleteFeed: nothing,
  sendStatement: () => Promise.resolve('delivered'),
  statement: nothing,
  findStatement: nothing,
  revoke: nothing,
};

/** Sandbox: an organisation that consents at once and takes every statement. It calls nothing and keeps nothing. */
export function sandboxXero(clock: Clock): Xero {
  const tokens = () => ({
    accessToken: 'sandbox',
    refreshToken: 'sandbox',
    expiresAtMs: clock.now().getTime() + TOKENS_LAST_MS,
  });
  const organisation = { organisationId: 'sandbox', organisationName: 'Sandbox books', grantId: 'sandbox' };
  return {
    authorisationUrl: (_, callbackUrl, state) => `${callbackUrl}?code=sandbox&state=${state}`,
    authorise: () => Promise.resolve({ tokens: tokens(), organisation }),
    refresh: () => Promise.resolve(tokens()),
    books: () => books,
  };
}
