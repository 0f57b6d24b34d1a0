import { batchesFeed, type BatchStatus } from '#shared/modules/transfers/batches/contract';
import { usePathTo } from '#console/platform/app-definition';
import { useFormat } from '#console/platform/hooks/use-format';
import { labelsOf, ListExport } from '#console/ui/ListExport';
import { ListRow, LiveList } from '#console/ui/LiveList';
import { Page, Panel } from '#console/ui/Page';
import { ScreenButton } from '#console/ui/ScreenLink';
import { StatusChip, type Tone } from '#console/ui/StatusChip';
import { useBatchText } from './messages';

const TONES: Record<BatchStatus, Tone> = {
  pendingApproval: 'attention',
  preparing: 'progress',
  inProgress: 'progress',
  completed: 'good',
  rejected: 'bad',
  cancelled: 'ended',
};

export function BatchStatusChip({ status }: { status: BatchStatus }) {
  return <StatusChip label={useBatchText()(`status.${status}`)} tone={TONES[status]} />;
}

const COLUMNS = [
  'referenceNo',
  'creationTime',
  'status',
  'fileName',
  'payments',
  'paid',
  'userName',
] as const;

export function MyBatches() {
  const [t, format, pathTo] = [useBatchText(), useFormat(), usePathTo()];
  return (
    <Page
      title={t('batches')}
      subtitle={t('hint')}
      actions={
        <>
          <ListExport
            title={t('batches')}
            feed={batchesFeed}
            filter={{}}
            columns={COLUMNS}
            labels={{
              status: labelsOf(Object.keys(TONES) as BatchStatus[], (status) => t(`status.${status}`)),
            }}
          />
          <ScreenButton to="uploadBatch" variant="contained">
            {t('upload')}
          </ScreenButton>
        </>
      }
    >
      <Panel>
        <LiveList feed={batchesFeed} filter={{}} empty={t('none')}>
          {({ id, fileName, referenceNo, creationTime, totals, paid, payments, status }) => (
            <ListRow
              to={pathTo('batch', id)}
              flag={totals[0]?.currencyCode ?? ''}
              title={fileName}
              subtitle={`${format.day(creationTime)} · ${referenceNo}`}
              amount={t('progress', { paid, payments })}
              status={<BatchStatusChip status={status} />}
            />
          )}
        </LiveList>
      </Panel>
    </Page>
  );
}
