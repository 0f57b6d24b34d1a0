import type { Hit } from '#shared/modules/compliance/monitoring/contract';
import type { Party } from '#shared/modules/compliance/screening/party';
import type { CommandContext } from '#gateway/platform/commands/context';
import { getCompany } from '../../parties/clients/index.js';
import { copyClearances, keepStopsStill, questionIn, screenParties } from '../screening/index.js';
import type { Alert } from './alert.js';
import { addHits, raiseAlert } from './commands/raise.js';
import { stopAccountsOf } from './commands/stop.js';
import { recordFlow, type Movement } from './movements.js';
import { openHitsOn } from './obstacles.js';
import { partiesOfClient } from './parties.js';
import { firingKeyOf, firingsOf } from './rules/run.js';
import { enabledRules } from './rules/store.js';
import { holdsOn } from './store.js';

/** `held` means that a ticket is undecided or confirmed. `wait` means that screening could not run. */
export type Verdict = 'clear' | 'held' | 'wait';

const isHolding = (alert: Alert | undefined) => alert?.status === 'open' || alert?.status === 'frozen';

/** For each party, all that compliance has yet to answer. A payer is also in question while its account is. */
export async function questionsOn(
  context: CommandContext,
  parties: readonly { companyId: string; party: Party }[],
): Promise<Hit[][] | undefined> {
  const hits = await screenParties(context, parties);
  for (const [at, { companyId, party }] of parties.entries())
    if (party.role === 'payer' && party.account)
      hits?.[at]?.push(...(await openHitsOn(context, companyId, party.account)));
  return hits;
}

async function hitsOn(
  context: CommandContext,
  companyId: string,
  parties: readonly Party[],
): Promise<Hit[] | undefined> {
  const hits = await questionsOn(
    context,
    parties.map((party) => ({ companyId, party })),
  );
  return (
    hits &&
    [...new Map(hits.flat().map((hit) => [questionIn(hit), hit])).values()].sort(
      (one, other) => other.score - one.score,
    )
  );
}

/**
 * Screens a movement's parties and runs the rules. The caller holds the company's lock, and may ask any number of
 * times: what compliance has passed does not hold the same movement again.
 */
export async function monitorMovement(context: CommandContext, movement: Movement): Promise<Verdict> {
  const { kind, id, referenceNo, companyId, amount, counterparty, otherParties = [] } = movement;
  const earlier = await holdsOn(context, id);
  const [latest] = earlier;
  const theirs: Party | null = counterparty && {
    ...counterparty,
    role: kind === 'payment' ? 'beneficiary' : 'payer',
  };
  if (latest?.status === 'frozen') {
    if (theirs?.account) await stopAccountsOf(context, latest, theirs);
    return 'held';
  }

  // A payment asks again as it leaves, but nothing follows the crediting of a deposit.
  if (kind === 'deposit') await keepStopsStill(context);
  const ours = await partiesOfClient(context, companyId);
  const hits = await hitsOn(context, companyId, [
    ...(theirs ? [theirs] : []),
    ...otherParties,
    ...ours.map(({ party }) => party),
  ]);
  if (latest?.status === 'open') {
    // A rejection sends the money back unscreened, so the ticket must show a payer who was named after it opened.
    await context.tx
      .updateTable('alerts')
      .set({ counterparty: JSON.stringify(theirs) })
      .where('id', '=', latest.id)
      .execute();
    await addHits(context, latest.id, hits ?? []);
    return 'held';
  }
  if (!hits) return 'wait';

  const { flow, isNew } = await recordFlow(context, movement);
  const rules = await enabledRules(context);
  const passed = earlier.flatMap(({ status, firings }) =>
    status === 'passed' ? firings.map(({ key }) => key) : [],
  );
  const holding = await firingsOf(
    context,
    rules.filter((rule) => rule.mode === 'realTime' && !passed.includes(firingKeyOf(rule, flow))),
    flow,
  );
  const noticed = isNew
    ? await firingsOf(
        context,
        rules.filter((rule) => rule.mode === 'retrospective'),
        flow,
      )
    : [];

  const subject = {
    companyId,
    clientName: ours[0]?.clientName ?? (await getCompany(context, companyId)).name,
    subjectKind: kind,
    subjectId: id,
    subjectReferenceNo: referenceNo,
    counterpartyName: flow.counterpartyName,
    currency: amount.currency,
    minor: amount.minor,
  };
  if (noticed.length > 0) await raiseAlert(context, { ...subject, queue: 'retrospective', firings: noticed });
  if (hits.length + holding.length === 0) return 'clear';
  await raiseAlert(
    context,
    { ...subject, queue: 'realTime', counterparty: theirs, hits, firings: holding },
    movement.note,
  );
  return 'held';
}

export interface Applicant {
  readonly id: string;
  readonly referenceNo: string;
  readonly name: string;
  /** The applicant itself, and its owners and contacts. */
  readonly parties: readonly Party[];
}

/** Until there is a company, the application stands in for one: its id is the lock, and owns the cleared names. */
export async function screenApplicant(
  context: CommandContext,
  { id, referenceNo, name, parties }: Applicant,
): Promise<Verdict> {
  await context.lockCompany(id);
  if (isHolding((await holdsOn(context, id))[0])) return 'held';
  const hits = await hitsOn(context, id, parties);
  if (!hits) return 'wait';
  if (hits.length === 0) return 'clear';
  await raiseAlert(context, {
    queue: 'screening',
    companyId: id,
    clientName: name,
    subjectKind: 'application',
    subjectId: id,
    subjectReferenceNo: referenceNo,
    hits,
  });
  return 'held';
}

/** The false positives that were cleared on an application stay cleared for the company that it becomes. */
export async function adoptApplicant(
  context: CommandContext,
  applicationId: string,
  companyId: string,
): Promise<void> {
  const parties = (await partiesOfClient(context, companyId)).map(({ party }) => party);
  await copyClearances(context, applicationId, companyId, parties);
}
