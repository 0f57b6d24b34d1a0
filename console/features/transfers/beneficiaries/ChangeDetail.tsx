import { Alert, Box, Stack, Typography } from '@mui/material';
import * as contract from '#shared/modules/transfers/beneficiaries/changes';
import type { RowOf } from '#shared/contract/feed';
import { ConfirmAction, targetOf } from '#console/ui/ConfirmAction';
import { DetailLayout, LiveRecord } from '#console/ui/DetailLayout';
import { Panel } from '#console/ui/Page';
import { ScreenLink } from '#console/ui/ScreenLink';
import { Timeline } from '#console/ui/Timeline';
import { ApproveRequest, RejectRequest } from '../../money/approvals/ApprovalActions';
import { ApprovalStatusChip } from '../../money/approvals/ApprovalLists';
import { DetailsCompared } from './DetailsCompared';
import { useBeneficiaryText } from './messages';
import { PayeeCheckChip, PayeeWarning } from './PayeeCheck';

type Change = RowOf<typeof contract.beneficiaryChangesFeed>;

function Evidence({ change }: { change: Change }) {
  const t = useBeneficiaryText();
  const { kind, before, after, resembles, userName: by } = change;
  return (
    <Stack spacing={2}>
      <Typography>{t(`asked.${kind}`, { by, name: before.name })}</Typography>
      <DetailsCompared before={before} after={after} headers={[t('old'), t('new')]} />
      {kind === 'edit' && resembles && (
        <Alert severity="warning">{t('resembles', { name: resembles })}</Alert>
      )}
      <div>
        {t('newChecked')} <PayeeCheckChip result={change.payeeCheck} />
      </div>
      <PayeeWarning beneficiary={change} />
    </Stack>
  );
}

function Actions({ change }: { change: Change }) {
  const t = useBeneficiaryText();
  const allowed = change.allowedActions;
  const evidence = <Evidence change={change} />;
  return (
    <>
      {allowed.includes('withdraw') && (
        <ConfirmAction
          tone="danger"
          label={t('withdraw')}
          title={t('withdrawTitle')}
          done={t('step.withdrawn')}
          endpoint={contract.withdrawBeneficiaryChange}
          input={() => targetOf(change, {})}
        >
          {evidence}
        </ConfirmAction>
      )}
      {allowed.includes('reject') && (
        <RejectRequest record={change} endpoint={contract.rejectBeneficiaryChange}>
          {evidence}
        </RejectRequest>
      )}
      {allowed.includes('approve') && (
        <ApproveRequest record={change} endpoint={contract.approveBeneficiaryChange}>
          {evidence}
        </ApproveRequest>
      )}
    </>
  );
}

function Detail({ change }: { change: Change }) {
  const t = useBeneficiaryText();
  const { status, inProgress } = change;
  return (
    <DetailLayout
      title={t('changeTitle', { name: change.before.name })}
      referenceNo={`${change.referenceNo} · ${change.companyName}`}
      status={<ApprovalStatusChip status={status === 'pendingApproval' ? 'pending' : status} />}
      actions={<Actions change={change} />}
      aside={
        <Timeline
          entries={change.timeline}
          labelOf={(step) => t(`step.${step}`)}
          setbacks={['rejected', 'withdrawn', 'replaced']}
        />
      }
    >
      {change.allowedActions.includes('approve') && <Alert severity="info">{t('phoneFirst')}</Alert>}
      {inProgress.length > 0 && (
        <Alert severity="warning">
          {t('inProgress')}
          {inProgress.map(({ kind, id, referenceNo }) => (
            <Box key={id} sx={{ mt: 1 }}>
              <ScreenLink to={kind} id={id}>
                {referenceNo}
              </ScreenLink>
            </Box>
          ))}
        </Alert>
      )}
      <Panel>
        <Evidence change={change} />
      </Panel>
    </DetailLayout>
  );
}

export function ChangeDetail() {
  return (
    <LiveRecord feed={contract.beneficiaryChangesFeed}>{(change) => <Detail change={change} />}</LiveRecord>
  );
}
