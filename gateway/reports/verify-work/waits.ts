// Each state from which only a job moves a record on. A state that a schedule or a person ends is not here.
import { sql, type RawBuilder } from 'kysely';
import type { ReadContext } from '#gateway/platform/commands/context';
import { PASSWORD_RESET } from '../../modules/parties/sign-in/index.js';
import { refundObstacle } from '../../modules/transfers/deposits/index.js';
import { IN_REVIEW } from '../../modules/compliance/onboarding/index.js';
import {
  flaggedIds,
  frozenAfterRelease,
  getPayment,
  isFrozen,
  isKeptForDebt,
  isPayeeConfirmed,
  isReadyToRelease,
  mayLeave,
  type Payment,
} from '../../modules/transfers/payments/index.js';

export interface Waiting {
  /** What the job is to be given. */
  readonly id: string;
  readonly record: string;
}

export interface Wait {
  readonly job: string;
  /** Jobs that do this one's work for many records, or queue it. */
  readonly orAnyOf?: readonly string[];
  find(context: ReadContext): Promise<Waiting[]>;
}

const rowsOf =
  (query: RawBuilder<Waiting>) =>
  async ({ tx }: ReadContext) =>
    (await query.execute(tx)).rows;

/** For what only a payment's own rules can tell. */
const paymentsAmong =
  (
    candidates: (context: ReadContext) => Promise<string[]>,
    waits: (payment: Payment, context: ReadContext) => Promise<boolean> | boolean,
  ) =>
  async (context: ReadContext) => {
    const found: Waiting[] = [];
    for (const id of await candidates(context)) {
      const payment = await getPayment(context, id);
      if (await waits(payment, context)) found.push({ id, record: payment.referenceNo });
    }
    return found;
  };

const paymentsWhere =
  (condition: RawBuilder<boolean>) =>
  async ({ tx }: ReadContext) =>
    (await tx.selectFrom('payments').select('id').where(condition).execute()).map(({ id }) => id);

/** With no list, or during an outage, whatever needs screening waits for that to end. */
const SCREENING_WORKS = sql`(not exists (select from screening_outages) and exists (
  select from lists join list_versions as v on v.id = version_id where (v.counts ->> 'entries')::int > coalesce((v.counts ->> 'peps')::int, 0)))`;

const ticketOn = (table: string) => sql`(
  select a.status from alerts as a where a.subject_id = ${sql.ref(`${table}.id`)} and a.queue <> 'retrospective' order by a.seq desc limit 1)`;

/** For a query on keys or webhooks: one of these has happened to its maker since it was made. It scans the log, so ask it last. */
const befellMaker = (...types: string[]) => sql`exists (
  select from audit_log, jsonb_array_elements(case when jsonb_typeof(details) = 'array' then details end) as change
  where at > made.created_at and change ->> 'type' in (${sql.join(types)}) and change ->> 'id' = made.user_id::text offset 0)`;

const PAYMENTS: Wait[] = [
  {
    job: 'prepare batch',
    find: rowsOf(sql`select id, reference_no as record from batches where status = 'preparing'`),
  },
  {
    job: 'fund payment',
    find: rowsOf(sql`
      select source ->> 'holdId' as id, reference_no as record from payments, jsonb_array_elements(sources) as source
      where status in ('awaitingFunds', 'overdue') and not exists (
        select from jsonb_array_elements(sources) as part where not exists (
          select from funding_requests where owner_id = (part ->> 'holdId')::uuid and status = 'reserved'))`),
  },
  {
    job: 'screen payment',
    orAnyOf: ['screen payments again'],
    find: paymentsAmong(
      paymentsWhere(sql`${SCREENING_WORKS} and (status = 'screening' or status = 'awaitingAuthorisation'
        and company_id in (select id from companies where status = 'active'))`),
      (payment) => payment.status === 'screening' || (isReadyToRelease(payment) && !isKeptForDebt(payment)),
    ),
  },
  {
    job: 'apply alert decision',
    find: rowsOf(sql`
      select id, reference_no as record from payments where status = 'held' and ${ticketOn('payments')} not in ('open', 'frozen')`),
  },
  {
    job: 'apply alert decision',
    find: paymentsAmong(
      paymentsWhere(sql`status = 'held' and ${ticketOn('payments')} = 'frozen'`),
      (payment) => !isFrozen(payment),
    ),
  },
  {
    job: 'send payment to bank',
    orAnyOf: ['resume sending', 'resume sending to an account'],
    find: (context) =>
      rowsOf(sql`
      select id, reference_no as record from payments
      where status = 'sending' and channel_id in (select id from channels where delivery = 'connected') and ${mayLeave()}
        and id <> all(${flaggedIds})`)(context),
  },
  {
    job: 'follow a decision on a payee',
    orAnyOf: ['follow a decision on a payee'],
    find: paymentsAmong(
      frozenAfterRelease,
      async (payment, context) => isFrozen(payment) && !(await isPayeeConfirmed(context, payment)),
    ),
  },
  {
    job: 'unbind payments',
    find: rowsOf(sql`
      select c.id, p.reference_no as record from payments as p cross join jsonb_array_elements(p.sources) as source
      join conversions as c on c.id = (source #>> '{conversion,id}')::uuid
      where p.status in ('pendingApproval', 'awaitingFunds', 'overdue') and c.timeline @> '[{"step": "closedOut"}]'`),
  },
];

