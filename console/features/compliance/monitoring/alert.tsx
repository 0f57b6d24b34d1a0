import { Typography } from '@mui/material';
import type { RowOf } from '#shared/contract/feed';
import {
  decideAlert,
  DECISIONS,
  type alertsFeed,
  type AlertStatus,
  type AlertStep,
  type Decision,
} from '#shared/modules/compliance/monitoring/contract';
import { showMoney } from '#console/platform/hooks/use-format';
import { describeSpan, useNow } from '#console/platform/hooks/use-now';
import { ConfirmAction, targetOf } from '#console/ui/ConfirmAction';
import { Fact, Facts } from '#console/ui/Facts';
import { StatusChip, type Tone } from '#console/ui/StatusChip';
import { describeAccount } from '../screening/MatchEvidence';
import { describeHit, HitEvidence } from './HitEvidence';

export type Alert = RowOf<typeof alertsFeed>;

export const ALERT_STATUS: Record<AlertStatus, { label: string; tone: Tone }> = {
  open: { label: 'Open', tone: 'attention' },
  passed: { label: 'Passed', tone: 'good' },
  rejected: { label: 'Rejected', tone: 'bad' },
  escalated: { label: 'Suspicious', tone: 'bad' },
  frozen: { label: 'Frozen', tone: 'bad' },
  released: { label: 'Released', tone: 'ended' },
};

export const STEP_NAMES: Record<AlertStep, string> = {
  raised: 'Alert raised',
  foundMore: 'Another match was found',
  commented: 'Comment',
  attached: 'Attached',
  findingPassed: 'One finding passed',
  findingReopened: 'One finding reopened',
  reopened: 'Ticket reopened',
  passed: 'Passed',
  rejected: 'Rejected',
  escalated: 'Closed as suspicious',
  frozen: 'Match confirmed and frozen',
  releaseApproved: 'Release approved',
  released: 'Released',
  sentToSales: 'Handed to sales',
  salesCommented: 'Sales commented',
  salesAttached: 'Sales attached',
  sentToCompliance: 'Back with compliance',
};

const isOfPeps = (hits: Alert['hits']) => hits.some(({ entry }) => entry.isPep);

export function AlertStatusChip({ status, owner, hits }: Pick<Alert, 'status' | 'owner' | 'hits'>) {
  if (status === 'escalated' && isOfPeps(hits)) return <StatusChip label="Confirmed" tone="progress" />;
  return owner === 'sales' ? (
    <StatusChip label="With sales" tone="progress" />
  ) : (
    <StatusChip {...ALERT_STATUS[status]} />
  );
}

export function Age({ creationTime, lateAt }: Pick<Alert, 'creationTime' | 'lateAt'>) {
  const now = useNow();
  if (lateAt === null) return null;
  const age = describeSpan(now - Date.parse(creationTime));
  return now > Date.parse(lateAt) ? <StatusChip label={`Late: ${age}`} tone="bad" /> : age;
}

export const amountOn = ({ amount, currencyCode }: Pick<Alert, 'amount' | 'currencyCode'>) =>
  amount && currencyCode && showMoney(amount, currencyCode);

export function causesOf({ hits, firings }: Alert): string {
  const [hit, ...others] = hits;
  const match = hit && `${describeHit(hit)}${others.length > 0 ? ` and ${others.length} more` : ''}`;
  return [match, ...firings.map(({ ruleName }) => ruleName)].filter(Boolean).join(' · ');
}

const LABELS: Record<Decision, { label: string; tone?: 'main' | 'danger' }> = {
  pass: { label: 'Pass', tone: 'main' },
  reject: { label: 'Reject', tone: 'danger' },
  escalate: { label: 'Suspicious', tone: 'danger' },
  freeze: { label: 'Freeze', tone: 'danger' },
  release: { label: 'Release' },
};

function effectOf(decision: Decision, { queue, subjectKind, hits }: Alert): string {
  const isDeposit = subjectKind === 'deposit';
  switch (decision) {
    case 'pass': {
      const goesOn =
        queue !== 'realTime'
          ? 'The ticket closes.'
          : isDeposit
            ? 'The money becomes available to the client.'
            : 'The payment goes on to authorisation.';
      return hits.length > 0
        ? `${goesOn} The match is remembered as a false positive for this client, this party and this account.`
        : goesOn;
    }
    case 'reject':
      if (subjectKind === 'application') return 'The match stands, and the applicant cannot be taken on.';
      return isDeposit
        ? 'The money is sent back to its payer, and the client never sees it.'
        : 'The money goes back to the wallet. The client is told only that the bank could not process the payment.';
    case 'escalate':
      if (isOfPeps(hits))
        return 'The person is confirmed as politically exposed. Nothing is held. If it is the client, an owner or a contact, its due diligence review falls due today.';
      return 'The ticket closes as suspicious. Record a suspicious matter too, which starts its deadline.';
    case 'freeze': {
      const isClient = hits.some(
        ({ party, passedWith }) => passedWith === null && ['client', 'owner', 'contact'].includes(party.role),
      );
      const money =
        queue === 'realTime'
          ? 'The money is frozen'
          : "This party's transactions will be held, and cannot be passed,";
      const stops = hits.some(({ party, passedWith }) => passedWith === null && party.account)
        ? ' Its account is stopped for every client, under any name.'
        : '';
      const ifCredited =
        isDeposit && !isClient ? ' If it is already in the wallet, the client is frozen too.' : '';
      return `A confirmed match. ${isClient ? "The client's whole account is frozen" : money} until two officers release it.${stops}${ifCredited} Other open tickets on this same match are frozen with it. The client is not told why.`;
    }
    case 'release':
      return queue === 'realTime' && !isDeposit
        ? 'Once two officers approve, the frozen money goes back to the wallet and the payment fails. Its account is no longer stopped.'
        : 'Once two officers approve, the freeze is lifted.';
  }
}

export function AlertActions({ alert }: { alert: Alert }) {
  const [hit] = alert.hits;
  const labels = isOfPeps(alert.hits) ? { ...LABELS, escalate: { label: 'Confirm' } } : LABELS;
  return DECISIONS.filter((action) => alert.allowedActions.includes(action))
    .toReversed()
    .map((action) => (
      <ConfirmAction
        key={action}
        {...labels[action]}
        title={`${labels[action].label}: ${alert.subjectReferenceNo}?`}
        done={`Decision on ${alert.referenceNo} recorded`}
        reason="required"
        reasonLabel="Comment"
        endpoint={decideAlert}
        input={(comment) => targetOf(alert, { action, comment })}
      >
        <Facts>
          <Fact label="Client">{alert.companyName}</Fact>
          <Fact label="Amount">{amountOn(alert)}</Fact>
          <Fact label="Rules">{alert.firings.map(({ ruleName }) => ruleName).join(', ')}</Fact>
          <Fact label="Other matches">
            {alert.hits
              .slice(1)
              .map(
                (each) =>
                  describeHit(each) + (each.party.account ? ` (${describeAccount(each.party.account)})` : ''),
              )
              .join('; ')}
          </Fact>
        </Facts>
        {hit && <HitEvidence hit={hit} brief />}
        <Typography>{effectOf(action, alert)}</Typography>
      </ConfirmAction>
    ));
}
