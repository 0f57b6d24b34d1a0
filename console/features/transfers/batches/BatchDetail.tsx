import { LinearProgress, Stack, Typography } from '@mui/material';
import {
  approveBatch,
  batchesFeed,
  listBatchItems,
  rejectBatch,
  withdrawBatch,
} from '#shared/modules/transfers/batches/contract';
import type { RowOf } from '#shared/contract/feed';
import { useQuery } from '#console/platform/hooks/use-query';
import { ConfirmAction, targetOf } from '#console/ui/ConfirmAction';
import { DetailLayout, LiveRecord } from '#console/ui/DetailLayout';
import { Panel } from '#console/ui/Page';
import { WhenLoaded } from '#console/ui/States';
import { Timeline } from '#console/ui/Timeline';
import { useApprovalText } from '../../money/approvals/messages';
import { PaymentList } from '../payments/PaymentList';
import { BatchFunding, BatchTotals, useFunding } from './BatchFunding';
import { BatchRows } from './BatchRows';
import { useBatchText } from './messages';
import { BatchStatusChip } from './MyBatches';
import { RowFindings, type Findings } from './RowFindings';

type Batch = RowOf<typeof batchesFeed>;

function Actions({ batch }: { batch: Batch }) {
  const [t, approvals] = [useBatchText(), useApprovalText()];
  const allowed = batch.allowedActions;
  const funding = useFunding(batch.totals, allowed.includes('approve'));
  const values = { reference: batch.referenceNo };
  const totals = <BatchTotals totals={batch.totals} />;
  return (
    <>
      {allowed.includes('withdraw') && (
        <ConfirmAction
          tone="danger"
          label={t('withdraw')}
          title={t('withdrawTitle', values)}
          done={t('withdrawDone', values)}
          endpoint={withdrawBatch}
          input={() => targetOf(batch, {})}
        >
          {totals}
        </ConfirmAction>
      )}
      {allowed.includes('reject') && (
        <ConfirmAction
          tone="danger"
          reason="required"
          label={approvals('reject')}
          title={approvals('rejectTitle', values)}
          done={approvals('rejectDone', values)}
          endpoint={rejectBatch}
          input={(reason) => targetOf(batch, { reason })}
        >
          {totals}
        </ConfirmAction>
      )}
      {allowed.includes('approve') && (
        <ConfirmAction
          tone="main"
          ready={funding.isCovered}
          label={approvals('approve')}
          title={approvals('approveTitle', values)}
          done={approvals('approveDone', values)}
          endpoint={approveBatch}
          input={() => targetOf(batch, { quoteIds: funding.quoteIds })}
        >
          {totals}
          <BatchFunding funding={funding} />
        </ConfirmAction>
      )}
    </>
  );
}

/** An approver of thousands of rows must meet these on the first page. */
const concernOf = ({ changedDetails, duplicateOf, repeatsLine, payeeCheck }: Findings) =>
  changedDetails
    ? 2
    : Number(Boolean(duplicateOf ?? repeatsLine) || !['match', 'notChecked'].includes(payeeCheck));

function Items({ id }: { id: string }) {
  return (
    <WhenLoaded loaded={useQuery(listBatchItems, { params: { id } })}>
      {(items) => <BatchRows rows={items.toSorted((one, other) => concernOf(other) - concernOf(one))} />}
    </WhenLoaded>
  );
}

function LeftOut({ batch }: { batch: Batch }) {
  const t = useBatchText();
  return (
    <Panel title={t('leftOutRows', { rows: batch.leftOutCount })}>
      <Stack spacing={1}>
        {batch.leftOut.map((row) => (
          <div key={row.line}>
            <Typography>{`${t('row', { line: row.line })} · ${row.beneficiaryName}`}</Typography>
            <RowFindings row={row} />
          </div>
        ))}
      </Stack>
    </Panel>
  );
}

function Detail({ batch }: { batch: Batch }) {
  const t = useBatchText();
  const { id, paid, notPaid, payments } = batch;
  const isUnderWay = batch.timeline.some((entry) => entry.step === 'funded');
  const progress = [t('progress', { paid, payments }), notPaid > 0 && t('notPaid', { notPaid })]
    .filter(Boolean)
    .join(' · ');
  const aside = (
    <Stack spacing={2}>
      <Panel title={t('totals')}>
        <BatchTotals totals={batch.totals} />
      </Panel>
      <Timeline
        entries={batch.timeline}
        labelOf={(step) => t(`step.${step}`)}
        setbacks={['rejected', 'withdrawn']}
      />
    </Stack>
  );
  return (
    <DetailLayout
      title={batch.fileName}
      referenceNo={batch.referenceNo}
      status={<BatchStatusChip status={batch.status} />}
      actions={<Actions batch={batch} />}
      aside={aside}
    >
      <Panel
        title={t('rows', { rows: payments })}
        action={isUnderWay && <Typography variant="body2">{progress}</Typography>}
      >
        {isUnderWay && (
          <LinearProgress
            aria-label={progress}
            variant="determinate"
            value={(100 * (paid + notPaid)) / payments}
            sx={{ height: 6, borderRadius: 3, mb: 1 }}
          />
        )}
        {isUnderWay ? <PaymentList filter={{ batchId: id }} /> : <Items id={id} />}
      </Panel>
      {batch.leftOutCount > 0 && <LeftOut batch={batch} />}
    </DetailLayout>
  );
}

export function BatchDetail() {
  return <LiveRecord feed={batchesFeed}>{(batch) => <Detail batch={batch} />}</LiveRecord>;
}