const DEALS: Wait[] = [
  {
    job: 'fund conversion',
    find: rowsOf(sql`
      select id, reference_no as record from conversions where status in ('processing', 'overdue') and not funded
        and id in (select owner_id from funding_requests where status = 'reserved')`),
  },
  {
    job: 'close out a cancelled booking',
    find: rowsOf(sql`
      select p.id, c.reference_no as record from payments as p join conversions as c on c.id = (p.send_money ->> 'conversionId')::uuid
      where p.status in ('cancelled', 'rejected') and not p.timeline @> '[{"step": "stopped"}]' and c.status in ('processing', 'overdue')
        and not exists (select from funding_requests where source_id = c.id and status = 'open')`),
  },
  {
    job: 'send cover to provider',
    find: rowsOf(sql`select id, reference_no as record from covers where status = 'sending'`),
  },
];

const MONEY_IN: Wait[] = [
  {
    job: 'review deposit',
    find: rowsOf(sql`
      select id, reference_no as record from (
        select id, reference_no, review = 'frozen' as is_frozen from deposits where review in ('held', 'frozen')
        union select d.id, d.reference_no, h.status = 'frozen'
        from deposits as d join wallet_holds as h on h.owner_id = d.id where h.status <> 'released'
      ) as kept where ${ticketOn('kept')} not in ('open', case when is_frozen then 'frozen' else 'open' end)`),
  },
  {
    job: 'send refund to bank',
    orAnyOf: ['resume refunds', 'resume all refunds', 'screen refunds again'],
    find: rowsOf(sql`
      select id, reference_no as record from refunds
      where status = 'returnInitiated' and by_bank and payer_account is not null and not timeline @> '[{"step": "sent"}]'
        and ${SCREENING_WORKS} and ${refundObstacle} is null`),
  },
];

const CLIENTS: Wait[] = [
  {
    job: 'screen the next parties',
    orAnyOf: ['screen the next parties'],
    find: rowsOf(sql`
      select id, 'The screening run of ' || day as record from screening_runs where status = 'running' and ${SCREENING_WORKS}`),
  },
  {
    job: 'screen everyone on a list change',
    orAnyOf: ['screen everyone on a list change'],
    find: rowsOf(sql`
      select v.id, format('Version %s of the list %s', v.version, v.source) as record
      from lists join list_versions as v on v.id = version_id
      where (v.counts ->> 'entries')::int > 0 and not coalesce((select r.lists from screening_runs as r order by r.seq desc limit 1), '[]')
        @> jsonb_build_array(jsonb_build_object('source', v.source, 'version', v.version))`),
  },
  {
    job: 'freeze a client under a confirmed match',
    find: rowsOf(sql`
      select id, reference_no as record from companies where status = 'active' and archived_at is null
        and id in (select company_id from alerts where status = 'frozen' and froze_client)`),
  },
  {
    job: 'screen application',
    orAnyOf: ['screen applications again'],
    find: rowsOf(sql`
      select id, reference_no as record from applications
      where stage in (${sql.join(IN_REVIEW)}) and screening in ('wait', 'held') and ${SCREENING_WORKS}
        and coalesce(${ticketOn('applications')}, 'passed') = 'passed'`),
  },
  {
    job: "follow an application's company",
    find: rowsOf(sql`
      select company_id as id, reference_no as record from applications
      where not welcomed and company_id in (select id from companies where status = 'active')`),
  },
  {
    job: "close a leaver's keys and webhooks",
    find: rowsOf(sql`
      select user_id as id, record from (select * from (
        select user_id, company_id, created_at, 'The API key ' || id as record from api_keys where revoked_at is null
        union all select user_id, company_id, created_at, 'The webhook ' || id from webhooks where removed_at is null
      ) as made where not exists (
        select from memberships as m join users on users.id = m.user_id
        where (m.user_id, m.company_id) = (made.user_id, made.company_id) and m.status = 'active' and users.active
      ) offset 0) as made where ${befellMaker('user.membershipChanged', 'user.accessChanged')}`),
  },
  {
    job: 'revoke keys on a password reset',
    find: (context) =>
      rowsOf(sql`
        select user_id as id, 'The API key ' || made.id as record from (
          select k.* from api_keys as k join users on users.id = user_id
          where revoked_at is null and expires_at > ${context.now} and k.created_at < password_changed_at offset 0
        ) as made where ${befellMaker(PASSWORD_RESET)}`)(context),
  },
];

const MESSAGES: Wait[] = [
  {
    job: 'send mail',
    find: rowsOf(sql`select id, 'The mail ' || id as record from mails where sent_at is null`),
  },
  {
    job: 'send account mail',
    find: rowsOf(sql`select id, 'The mail ' || id as record from account_messages where channel = 'email'`),
  },
  {
    job: 'send text message',
    find: rowsOf(sql`select id, 'The text ' || id as record from account_messages where channel = 'sms'`),
  },
];

export const WAITS = [...PAYMENTS, ...DEALS, ...MONEY_IN, ...CLIENTS, ...MESSAGES];
