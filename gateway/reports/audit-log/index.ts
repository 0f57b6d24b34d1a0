import { sql, type RawBuilder } from 'kysely';
import { MATTER_READERS, sees } from '#shared/access/sight';
import { searchAuditLog } from '#shared/modules/parties/audit/contract';
import { addDays } from '#shared/calendar/date';
import { momentIn } from '#shared/calendar/zone';
import type { ParsedInputOf } from '#shared/contract/endpoint';
import { may, type User } from '#gateway/platform/actor';
import type { ReadContext } from '#gateway/platform/commands/context';
import { contains } from '#gateway/platform/db/search';
import type { Page } from '#gateway/platform/http/route';
import type { Module } from '#gateway/platform/module';
import { stretchesWith } from '../../modules/parties/audit/index.js';
import { presentEntries, type StoredEntry } from './present.js';

const ABOUT_A_MATTER = sql`action ~* 'suspicious ?matters' or details @? '$[*].type ? (@ starts with "suspiciousMatter.")'`;

const TOPICS = 'alert|alertDecided|clientTickets|clearance|stoppedAccount|walletHold|screeningRun';
const STEPS = `payment[.](screened|held|passed|frozen|unfrozen|waiting|resumed)|deposit[.](held|approved|rejected|frozen)|refund[.]resumed`;

/** The chain covers an entry whole, so one that shows compliance's hand in any of its changes is left out whole. */
const ABOUT_COMPLIANCE = sql`action ~ ' (compliance/alerts|company/companies/(un)?freeze)/' or details @? ${`$[*] ? (
  @.sight == "compliance" || @.type like_regex "^((${TOPICS})[.]|(${STEPS})$)"
  || @.type like_regex "^(payment|company)[.]" && (@.*.status == "held" || @.*.status == "frozen")
  || @.*.screening == "held" || @.type == "application.screened"
  || @.type starts with "application." && @.after.screening != "notRun")`}::jsonpath`;

/** A change records only the fields that differ, so a reference appears once: where its record was created. */
async function idsNamedBy(context: ReadContext, words: string): Promise<string[]> {
  if (!/^[A-Z]{2,3}-\w{8}$/i.test(words)) return [];
  const [referenceNo, ids] = [words.toUpperCase(), new Set<string>()];
  for (const [first, last] of await stretchesWith(context, [referenceNo])) {
    const { rows } = await sql<{ id: string | null }>`
      select change ->> 'id' as id from audit_log, jsonb_array_elements(details) change
      where seq between ${first} and ${last}
        and details @> ${JSON.stringify([{ after: { referenceNo } }])}::jsonb and change #>> '{after,referenceNo}' = ${referenceNo}`.execute(
      context.tx,
    );
    for (const { id } of rows) if (id !== null) ids.add(id);
  }
  return [...ids];
}

/** The log is read in the order of `seq`, so a period is found by the entries at its two ends. */
async function isDuring({ tx }: ReadContext, period: RawBuilder<unknown>): Promise<RawBuilder<unknown>> {
  // The additions keep the planner from walking the whole log for its least and greatest.
  const { rows } = await sql<Record<'first' | 'last', bigint | null>>`
    select min(seq + 0) as first, max(seq + 0) as last from audit_log where ${period}`.execute(tx);
  return sql`${period} and seq between ${rows[0]?.first ?? 1} and ${rows[0]?.last ?? 0}`;
}

/** An amount is kept as text, and mostly in minor units: `1,250.00` is `"125000"`. */
function amountsNamedBy(words: string): string[] {
  if (!/^\d{1,3}(,?\d{3})*\.\d{2,3}$/.test(words)) return [];
  const plain = words.replaceAll(',', '');
  return [`"${plain}"`, `"${BigInt(plain.replace('.', ''))}"`];
}

async function search(
  context: ReadContext<User>,
  { query }: ParsedInputOf<typeof searchAuditLog>,
): Promise<Page> {
  const { tx, actor } = context;
  const { limit, from, to, outcome, by, after } = query;
  const tests: RawBuilder<unknown>[] = [sql`true`];
  if (from ?? to) {
    const since = from ? momentIn(actor.timeZone, from, '00:00') : '-infinity';
    const until = to ? momentIn(actor.timeZone, addDays(to, 1), '00:00') : 'infinity';
    tests.push(await isDuring(context, sql`at >= ${since}::timestamptz and at < ${until}::timestamptz`));
  }
  if (outcome) tests.push(sql`outcome = ${outcome}`);
  if (by) tests.push(by === 'system' ? sql`actor_id is null` : sql`actor_id is not null`);
  if (after) tests.push(sql`seq < (select seq from audit_log where id = ${after})`);
  const words = query.search
    ? [query.search, ...amountsNamedBy(query.search), ...(await idsNamedBy(context, query.search))]
    : undefined;
  if (words) {
    tests.push(
      sql`(${sql.join(
        words.map((each) => contains(['actorName', 'action', 'hash', sql`details::text`], each)),
        sql` or `,
      )})`,
    );
  }
  if (!may(actor, MATTER_READERS)) tests.push(sql`not (${ABOUT_A_MATTER})`);
  if (!sees(actor, 'compliance')) tests.push(sql`not (${ABOUT_COMPLIANCE})`);

  const stretches = words && (await stretchesWith(context, words));
  const rows: StoredEntry[] = [];
  for (const within of stretches?.map(([first, last]) => sql`seq between ${first} and ${last}`) ?? [
    sql`true`,
  ]) {
    const found = await sql<StoredEntry>`
      select id, position, at, actor_name, action, outcome, details from audit_log
      where ${sql.join([within, ...tests], sql` and `)} order by seq desc limit ${limit + 1 - rows.length}`.execute(
      tx,
    );
    if (rows.push(...found.rows) > limit) break;
  }
  return {
    rows: await presentEntries(context, rows.slice(0, limit)),
    paging: { limit, next: rows.length > limit ? (rows[limit - 1]?.id ?? null) : null },
  };
}

export const auditLog: Module = { routes: [{ kind: 'read', endpoint: searchAuditLog, serve: search }] };
