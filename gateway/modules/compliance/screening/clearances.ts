import type { Insertable } from 'kysely';
import { refusals } from '#shared/contract/refusal';
import type { Hit } from '#shared/modules/compliance/monitoring/contract';
import type { Party } from '#shared/modules/compliance/screening/party';
import type { CommandContext, ReadContext } from '#gateway/platform/commands/context';
import type { Tables } from '#gateway/platform/db/tables';
import { listedKeyOf, questionIn, questionOf } from './question.js';

/** Those that apply to somebody, each with the question that it answers. */
async function clearancesOf({ tx }: ReadContext, companyIds: readonly string[]) {
  const rows = await tx.selectFrom('clearances').selectAll().where('companyId', 'in', companyIds).execute();
  return rows.flatMap(({ party, listedKey, ...row }) =>
    party && listedKey ? { ...row, party, listedKey, question: questionOf(party, listedKey) } : [],
  );
}

/** Leaves out what compliance has cleared for each company. Nothing clears an account that is certainly stopped. */
export async function withoutCleared(
  context: ReadContext,
  found: readonly { companyId: string; hits: Hit[] }[],
): Promise<Hit[][]> {
  const companyIds = found.filter(({ hits }) => hits.length > 0).map(({ companyId }) => companyId);
  const cleared = companyIds.length === 0 ? [] : await clearancesOf(context, companyIds);
  const answered = new Set(cleared.map(({ companyId, question }) => companyId + question));
  return found.map(({ companyId, hits }) =>
    hits.filter((hit) => hit.stop?.isCertain === true || !answered.has(companyId + questionIn(hit))),
  );
}

async function remember(
  context: CommandContext,
  rows: readonly Insertable<Tables['clearances']>[],
): Promise<void> {
  if (rows.length === 0) return;
  const added = await context.tx
    .insertInto('clearances')
    .values(rows)
    .onConflict((conflict) => conflict.doNothing())
    .returningAll()
    .execute();
  for (const after of added)
    context.changed({ type: 'clearance.created', id: after.id, staffOnly: true, after });
}

/** Remembers false positives for one client, until the party, its account or the list's entry changes. */
export function clearHits(
  context: CommandContext,
  companyId: string,
  hits: readonly Hit[],
  comment: string,
): Promise<void> {
  return remember(
    context,
    hits
      .filter(({ stop }) => !stop?.isCertain)
      .map((hit) => ({
        companyId,
        source: hit.source,
        listedName: hit.listedName,
        hitKey: questionIn(hit),
        listedKey: listedKeyOf(hit),
        party: JSON.stringify(hit.party.role === 'bank' ? { ...hit.party, account: null } : hit.party),
        partyName: hit.party.name,
        comment: hit.passedWith ?? comment,
        clearedBy: context.actor.name,
        createdAt: context.now,
      })),
  );
}

/** A match that is confirmed is no longer a false positive, whoever passed it before. */
export async function unclearHits(
  context: CommandContext,
  companyId: string,
  hits: readonly Hit[],
): Promise<void> {
  const confirmed = hits.map(questionIn);
  for (const { id, question } of await clearancesOf(context, [companyId]))
    if (confirmed.includes(question)) await forgetClearance(context, id);
}

/** Gives an applicant's clearances to the parties of the company that it has become, who now have records. */
export async function copyClearances(
  context: CommandContext,
  fromId: string,
  companyId: string,
  parties: readonly Party[],
): Promise<void> {
  const rows = (await clearancesOf(context, [fromId])).flatMap(({ id, seq, question, ...row }) =>
    parties
      .filter((party) => questionOf({ ...party, recordId: null }, row.listedKey) === question)
      .map((party) => ({
        ...row,
        companyId,
        party: JSON.stringify(party),
        hitKey: questionOf(party, row.listedKey),
      })),
  );
  await remember(context, rows);
}

export async function forgetClearance(context: CommandContext, id: string): Promise<null> {
  const before = await context.tx
    .deleteFrom('clearances')
    .where('id', '=', id)
    .returningAll()
    .executeTakeFirst();
  if (!before) throw refusals.notFound();
  context.changed({ type: 'clearance.forgotten', id, staffOnly: true, before });
  return null;
}
