import {
  ALERT_STEPS,
  monitoringRefusals,
  type RUN_CAUSES,
  type RUN_STATUSES,
  type SubjectKind,
} from '#shared/modules/compliance/monitoring/contract';
import type { CalendarDate } from '#shared/calendar/date';
import type { ListSource } from '#shared/modules/compliance/screening/match';
import { money } from '#shared/money/money';
import type { CommandContext, ReadContext } from '#gateway/platform/commands/context';
import { isAmong } from '#gateway/platform/db/sets';
import type { TableOf } from '#gateway/platform/db/tables';
import { proposalStore } from '#gateway/platform/proposals/store';
import { proposesItself, stepsOf } from '#gateway/platform/proposals/watch';
import { recordStore } from '#gateway/platform/records/record-store';
import { mayDecide, type Alert } from './alert.js';
import { creditedDeposit } from './questions.js';

export interface ScreeningRun {
  readonly id: string;
  readonly cause: (typeof RUN_CAUSES)[number];
  readonly status: (typeof RUN_STATUSES)[number];
  readonly day: CalendarDate;
  readonly lists: { source: ListSource; version: number }[];
  /** Parties are screened in the order of their ids, and this one was the last. */
  readonly lastPartyId: string | null;
  readonly parties: number;
  readonly tickets: number;
  readonly finishedAt: Date | null;
  readonly createdAt: Date;
}

declare module '#gateway/platform/db/tables' {
  interface Tables {
    alerts: TableOf<Alert, 'timeline' | 'hits' | 'firings' | 'attachments' | 'counterparty'>;
    screeningRuns: TableOf<ScreeningRun, 'lists'>;
  }
}

export const releases = proposalStore(['freezeRelease'], {
  refusals: { made: monitoringRefusals.secondOfficerNeeded },
});

const watchRelease = proposesItself<Alert>(releases, {
  waitOf(alert) {
    const { status, currency, minor, counterpartyName, clientName } = alert;
    const madeBy = stepsOf(alert, 'releaseApproved').slice(-1);
    if (status !== 'frozen' || madeBy.length === 0) return undefined;
    return {
      madeBy,
      summary: `Release the freeze on ${counterpartyName ?? clientName}`,
      figures: { Amount: currency && minor !== null ? money(currency, minor) : null },
    };
  },
});

export const alerts = recordStore<Alert>({
  table: 'alerts',
  topic: 'alert',
  jsonColumns: ['hits', 'firings', 'attachments', 'counterparty'],
  staffOnlySteps: ALERT_STEPS,
  proposals: [watchRelease],
});

/** The event that tells a subject's owner of a decision. Its id is the subject's, and `latestAlertOn` has the rest. */
export const decidedOn = (kind: SubjectKind) => `alertDecided.${kind}`;

/** A ticket that can keep a client's money from leaving was raised or added to, or was decided. Their id is the client's. */
export const [CLIENT_QUESTIONED, CLIENT_ANSWERED] = ['clientTickets.raised', 'clientTickets.decided'];

/** An officer confirmed the matches of the ticket with this id, or two released it. */
export const MATCH_DECIDED = 'alertDecided.match';

export function announceDecision(
  context: CommandContext,
  { queue, subjectKind, subjectId, companyId }: Alert,
): void {
  if (queue === 'retrospective') return;
  context.changed({ type: decidedOn(subjectKind), id: subjectId, staffOnly: true });
  context.changed({ type: CLIENT_ANSWERED, id: companyId, staffOnly: true });
}

export function ticketsOf(
  { tx }: ReadContext,
  companyId: string,
  status: 'open' | 'frozen',
): Promise<Alert[]> {
  return tx
    .selectFrom('alerts')
    .selectAll()
    .where((where) => where.and({ companyId, status }))
    .where('queue', '!=', 'retrospective')
    .execute();
}

export type Hold = Alert & { readonly status: Exclude<Alert['status'], 'escalated'> };

/** The tickets that hold these subjects, or once did, the latest first. */
export function holdsOn({ tx }: ReadContext, ...subjectIds: string[]): Promise<Hold[]> {
  return tx
    .selectFrom('alerts')
    .selectAll()
    .where(isAmong('subjectId', subjectIds))
    .where('queue', '!=', 'retrospective')
    .orderBy('seq', 'desc')
    .$narrowType<Pick<Hold, 'status'>>()
    .execute();
}

/** A payer can be named, or listed, after its money was credited. */
export async function isInWallet({ tx }: ReadContext, { subjectKind, subjectId }: Alert): Promise<boolean> {
  if (subjectKind !== 'deposit') return false;
  const credited = tx.selectFrom(creditedDeposit.rows(subjectId).as('credited'));
  return (await credited.selectAll().executeTakeFirst()) !== undefined;
}

/** Whether it holds money that one officer could send back. */
export async function isRejectable(context: ReadContext, id: string): Promise<boolean> {
  const alert = await alerts.get(context, id);
  return alert.queue === 'realTime' && mayDecide(alert, 'reject') && !(await isInWallet(context, alert));
}

export async function findLatestAlertOn(context: ReadContext, subjectId: string): Promise<Hold | undefined> {
  return (await holdsOn(context, subjectId))[0];
}

export async function latestAlertOn(context: ReadContext, subjectId: string): Promise<Hold> {
  const alert = await findLatestAlertOn(context, subjectId);
  if (!alert) throw new Error(`${subjectId} is held without an alert`);
  return alert;
}
