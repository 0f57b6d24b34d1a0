import {
  monitoringRefusals,
  type AlertStatus,
  type AlertStep,
  type Hit,
  type SubjectKind,
} from '#shared/monitoring/contract';
import type { Occasion } from '#gateway/platform/commands/context';
import { lifecycle, takenBy, type Tracked } from '#gateway/platform/records/lifecycle';

/** Holds a transaction until compliance decides. The transaction's owner acts on the decision. */
export interface Alert extends Tracked<AlertStatus, AlertStep> {
  readonly clientName: string;
  readonly currency: string | null;
  readonly minor: bigint | null;
  readonly subjectKind: SubjectKind;
  readonly subjectId: string;
  readonly subjectReferenceNo: string;
  readonly hits: Hit[];
}

export const { can, advance } = lifecycle<Alert>({
  raised: { from: ['open'] },
  passed: { from: ['open'], to: 'passed' },
  rejected: { from: ['open'], to: 'rejected' },
  frozen: { from: ['open'], to: 'frozen' },
  releaseApproved: { from: ['frozen'] },
  released: { from: ['frozen'], to: 'released' },
});

const OFFICERS_TO_RELEASE = 2;

export function approveRelease(alert: Alert, occasion: Occasion, comment: string): Alert {
  const approved = advance(alert, 'releaseApproved', occasion, comment);
  if (takenBy(alert, 'releaseApproved').includes(occasion.actor.id))
    throw monitoringRefusals.secondOfficerNeeded();
  return takenBy(approved, 'releaseApproved').length < OFFICERS_TO_RELEASE
    ? approved
    : advance(approved, 'released', occasion);
}
