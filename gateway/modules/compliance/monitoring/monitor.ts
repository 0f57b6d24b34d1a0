import { partition } from 'es-toolkit/array';
import type { Hit } from '#shared/modules/compliance/monitoring/contract';
import type { Party } from '#shared/modules/compliance/screening/party';
import type { CommandContext } from '#gateway/platform/commands/context';
import { getCompany } from '../../parties/clients/index.js';
import { copyClearances, keepStopsStill, questionIn, screenParties } from '../screening/index.js';
import type { Alert } from './alert.js';
import { addHits, raiseAlert } from './commands/raise.js';
import { stopAccountsOf } from './commands/stop.js';
import { recordFlows, type Movement } from './movements.js';
import { openHitsOn } from './obstacles.js';
import { partiesOfClient } from './parties.js';
import { isPep, reviewPeps } from './peps.js';
import { firingKeyOf, firingsOf } from './rules/run.js';
import { enabledRules } from './rules/store.js';
import { holdsOn, type Hold } from './store.js';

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

/** Each question once, the closest match first. */
const distinct = (hits: readonly Hit[][]) =>
  [...new Map(hits.flat().map((hit) => [questionIn(hit), hit])).values()].sort(
    (one, other) => other.score - one.score,
  );

const questionsFor = (context: CommandContext, companyId: string, parties: readonly Party[]) =>
  questionsOn(
    context,
    parties.map((party) => ({ companyId, party })),
  );

interface Case {
  readonly movement: Movement;
  /** Its tickets, the latest first. */
  readonly earlier: readonly Hold[];
  readonly theirs: Party | null;
}

const partiesTo = ({ movement, theirs }: Case) => [
  ...(theirs ? [theirs] : []),
  ...(movement.otherParties ?? []),
];

/** Runs the rules on movements that have been screened, and raises their tickets. Gives the ids of those that are clear. */
async function applyRules(
  context: CommandContext,
  clientName: string,
  screened: readonly (Case & { readonly hits: Hit[] })[],
): Promise<string[]> {
  const cases = await recordFlows(context, screened);
  const firings = await firingsOf(context, await enabledRules(context), (rule) =>
    cases.flatMap(({ flow, isNew, earlier }) => {
      if (rule.mode === 'retrospective') return isNew ? flow : [];
      const isPassed = earlier.some(
        (ticket) =>
          ticket.status === 'passed' && ticket.firings.some(({ key }) => key === firingKeyOf(rule, flow)),
      );
      return isPassed ? [] : flow;
    }),
  );

  const clear: string[] = [];
  for (const { movement, flow, theirs, hits } of cases) {
    const { kind, id, referenceNo, companyId, amount, note } = movement;
    const [holding, noticed] = [firings.realTime.get(id) ?? [], firings.retrospective.get(id) ?? []];
    const subject = {
      companyId,
      clientName,
      subjectKind: kind,
      subjectId: id,
      subjectReferenceNo: referenceNo,
      counterpartyName: flow.counterpartyName,
      currency: amount.currency,
      minor: amount.minor,
    };
    if (noticed.length > 0)
      await raiseAlert(context, { ...subject, queue: 'retrospective', firings: noticed });
    if (hits.length + holding.length === 0) clear.push(id);
    else
      await raiseAlert(
        context,
        { ...subject, queue: 'realTime', counterparty: theirs, hits, firings: holding },
        note,
      );
  }
  return clear;
}

/**
 * Screens the parties of a company's movements and runs the rules, as if on each in turn. The caller holds the company's
 * lock, and may ask any number of times: what compliance has passed does not hold the same movement again.
 */
export async function monitorMovements(
  context: CommandContext,
  companyId: string,
  movements: readonly Movement[],
): Promise<Map<string, Verdict>> {
  const verdicts = new Map<string, Verdict>(movements.map(({ id }) => [id, 'held']));
  const holds = await holdsOn(context, ...verdicts.keys());
  const cases: Case[] = [];
  for (const movement of movements) {
    const { id, kind, counterparty } = movement;
    const earlier = holds.filter(({ subjectId }) => subjectId === id);
    const theirs: Party | null = counterparty && {
      ...counterparty,
      role: kind === 'payment' ? 'beneficiary' : 'payer',
    };
    if (earlier[0]?.status !== 'frozen') cases.push({ movement, earlier, theirs });
    else if (theirs?.account) await stopAccountsOf(context, earlier[0], theirs);
  }
  if (cases.length === 0) return verdicts;

  // A payment asks again as it leaves, but nothing follows the crediting of a deposit.
  if (cases.some(({ movement }) => movement.kind === 'deposit')) await keepStopsStill(context);
  const ours = await partiesOfClient(context, companyId);
  const others = cases.flatMap(partiesTo);
  const found = await questionsFor(context, companyId, [...others, ...ours.map(({ party }) => party)]);
  const onClient = found?.splice(others.length) ?? [];
  const screened = [];
  for (const each of cases) {
    const hits = found && distinct([...found.splice(0, partiesTo(each).length), ...onClient]);
    const [latest] = each.earlier;
    if (latest?.status === 'open') {
      // A rejection sends the money back unscreened, so the ticket must show a payer who was named after it opened.
      await context.tx
        .updateTable('alerts')
        .set({ counterparty: JSON.stringify(each.theirs) })
        .where('id', '=', latest.id)
        .execute();
      await addHits(context, latest.id, hits ?? []);
    } else if (hits) screened.push({ ...each, hits });
    else verdicts.set(each.movement.id, 'wait');
  }
  if (screened.length === 0) return verdicts;

  const clientName = ours[0]?.clientName ?? (await getCompany(context, companyId)).name;
  for (const id of await applyRules(context, clientName, screened)) verdicts.set(id, 'clear');
  return verdicts;
}

export async function monitorMovement(context: CommandContext, movement: Movement): Promise<Verdict> {
  return (await monitorMovements(context, movement.companyId, [movement])).get(movement.id) ?? 'wait';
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
  const asked = parties.map((party) => ({ companyId: id, party }));
  const found = await screenParties(context, asked, { withPeps: true });
  if (!found) return 'wait';
  const [peps, hits] = partition(distinct(found), isPep);
  const subject = {
    companyId: id,
    clientName: name,
    subjectKind: 'application',
    subjectId: id,
    subjectReferenceNo: referenceNo,
  } as const;
  await reviewPeps(context, subject, peps);
  if (hits.length === 0) return 'clear';
  await raiseAlert(context, { ...subject, queue: 'screening', hits });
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
