import { Typography } from '@mui/material';
import type { RowOf } from '#shared/contract/feed';
import { decideAlert, type alertsFeed, type AlertStatus } from '#shared/monitoring/contract';

import { showMoney, useFormat } from '#console/platform/hooks/use-format';
import { ConfirmAction, targetOf } from '#console/ui/ConfirmAction';
import { Fact, Facts } from '#console/ui/Facts';
import { StatusChip, type Tone } from '#console/ui/StatusChip';

export type Alert = RowOf<typeof alertsFeed>;

export const ALERT_STATUS: Record<AlertStatus, { label: string; tone: Tone }> = {
  open: { label: 'Open', tone: 'attention' },
  passed: { label: 'Passed', tone: 'good' },
  rejected: { label: 'Rejected', tone: 'bad' },
  frozen: { label: 'Frozen', tone: 'bad' },
  released: { label: 'Released', tone: 'ended' },
};

export function AlertStatusChip({ status }: { status: AlertStatus }) {
  return <StatusChip {...ALERT_STATUS[status]} />;
}

export function HitFacts({ hit }: { hit: Alert['hits'][number] }) {
  const format = useFormat();
  return (
    <>
      <Fact label={hit.party === 'client' ? 'Our client' : 'Beneficiary'} strong>
        {hit.partyName}
      </Fact>
      <Fact label="Listed name" strong>
        {hit.listedName}
      </Fact>
      <Fact label="Likeness">{`${Math.round(hit.score * 100)}%`}</Fact>
      <Fact label="Listed country">{hit.listedCountryCode && format.country(hit.listedCountryCode)}</Fact>
      <Fact label="Why it is listed">{hit.listedNote}</Fact>
    </>
  );
}

const DECISIONS = {
  pass: {
    label: 'Pass',
    tone: 'main',
    effect:
      'A false positive. The payment goes on to authorisation, and this client can pay this name again without an alert.',
  },
  reject: {
    label: 'Reject',
    tone: 'danger',
    effect:
      'The money goes back to the wallet. The client is told only that the bank could not process the payment.',
  },
  freeze: {
    label: 'Freeze',
    tone: 'danger',
    effect:
      'A confirmed match. The money is frozen until two officers release it. The client sees no change.',
  },
  release: {
    label: 'Release',
    tone: undefined,
    effect: 'Once two officers approve, the frozen money goes back to the wallet and the payment fails.',
  },
} as const;

export function AlertActions({ alert }: { alert: Alert }) {
  return alert.allowedActions.toReversed().map((action) => {
    const { label, tone, effect } = DECISIONS[action];
    return (
      <ConfirmAction
        key={action}
        label={label}
        tone={tone}
        title={`${label} ${alert.subjectReferenceNo}?`}
        done={`Decision on ${alert.referenceNo} recorded`}
        reason="required"
        reasonLabel="Comment"
        endpoint={decideAlert}
        input={(comment) => targetOf(alert, { action, comment })}
      >
        <Facts>
          <Fact label="Client">{alert.companyName}</Fact>
          <Fact label="Amount">{showMoney(alert.amount, alert.currencyCode)}</Fact>
          {alert.hits.map((hit) => (
            <HitFacts key={hit.party + hit.entryId} hit={hit} />
          ))}
        </Facts>
        <Typography>{effect}</Typography>
      </ConfirmAction>
    );
  });
}
