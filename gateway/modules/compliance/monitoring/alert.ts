import { refusals } from '#shared/contract/refusal';
import type { Attachment } from '#shared/files/contract';
import {
  monitoringRefusals,
  type AlertQueue,
  type AlertStatus,
  type AlertStep,
  type Decision,
  type Firing,
  type Hit,
  type Owner,
  type SubjectKind,
} from '#shared/modules/compliance/monitoring/contract';
import type { Party } from '#shared/modules/compliance/screening/party';
import type { Occasion } from '#gateway/platform/commands/context';
import { lifecycle, type Tracked } from '#gateway/platform/records/lifecycle';

/** A ticket. In the real-time queue it holds its transaction, whose owner acts on the decision. */
export interface Alert extends Tracked<AlertStatus, AlertStep> {
  readonly clientName: string;
  readonly queue: AlertQueue;
  readonly owner: Owner;
  readonly subjectKind: SubjectKind;
  readonly subjectId: string;
  readonly subjectReferenceNo: string;
  readonly counterpartyName: string | null;
  /** A transaction's payee or payer, with the account that its money would go to if it were let go. */
  readonly counterparty: Party | null;
  readonly currency: string | null;
  readonly minor: bigint | null;
  readonly hits: Hit[];
  readonly firings: Firing[];
  readonly attachments: (Attachment & { readonly bySales: boolean })[];
  /** The screening of every party that found it. */
  readonly runId: string | null;
  /** The confirmed match is the client itself, someone who owns or acts for it, or the payer of money in its wallet. */
  readonly frozeClient: boolean;
  /** The reference of the ticket whose confirmed match froze this one too. */
  readonly confirmedOn: string | null;
}

const ANY: AlertStatus[] = ['open', 'passed', 'rejected', 'escalated', 'frozen', 'released'];

export const { can, advance } = lifecycle<Alert>({
  raised: { from: ['open'] },
  foundMore: { from: ['open'] },
  commented: { from: ANY },
  attached: { from: ANY },
  findingPassed: { from: ['open'] },
  findingReopened: { from: ['open'] },
  reopened: { from: ['passed', 'frozen'], to: 'open' },
  sentToSales: { from: ['open'] },
  salesCommented: { from: ['open'] },
  salesAttached: { from: ['open'] },
  sentToCompliance: { from: ['open'] },
  passed: { from: ['open'], to: 'passed' },
  rejected: { from: ['open'], to: 'rejected' },
  escalated: { from: ['open'], to: 'escalated' },
  frozen: { from: ['open'], to: 'frozen' },
  releaseApproved: { from: ['frozen'] },
  released: { from: ['frozen'], to: 'released' },
});

const STEP_OF = {
  pass: 'passed',
  reject: 'rejected',
  escalate: 'escalated',
  freeze: 'frozen',
  release: 'releaseApproved',
} as const;

export const isOpenFinding = ({ passedWith }: Hit | Firing) => passedWith === null;

export const isOurs = ({ party }: Hit) => ['client', 'owner', 'contact'].includes(party.role);

/** A saved party's ticket holds no money, so one that was frozen with another ticket ends with it. */
export const followsAnother = ({ status, confirmedOn, subjectKind }: Alert) =>
  status === 'frozen' && confirmedOn !== null && subjectKind === 'party';

export const confirmedElsewhere = (referenceNo: string) =>
  `The match was confirmed on ${referenceNo}, which two officers must release first.`;

/** Why the decision does not fit this kind of ticket, if it does not. */
function objectionTo(alert: Alert, decision: Decision): string | undefined {
  if (alert.status === 'frozen' && alert.confirmedOn) {
    if (followsAnother(alert)) return confirmedElsewhere(alert.confirmedOn);
    if (decision !== 'release')
      return `It was frozen with ${alert.confirmedOn}, and is money that two officers must release first.`;
  }
  if (decision === 'freeze' && alert.hits.some(({ entry }) => entry.isPep))
    return 'A politically exposed person is reviewed, and is not sanctioned.';
  if (decision === 'reject' && (alert.queue === 'retrospective' || alert.subjectKind === 'party'))
    return 'It holds nothing that could be rejected.';
  if (decision === 'escalate' && alert.queue !== 'retrospective')
    return 'Only a retrospective ticket is closed as suspicious.';
  if (decision === 'freeze' && alert.subjectKind === 'application')
    return 'An applicant has no money to freeze, so reject it.';
  if (decision === 'freeze' && !alert.hits.some(isOpenFinding))
    return 'Only a match with a list can be confirmed and frozen.';
  return undefined;
}

export function mayDecide(alert: Alert, decision: Decision): boolean {
  const isStopped = alert.hits.some((hit) => isOpenFinding(hit) && hit.stop?.isCertain);
  return (
    can(alert, STEP_OF[decision]) &&
    !objectionTo(alert, decision) &&
    !(isStopped && (decision === 'pass' || decision === 'reject'))
  );
}

function withPassed(alert: Alert, passedWith: (finding: Hit | Firing) => string | null): Alert {
  const mark = <Finding extends Hit | Firing>(finding: Finding) => ({
    ...finding,
    passedWith: passedWith(finding),
  });
  return { ...alert, hits: alert.hits.map(mark), firings: alert.firings.map(mark) };
}

export function decide(alert: Alert, decision: Decision, occasion: Occasion, comment: string): Alert {
  // Sales learns that the question is closed, and not how.
  const owned = alert.owner === 'sales' ? handOver(alert, 'compliance', occasion) : alert;
  const cause = objectionTo(alert, decision);
  if (cause && (alert.confirmedOn || can(alert, STEP_OF[decision])))
    throw monitoringRefusals.decisionDoesNotApply({ cause });
  const next = advance(owned, STEP_OF[decision], occasion, comment);

  if (decision === 'pass') return withPassed(next, (finding) => finding.passedWith ?? comment);
  if (decision === 'freeze') return { ...next, frozeClient: alert.hits.filter(isOpenFinding).some(isOurs) };
  return next;
}

/** Once a held transaction has gone on, reopening its ticket could not bring it back. */
export const canReopen = (alert: Alert) =>
  alert.status === 'open' || (alert.queue === 'retrospective' && can(alert, 'reopened'));

export function markFinding(
  alert: Alert,
  key: string,
  action: 'pass' | 'reopen',
  occasion: Occasion,
  comment: string,
): Alert {
  const finding = [...alert.hits, ...alert.firings].find((each) => each.key === key);
  if (!finding) throw refusals.notFound();
  if (isOpenFinding(finding) !== (action === 'pass') || !canReopen(alert))
    throw refusals.wrongStatus({ reference: alert.referenceNo });

  const open = alert.status === 'open' ? alert : advance(alert, 'reopened', occasion);
  const note = `${'ruleName' in finding ? finding.ruleName : finding.listedName}: ${comment}`;
  const next = advance(open, action === 'pass' ? 'findingPassed' : 'findingReopened', occasion, note);
  return withPassed(next, (each) =>
    each.key !== key ? each.passedWith : action === 'pass' ? comment : null,
  );
}

export function handOver(alert: Alert, owner: Owner, occasion: Occasion, comment?: string): Alert {
  if (alert.owner === owner) throw refusals.wrongStatus({ reference: alert.referenceNo });
  return {
    ...advance(alert, owner === 'sales' ? 'sentToSales' : 'sentToCompliance', occasion, comment),
    owner,
  };
}
