import { sql } from 'kysely';
import { MINUTE_MS } from '#shared/calendar/date';
import * as contract from '#shared/modules/transfers/safeguarding/contract';
import * as daily from '#shared/modules/transfers/safeguarding/daily';
import { findRow } from '#gateway/platform/feeds/selection';
import { commandOn, preparedCommand, read, readList, streamed } from '#gateway/platform/http/route';
import { reaction, sweep } from '#gateway/platform/jobs/job';
import type { Module } from '#gateway/platform/module';
import type { Outbox } from '#gateway/platform/outbox/outbox';
import { redating, workAhead } from '#gateway/platform/time/rewind';
import { tenantOf } from '../../parties/tenants/index.js';
import { breachRows, noteBreach } from './breach.js';
import { checkDay, daysToCheck, doubtDaysAfterJournal, doubtRecentDays } from './daily/changes.js';
import { listDay, prepareDay, rejectDay, signDay, unlistedDays } from './daily/commands.js';
import { dayRows, days, getSheet } from './daily/day.js';
import { dayPdf } from './daily/pdf.js';
import { sheetAt } from './daily/sheet.js';
import { accountRows, currencyRows } from './positions.js';
import { watchOver } from './watch.js';

export { bankAccountsAt, clientsAt } from './daily/sheet.js';
export { listDay, noteBreach, prepareDay, sheetAt, signDay, unlistedDays };

const routes = [
  readList(currencyRows, contract.listSafeguarding),
  readList(accountRows, contract.listSafeguardedAccounts),
  readList(breachRows, contract.listBreaches),
  commandOn(breachRows, contract.noteBreach, (context, { params, body }) =>
    noteBreach(context, params.id, body),
  ),

  readList(dayRows, daily.listClientMoneyDays),
  read(daily.getClientMoneyAsAt, (context, { query }) => sheetAt(context, query.day)),
  read(daily.getClientMoneySheet, (context, { params }) => getSheet(context, params.id)),
  // A read sees the books at one moment, which a command does not.
  preparedCommand(
    daily.prepareClientMoneyDay,
    (reader, { body }) => reader.read((context) => sheetAt(context, body.day)),
    async (context, sheet, { body }) =>
      findRow(context, dayRows, (await prepareDay(context, sheet, body.explanation)).id),
  ),
  commandOn(dayRows, daily.signClientMoneyDay, (context, { params, body }) =>
    signDay(context, params.id, body.expectedVersion),
  ),
  commandOn(dayRows, daily.rejectClientMoneyDay, (context, { params, body }) =>
    rejectDay(context, params.id, body),
  ),
  streamed(daily.downloadClientMoneyDay, async (call, { params }) => {
    const { record, sheet, tenant } = await call.read(async (context) => {
      const found = await days.get(context, params.id);
      return {
        record: found,
        sheet: await getSheet(context, found.sheetId),
        tenant: await tenantOf(context),
      };
    });
    return dayPdf(record, sheet, tenant);
  }),
];

const answers = [
  redating({ table: 'breaches', columns: ['created_at', 'greatest_at', 'ended_at'] }),
  workAhead.answer((now) => [
    sql`delete from client_money_days as d using tenants
      where tenants.id = d.tenant_id and d.status = 'due' and d.day >= (${now}::timestamptz at time zone time_zone)::date`,
  ]),
];

export function safeguardingModule(outbox: Outbox): Module {
  const watch = watchOver(outbox);
  return {
    routes,
    answers,
    feeds: [currencyRows, accountRows, breachRows, dayRows],
    services: [watch.service],
    jobs: [
      reaction('doubt reconciled days', ['journal.backDated'], doubtDaysAfterJournal),
      reaction('doubt recent reconciled days', ['capitalAccount.changed'], doubtRecentDays),
    ],
    schedules: [
      ...watch.schedules,
      sweep('list days to reconcile', 10 * MINUTE_MS, unlistedDays, listDay),
      sweep('check reconciled days', 15_000, daysToCheck, checkDay),
    ],
  };
}
