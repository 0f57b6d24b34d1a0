import { Alert, Stack } from '@mui/material';
import {
  approveConversion,
  rejectConversion,
  STAFF_DECISIONS,
  withdrawConversion,
} from '#shared/conversions/contract';
import { useFormat } from '#console/platform/hooks/use-format';
import { ConfirmAction, targetOf } from '#console/ui/ConfirmAction';
import { Fact, Facts } from '#console/ui/Facts';
import { useUiText } from '#console/ui/messages';
import { Panel } from '#console/ui/Page';
import { useApprovalText } from '../approvals/messages';
import { describeDeal } from '../pricing/DealFacts';
import { useAmendmentText } from './amendment-messages';
import { PreviewFacts, useDecisionsText } from './PreviewFacts';
import type { Conversion } from './record';

const DECISIONS = { ...STAFF_DECISIONS, companyAdmin: [approveConversion, rejectConversion] } as const;

export function AmendmentActions({ conversion }: { conversion: Conversion }) {
  const [t, ui, approvals, format] = [useAmendmentText(), useUiText(), useApprovalText(), useFormat()];
  const { amendment, allowedActions: allowed, referenceNo: reference } = conversion;
  const gate = amendment?.waitsFor[0];
  if (!amendment || !gate) return null;
  const [approve, reject] = DECISIONS[gate];
  const title = t('title', { action: t(`kind.${amendment.kind}`), reference });
  const evidence = (
    <>
      <Facts>
        <Fact
          label={t('asItStands')}
        >{`${describeDeal(conversion)} · ${format.date(conversion.settlementDate)}`}</Fact>
        <Fact label={ui('reason')}>{amendment.reason}</Fact>
      </Facts>
      <PreviewFacts offer={amendment} />
      {amendment.kind === 'cancel' && <Alert severity="info">{t('notHeld')}</Alert>}
    </>
  );
  if (allowed.includes('withdrawAmendment'))
    return (
      <ConfirmAction
        tone="danger"
        label={t('withdraw')}
        title={title}
        done={t('withdrawDone')}
        endpoint={withdrawConversion}
        input={() => targetOf(conversion, {})}
      >
        {evidence}
      </ConfirmAction>
    );
  return (
    allowed.includes('decideAmendment') && (
      <>
        <ConfirmAction
          tone="danger"
          reason="required"
          label={approvals('reject')}
          title={title}
          done={t('rejected')}
          endpoint={reject}
          input={(reason) => targetOf(conversion, { reason })}
        >
          {evidence}
        </ConfirmAction>
        <ConfirmAction
          tone="main"
          label={approvals('approve')}
          title={title}
          done={t('approved')}
          endpoint={approve}
          input={() => targetOf(conversion, {})}
        >
          {evidence}
        </ConfirmAction>
      </>
    )
  );
}

export function PendingAmendment({ conversion: { amendment } }: { conversion: Conversion }) {
  const [t, ui, decisions] = [useAmendmentText(), useUiText(), useDecisionsText()];
  return (
    amendment && (
      <Panel title={t(`kind.${amendment.kind}`)}>
        <Stack spacing={1}>
          <Alert severity="info">{t('waiting', { decisions: decisions(amendment.waitsFor) })}</Alert>
          <PreviewFacts offer={amendment} />
          <Facts>
            <Fact label={t('requestedBy')}>{amendment.requestedBy}</Fact>
            <Fact label={ui('reason')}>{amendment.reason}</Fact>
          </Facts>
        </Stack>
      </Panel>
    )
  );
}
