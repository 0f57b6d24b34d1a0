import { randomUUID } from 'node:crypto';
import { partition } from 'es-toolkit/array';
import { dateIn } from '#shared/calendar/zone';
import type { Hit } from '#shared/modules/compliance/monitoring/contract';
import { screeningRefusals } from '#shared/modules/compliance/screening/contract';
import type { CommandContext } from '#gateway/platform/commands/context';
import { listsInForce, questionIn, screenParties } from '../screening/index.js';
import { tenantOf } from '../../parties/tenants/index.js';
import { addHits, raiseAlert } from './commands/raise.js';
import { partiesAfter, type KnownParty } from './parties.js';
import { isPep, reviewPeps } from './peps.js';
import { holdsOn, type ScreeningRun } from './store.js';

export const RUN_ADVANCED = 'screeningRun.advanced';

/** A step is one transaction, and must be short enough to keep no payment waiting. */
const PARTIES_PER_STEP = 100;

const subjectOf = ({ id, companyId, clientName, clientReferenceNo }: KnownParty) =>
  ({
    companyId,
    clientName,
    subjectKind: 'party',
    subjectId: id,
    subjectReferenceNo: clientReferenceNo,
  }) as const;

/** Opens a ticket, or adds to the party's open one. A match that is already open or confirmed is not raised twice. */
async function report(
  context: CommandContext,
  known: KnownParty,
  found: readonly Hit[],
  runId: string | null,
): Promise<boolean> {
  const { id, companyId, party } = known;
  await context.lockCompany(companyId);
  const earlier = await holdsOn(context, id);
  // A ticket that was passed while this step waited for the lock has cleared its matches since they were screened.
  const [uncleared = []] = earlier.some(({ status }) => status !== 'open')
    ? ((await screenParties(context, [known])) ?? [])
    : [found];
  const raised = earlier.flatMap(({ status, hits }) =>
    status === 'open' || status === 'frozen' ? hits.map(questionIn) : [],
  );
  // A party that is confirmed needs no second ticket to say that its account is stopped.
  const isConfirmed = earlier.some(({ status }) => status === 'frozen');
  const hits = uncleared.filter((hit) => !raised.includes(questionIn(hit)) && !(hit.stop && isConfirmed));
  if (hits.length === 0) return false;

  const open = earlier.find(({ status }) => status === 'open');
  if (open) {
    await addHits(context, open.id, hits, runId);
  } else {
    await raiseAlert(context, {
      ...subjectOf(known),
      queue: 'screening',
      hits,
      runId,
      counterpartyName: party.name,
    });
  }
  return true;
}

/** Returns the number of tickets raised or added to, or undefined when screening could not run. */
export async function screenKnownParties(
  context: CommandContext,
  parties: readonly KnownParty[],
  runId: string | null = null,
): Promise<number | undefined> {
  const inLockOrder = parties.toSorted((one, other) => one.companyId.localeCompare(other.companyId));
  const hits = await screenParties(context, inLockOrder, { withPeps: true });
  if (!hits) return undefined;
  let tickets = 0;
  for (const [at, known] of inLockOrder.entries()) {
    const [peps, listed] = partition(hits[at] ?? [], isPep);
    if (listed.length > 0 && (await report(context, known, listed, runId))) tickets++;
    await reviewPeps(context, subjectOf(known), peps);
  }
  return tickets;
}

async function latestRun(context: CommandContext): Promise<ScreeningRun | undefined> {
  await context.lockCompany(`screening runs of ${context.tenantId}`);
  return context.tx
    .selectFrom('screeningRuns')
    .selectAll()
    .orderBy('seq', 'desc')
    .limit(1)
    .executeTakeFirst();
}

/** Screens the next parties of the run in hand. Its event brings the next step. */
export async function advanceRun(context: CommandContext): Promise<void> {
  const run = await latestRun(context);
  if (run?.status !== 'running') return;
  const parties = await partiesAfter(context, run.lastPartyId, PARTIES_PER_STEP);
  const tickets = await screenKnownParties(context, parties, run.id);
  if (tickets === undefined) return;

  const isDone = parties.length < PARTIES_PER_STEP;
  const after = {
    lastPartyId: parties.at(-1)?.id ?? null,
    parties: run.parties + parties.length,
    tickets: run.tickets + tickets,
    status: isDone ? ('finished' as const) : run.status,
    finishedAt: isDone ? context.now : null,
  };
  await context.tx.updateTable('screeningRuns').set(after).where('id', '=', run.id).execute();
  context.changed({
    type: isDone ? 'screeningRun.finished' : RUN_ADVANCED,
    id: run.id,
    staffOnly: true,
    after,
  });
}

/** A new run takes the place of an unfinished one, which began against other lists or on another day. */
export async function startRun(
  context: CommandContext,
  cause: ScreeningRun['cause'],
): Promise<ScreeningRun | undefined> {
  const { tx, now } = context;
  const latest = await latestRun(context);
  const day = dateIn((await tenantOf(context)).timeZone, now);
  if (cause === 'daily' && (latest?.day === day || latest?.status === 'running')) return undefined;
  const lists = (await listsInForce(context)).map(({ source, version }) => ({ source, version }));
  const versionsOf = (each: typeof lists) => each.map(({ source, version }) => source + version).join();
  if (
    lists.length === 0 ||
    (cause === 'listChange' && latest && versionsOf(latest.lists) === versionsOf(lists))
  )
    return undefined;

  if (latest?.status === 'running') {
    await tx
      .updateTable('screeningRuns')
      .set({ status: 'superseded', finishedAt: now })
      .where('id', '=', latest.id)
      .execute();
    context.changed({ type: 'screeningRun.superseded', id: latest.id, staffOnly: true });
  }
  const run: ScreeningRun = {
    id: randomUUID(),
    cause,
    status: 'running',
    day,
    lists,
    lastPartyId: null,
    parties: 0,
    tickets: 0,
    finishedAt: null,
    createdAt: now,
  };
  await tx
    .insertInto('screeningRuns')
    .values({ ...run, lists: JSON.stringify(lists) })
    .execute();
  context.changed({ type: RUN_ADVANCED, id: run.id, staffOnly: true, after: run });
  return run;
}

export async function startRunNow(context: CommandContext): Promise<ScreeningRun> {
  const run = await startRun(context, 'manual');
  if (!run) throw screeningRefusals.noListLoaded();
  return run;
}
