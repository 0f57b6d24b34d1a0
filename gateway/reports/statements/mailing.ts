// Each month's statement, mailed to the users who have asked for it.
import { sql } from 'kysely';
import { addMonths, HOUR_MS, lastDayOfMonth, type CalendarDate } from '#shared/calendar/date';
import { dateIn } from '#shared/calendar/zone';
import type { BodyOf } from '#shared/contract/endpoint';
import { refusals } from '#shared/contract/refusal';
import {
  getStatementMailing,
  MAX_STATEMENT_LINES,
  type Delivery,
  type setStatementMailing,
} from '#shared/reports/statement';
import { say, type Text } from '#shared/text/language';
import { licenceIn } from '#shared/text/licence';
import { SYSTEM, type User } from '#gateway/platform/actor';
import type { CommandContext, ReadContext } from '#gateway/platform/commands/context';
import type { TableOf } from '#gateway/platform/db/tables';
import type { Schedule } from '#gateway/platform/jobs/job';
import type { Platform } from '#gateway/platform/module';
import { versionsOf } from '#gateway/platform/records/versions';
import { workAhead } from '#gateway/platform/time/rewind';
import { getCompany } from '../../modules/parties/clients/index.js';
import { usersWith } from '../../modules/parties/identity/index.js';
import { queueMail } from '../../modules/parties/notifications/index.js';
import { APP_PATHS, linkTo } from '../../modules/parties/sign-in/index.js';
import { tenantOf, todayOf } from '../../modules/parties/tenants/index.js';
import { paperOf } from './paper.js';
import { statementPdf } from './pdf.js';
import { linesOf, statementOf } from './statement.js';

interface Mailing {
  readonly userId: string;
  readonly companyId: string;
  readonly delivery: Delivery;
  /** The first day of the month whose statement goes next. */
  readonly nextMonth: CalendarDate;
}

declare module '#gateway/platform/db/tables' {
  interface Tables {
    statementMailings: TableOf<Mailing>;
  }
}

const NAME = 'mail statements';
/** By 06:00, as for scheduled reports, the month's last market has long been frozen. */
const SENT_AFTER_MS = 6 * HOUR_MS;
const MAILS_PER_RUN = 50;

const TEXT = {
  subject: ['{{company}}: your statement for {{month}}', '{{company}}：{{month}}对账单'],
  attached: [
    'Your statement for {{month}} is attached. It is also here:',
    '附件为您 {{month}}的对账单，也可在此查看：',
  ],
  ready: [
    'Your statement for {{month}} is ready. Sign in to read it:',
    '您 {{month}}的对账单已生成，请登录查看：',
  ],
  stop: [
    'You asked for this mail, and can stop it on the same page.',
    '此邮件应您的要求发送，您可在同一页面取消。',
  ],
} as const satisfies Record<string, Text>;

const versions = versionsOf('statementMailing');
const firstOfMonth = (day: CalendarDate) => `${day.slice(0, 8)}01`;

function keyOf({ id: userId, companyId }: User) {
  if (companyId === null) throw refusals.noPermission();
  return { userId, companyId };
}

export async function mailingOf(context: ReadContext<User>) {
  const key = keyOf(context.actor);
  const row = await context.tx
    .selectFrom('statementMailings')
    .select('delivery')
    .where((where) => where.and(key))
    .executeTakeFirst();
  return { delivery: row?.delivery ?? 'none', version: await versions.read(context, key.userId) };
}

/** The first statement is of the month in which it is asked for. */
export async function changeMailing(
  context: CommandContext<User>,
  { delivery, expectedVersion }: BodyOf<typeof setStatementMailing>,
) {
  const key = keyOf(context.actor);
  await versions.advance(context, key.userId, expectedVersion);
  const { version, ...before } = await mailingOf(context);
  const nextMonth = firstOfMonth(await todayOf(context));
  await context.tx
    .insertInto('statementMailings')
    .values({ ...key, delivery, nextMonth })
    .onConflict((conflict) =>
      conflict
        .columns(['userId', 'companyId'])
        .doUpdateSet({ delivery, ...(before.delivery === 'none' && { nextMonth }) }),
    )
    .execute();
  context.changed({ type: 'statementMailing.changed', id: key.userId, before, after: { delivery } });
  return { delivery, version };
}

