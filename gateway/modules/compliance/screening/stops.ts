// A confirmed match stops its account for every client of the tenant, under any name.
import { sql, type Expression } from 'kysely';
import type { Hit } from '#shared/modules/compliance/monitoring/contract';
import type { Party, PartyAccount } from '#shared/modules/compliance/screening/party';
import type { CommandContext, ReadContext } from '#gateway/platform/commands/context';
import { questionIn, STOP_KEY } from './question.js';
import { SCREEN_AGAIN } from './store.js';

/** Their id is that of the ticket. */
export const [ACCOUNT_STOPPED, STOP_LIFTED] = ['stoppedAccount.added', 'stoppedAccount.lifted'];

const lockOf = ({ tenantId }: ReadContext) => sql`hashtextextended(${`stops of ${tenantId}`}, 0)`;

/**
 * A stop is made under another company's lock. Whatever moves money because it finds none calls this after locking
 * its own companies, so that a confirmation is either seen, or waits until the money has moved.
 */
export async function keepStopsStill(context: CommandContext): Promise<void> {
  await sql`select pg_advisory_xact_lock_shared(${lockOf(context)})`.execute(context.tx);
}

/** The stops `s` that an account, as JSON, is or may be. It ends inside a `where` clause. */
function stopsLike(account: Expression<unknown>) {
  const digits = sql`(select account_digits(${account}))`;
  return sql`stopped_accounts s where (strpos(s.digits, ${digits}) > 0 or strpos(${digits}, s.digits) > 0)
    and account_likeness(s.account, ${account}) is not null`;
}

export const resemblesStop = (alertId: string, account: Expression<unknown>) =>
  sql<boolean>`exists (select from ${stopsLike(account)} and s.alert_id = ${alertId})`;

/** The reference of the ticket that stops the account. An officer can rule out, for a client, a stop that is not certain. */
export function stopOn(companyId: Expression<unknown>, account: Expression<unknown>) {
  return sql<string | null>`(select s.reference_no from ${stopsLike(account)}
    and (account_likeness(s.account, ${account}) = 'same' or not exists (
      select from clearances c where c.company_id = ${companyId} and c.listed_key = ${STOP_KEY} || s.alert_id
        and account_likeness(c.party -> 'account', ${account}) is not null
        and c.party #>> '{account,bankCode}' = ${account} ->> 'bankCode'))
    order by s.seq limit 1)`;
}

interface Found {
  readonly place: number;
  readonly alertId: string;
  readonly referenceNo: string;
  readonly account: PartyAccount;
  readonly hit: Hit;
  readonly isCertain: boolean;
}

function hitOf(party: Party, { hit: confirmed, place, ...found }: Found): Hit {
  const stop = { ...found, name: confirmed.party.name };
  const text = `The account ${stop.isCertain ? 'is' : 'may be'} that of ${stop.name}, confirmed on ${stop.referenceNo}`;
  const hit = {
    ...confirmed,
    party,
    stop,
    score: 1,
    reasons: [{ text, effect: 0 }],
    ourWords: [{ text: party.name, mark: 'same' as const }],
    birth: null,
    country: null,
    idNumber: null,
    passedWith: null,
  };
  return { ...hit, key: questionIn(hit) };
}

/** For each party, the first stop that its account certainly is, or else all that it may be. */
export async function stopHitsOn({ tx }: ReadContext, parties: readonly Party[]): Promise<Hit[][]> {
  if (parties.every(({ account }) => !account)) return parties.map(() => []);
  const { rows } = await sql<Found>`
    select (place - 1)::int as place, found.*
    from jsonb_array_elements(${JSON.stringify(parties.map(({ account }) => account ?? {}))}::jsonb) with ordinality as p (given, place),
    lateral (
      select s.alert_id, s.reference_no, s.account, s.hit, account_likeness(s.account, given) = 'same' as is_certain
      from ${stopsLike(sql`given`)} order by s.seq) as found`.execute(tx);
  return parties.map((party, at) => {
    const found = rows.filter(({ place }) => place === at);
    const certain = found.find(({ isCertain }) => isCertain);
    return (certain ? [certain] : found).map((each) => hitOf(party, each));
  });
}

export async function stopAccount(
  context: CommandContext,
  { id: alertId, referenceNo }: { id: string; referenceNo: string },
  hit: Hit,
  account: PartyAccount,
): Promise<void> {
  const { tx, tenantId, now } = context;
  await sql`select pg_advisory_xact_lock(${lockOf(context)})`.execute(tx);
  const json = JSON.stringify(account);
  const added = await tx
    .insertInto('stoppedAccounts')
    .values({
      alertId,
      referenceNo,
      account: json,
      digits: sql`account_digits(${json})`,
      hit: JSON.stringify(hit),
      createdAt: now,
    })
    .onConflict((conflict) => conflict.doNothing())
    .returning('id')
    .executeTakeFirst();
  if (!added) return;
  context.changed({ type: ACCOUNT_STOPPED, id: alertId, staffOnly: true, after: account });
  context.changed({ type: SCREEN_AGAIN, id: tenantId, staffOnly: true });
}

export async function liftStops(context: CommandContext, alertId: string): Promise<void> {
  const lifted = await context.tx
    .deleteFrom('stoppedAccounts')
    .where('alertId', '=', alertId)
    .returning('account')
    .execute();
  if (lifted.length > 0)
    context.changed({ type: STOP_LIFTED, id: alertId, staffOnly: true, before: { lifted } });
}
