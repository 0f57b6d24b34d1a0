import { sql } from 'kysely';
import * as contract from '#shared/modules/services/xero/contract';
import type { RowOf } from '#shared/contract/feed';
import { ownCompanyId } from '#gateway/platform/actor';
import { findRow } from '#gateway/platform/feeds/selection';
import { feedSource } from '#gateway/platform/feeds/source';
import { commandOn, confidential, read, readList } from '#gateway/platform/http/route';
import type { Module } from '#gateway/platform/module';
import { Outage, type Connections } from '../../parties/connections/index.js';
import { answers } from './answers.js';
import { exchangeCode, saveLink, spendState, startAuthorisation } from './authorise.js';
import { connectCurrency, disconnect, disconnectCurrency } from './commands.js';
import { accountingSchedule } from './schedule.js';
import type { ReadWalletLines } from './statements.js';
import { findLink } from './store.js';
import { booksOf, type Reach } from './tokens.js';
import { AuthorisationLost, Throttled, XERO, type Xero } from './xero.js';

export { exchangeCode, saveLink } from './authorise.js';
export { connectCurrency } from './commands.js';
export type { ReadWalletLines } from './statements.js';
export { AuthorisationLost, Throttled, XERO } from './xero.js';
export type { Books, Rejection, Statement, StatementOutcome, Tokens, Xero, XeroSettings } from './xero.js';

const refuse = contract.accountingRefusals;

const currencies = sql<RowOf<typeof contract.accountingFeed>['currencies']>`(
  select coalesce(jsonb_agg(jsonb_build_object('currencyCode', currency, 'status', f.status, 'problem', problem,
    'providerAccountId', provider_account_id, 'syncedTo', synced_to) order by f.seq), '[]')
  from accounting_feeds as f where f.company_id = l.company_id)`;

const rows = feedSource({
  feed: contract.accountingFeed,
  scope: 'company',
  topics: ['accounting'],
  query: (tx) =>
    tx
      .selectFrom('accountingLinks as l')
      .select([
        'companyId as id',
        'companyId',
        'seq',
        'status',
        'organisationName',
        'createdAt',
        currencies.as('currencies'),
      ]),
  present: (link) => ({ provider: 'xero' as const, creationTime: link.createdAt.toISOString(), ...link }),
});

export function xeroModule(connections: Connections, xero: Xero, readLines: ReadWalletLines): Module {
  const { platform } = connections;
  const connector = connections.register(XERO);

  async function reachOf(tenantId: string): Promise<Reach> {
    const [connection] = await connector.list(tenantId);
    if (!connection) throw refuse.accountingNotOffered();
    return { platform, xero, connection };
  }

  /** The client gets one plain message, and staff the cause. */
  async function failFor({ connection }: Reach, error: unknown): Promise<never> {
    if (!(error instanceof Outage || error instanceof AuthorisationLost)) throw error;
    if (error instanceof Outage && !(error instanceof Throttled)) await connector.failed(connection, error);
    throw refuse.accountingFailed();
  }

  return {
    answers,
    feeds: [rows],
    schedules: [accountingSchedule(platform, connector, xero, readLines)],
    routes: [
      readList(rows, contract.listAccountingConfigs),
      read(contract.listAccountingProviders, async (context) =>
        (await connector.listIn(context)).map(() => 'xero' as const),
      ),
      confidential(contract.startAuthorisation, async (call) =>
        startAuthorisation(call, await reachOf(call.tenantId)),
      ),
      confidential(contract.connectAccounting, async (call, { body }) => {
        await spendState(call, platform, body.state);
        const reach = await reachOf(call.tenantId);
        const granted = await exchangeCode(reach, body.code).catch((error: unknown) => failFor(reach, error));
        await connector.succeeded(reach.connection);
        return call.run(async (context) => findRow(context, rows, (await saveLink(context, granted)).id));
      }),
      confidential(contract.listProviderAccounts, async (call) => {
        const link = await call.read((context) => findLink(context, ownCompanyId(call.actor)));
        if (link?.status !== 'connected') throw refuse.accountingNotConnected();
        const reach = await reachOf(call.tenantId);
        return booksOf(reach, link)
          .bankAccounts()
          .catch((error: unknown) => failFor(reach, error));
      }),
      commandOn(rows, contract.disconnectAccounting, disconnect),
      commandOn(rows, contract.connectCurrency, (context, { params, body }) =>
        connectCurrency(context, params.currencyCode, body),
      ),
      commandOn(rows, contract.autoconnectCurrency, (context, { params, body }) =>
        connectCurrency(context, params.currencyCode, body),
      ),
      commandOn(rows, contract.disconnectCurrency, (context, { params }) =>
        disconnectCurrency(context, params.currencyCode),
      ),
    ],
  };
}