/** Nobody is mailed who could no longer sign in and read it. */
async function readerOf(context: ReadContext, { userId, companyId }: Mailing) {
  if ((await getCompany(context, companyId)).archivedAt) return undefined;
  for (const permission of getStatementMailing.access) {
    const reader = (await usersWith(context, permission, companyId)).find(({ id }) => id === userId);
    if (reader) return reader;
  }
  return undefined;
}

/** A statement that is too long for a PDF is only announced. */
async function draftOf(context: ReadContext, mailing: Mailing) {
  const reader = await readerOf(context, mailing);
  if (!reader) return undefined;
  const { companyId, nextMonth: from, delivery } = mailing;
  const [asked, tenant] = [{ companyId, from, to: lastDayOfMonth(from, 0) }, await tenantOf(context)];
  const statement = await statementOf(context, asked);
  const fits =
    statement.balances.reduce((sum, each) => sum + each.transactions, 0) <= MAX_STATEMENT_LINES.pdf;
  const attaches = delivery === 'attached' && fits;
  const lines = attaches ? await linesOf(context, asked, reader.language, MAX_STATEMENT_LINES.pdf) : [];
  const app =
    APP_PATHS[(await getCompany(context, companyId)).category === 'individual' ? 'individual' : 'company'];
  return {
    to: reader.email,
    app,
    attaches,
    paper: paperOf(statement, lines, asked, tenant, reader.language),
  };
}

async function mailOf(
  platform: Platform,
  { to, app, attaches, paper }: NonNullable<Awaited<ReturnType<typeof draftOf>>>,
) {
  const { tenant, language, period, companyName: company } = paper;
  const months = new Intl.DateTimeFormat(language, { month: 'long', year: 'numeric', timeZone: 'UTC' });
  const t = (key: keyof typeof TEXT) =>
    say(TEXT[key], language, { company, month: months.format(new Date(period.from)) });
  const link = await linkTo(platform, tenant, `${app}/report/statement?from=${period.from}&to=${period.to}`);
  const body = `${[t(attaches ? 'attached' : 'ready'), link, t('stop'), licenceIn(tenant, language)].join('\n\n')}\n`;
  return { to, subject: t('subject'), body, file: attaches ? await statementPdf(paper) : undefined };
}

/** The PDF is drawn between two transactions, and the second sends it only if the mailing is still as it was. */
async function mailStatement(platform: Platform, tenantId: string, mailing: Mailing): Promise<void> {
  const { runner } = platform;
  const draft = await runner.read(tenantId, SYSTEM, (context) => draftOf(context, mailing));
  const mail = draft && (await mailOf(platform, draft));
  await runner.runAsSystem(tenantId, NAME, async (context) => {
    const moved = await context.tx
      .updateTable('statementMailings')
      .set({ nextMonth: addMonths(mailing.nextMonth, 1) })
      .where((where) => where.and(mailing))
      .returning('userId')
      .executeTakeFirst();
    if (!moved || !mail) return;
    await queueMail(context, mail.to, mail.subject, mail.body, mail.file);
    context.changed({ type: 'statementMailing.sent', id: mailing.userId, after: mailing });
  });
}

async function dueMailings(context: ReadContext): Promise<Mailing[]> {
  const day = dateIn((await tenantOf(context)).timeZone, new Date(context.now.getTime() - SENT_AFTER_MS));
  return context.tx
    .selectFrom('statementMailings')
    .select(['userId', 'companyId', 'delivery', 'nextMonth'])
    .where('delivery', '<>', sql.lit('none' as const))
    .where('nextMonth', '<', firstOfMonth(day))
    .orderBy('nextMonth')
    .limit(MAILS_PER_RUN)
    .execute();
}

export const monthlyStatements = (platform: Platform): Schedule => ({
  name: NAME,
  everyMs: 60_000,
  async run(runner, tenantId) {
    const failures: unknown[] = [];
    for (const mailing of await runner.read(tenantId, SYSTEM, dueMailings))
      await mailStatement(platform, tenantId, mailing).catch((error: unknown) => failures.push(error));
    if (failures.length > 0)
      throw new AggregateError(failures, `${failures.length} statements were not mailed`);
  },
});

/** A clock that was ahead mailed months that had not ended. They go again when they have. */
export const mailingsAhead = workAhead.answer((now) => [
  sql`update statement_mailings as m set next_month = date_trunc('month', ${now}::timestamptz at time zone t.time_zone)
    from tenants as t where t.id = m.tenant_id and next_month > (${now}::timestamptz at time zone t.time_zone)::date`,
]);
