import { ALERT_STATUSES, alertsFeed, type AlertQueue } from '#shared/modules/compliance/monitoring/contract';
import { MAX_WINDOW_ROWS } from '#shared/contract/feed';
import { useRows } from '#console/platform/hooks/use-feed';
import { useUrlFilter } from '#console/platform/hooks/use-url-filter';
import { FilterBar } from '#console/ui/FilterBar';
import { columnsFor } from '#console/ui/grid/columns';
import { FeedGrid } from '#console/ui/grid/FeedGrid';
import { Page } from '#console/ui/Page';
import { UrlTabs } from '#console/ui/UrlTabs';
import { useAside } from '#console/platform/hooks/use-loaded';
import { Age, ALERT_STATUS, AlertActions, AlertStatusChip, causesOf, type Alert } from './alert';

const column = columnsFor<Alert>();

function columnsOf(queue: AlertQueue) {
  return [
    column.moment('creationTime', 'Raised'),
    column.custom('lateAt', 'Age', (alert) => <Age {...alert} />, {
      flex: 0,
      width: queue === 'realTime' ? 122 : 134,
    }),
    ...(queue === 'screening' ? [] : [column.reference('subjectReferenceNo', 'Transaction')]),
    column.text('companyName', 'Client', { flex: 3, minWidth: 130 }),
    ...(queue === 'screening'
      ? []
      : [column.money('amount', 'Amount', (row) => row.currencyCode ?? '', { minWidth: 126 })]),
    column.custom('version', 'Why', causesOf, { flex: 4, minWidth: 210, sortable: false }),
    column.custom('status', 'Status', (alert) => <AlertStatusChip {...alert} />, {
      flex: 0,
      width: 118,
      valueGetter: ({ data }) => `${data?.status} ${data?.owner}`,
    }),
    column.actions((alert) => <AlertActions alert={alert} />, queue === 'retrospective' ? 186 : 228),
  ];
}

const COLUMNS = {
  realTime: columnsOf('realTime'),
  retrospective: columnsOf('retrospective'),
  screening: columnsOf('screening'),
};

export function Queue({ queue, runId }: { queue: AlertQueue; runId?: string }) {
  const url = useUrlFilter(ALERT_STATUSES, runId ? [] : ['open', 'frozen']);
  return (
    <>
      <FilterBar url={url} labelOf={(status) => ALERT_STATUS[status].label} />
      <FeedGrid
        name={`Alerts ${queue}`}
        feed={alertsFeed}
        filter={{ ...url.filter, queue: [queue], runId }}
        columns={COLUMNS[queue]}
        opens={queue === 'screening' ? 'screeningTicket' : 'alert'}
        empty="No alerts to show."
      />
    </>
  );
}

export function AlertGrid() {
  const open = useAside(useRows(alertsFeed, { status: ['open'], limit: MAX_WINDOW_ROWS }));
  const tab = (label: string, queue: AlertQueue) => ({
    label: open ? `${label} (${open.filter((alert) => alert.queue === queue).length})` : label,
    content: <Queue queue={queue} />,
  });
  return (
    <Page
      title="Transaction monitoring"
      subtitle="A real-time ticket holds its transaction, and the client sees only that it is being processed. A retrospective one holds nothing."
    >
      <UrlTabs tabs={[tab('Real-time', 'realTime'), tab('Retrospective', 'retrospective')]} />
    </Page>
  );
}
