import { ALERT_STATUSES, alertsFeed } from '#shared/monitoring/contract';
import { useUrlFilter } from '#console/platform/hooks/use-url-filter';
import { FilterBar } from '#console/ui/FilterBar';
import { columnsFor } from '#console/ui/grid/columns';
import { FeedGrid } from '#console/ui/grid/FeedGrid';
import { Page } from '#console/ui/Page';
import { ALERT_STATUS, AlertActions, AlertStatusChip, type Alert } from './alert';

const column = columnsFor<Alert>();

const COLUMNS = [
  column.moment('creationTime', 'Raised'),
  column.reference('subjectReferenceNo', 'Payment'),
  column.name('companyName', 'Client'),
  column.money('amount', 'Amount', (row) => row.currencyCode, { minWidth: 126 }),
  column.custom(
    'hits',
    'Our party, and the listed name',
    ({ hits: [hit] }) => hit && `${Math.round(hit.score * 100)}%: ${hit.partyName} ≈ ${hit.listedName}`,
    {
      flex: 3,
      minWidth: 310,
      sortable: false,
    },
  ),
  column.custom('status', 'Status', ({ status }) => <AlertStatusChip status={status} />, {
    flex: 0,
    width: 112,
  }),
  column.actions((alert) => <AlertActions alert={alert} />, 228),
];

export function AlertGrid() {
  const url = useUrlFilter(ALERT_STATUSES, ['open', 'frozen']);
  return (
    <Page
      title="Transaction monitoring"
      subtitle="An open alert holds its payment. The client sees only System Processing."
    >
      <FilterBar url={url} labelOf={(status) => ALERT_STATUS[status].label} />
      <FeedGrid
        name="Alerts"
        feed={alertsFeed}
        filter={url.filter}
        columns={COLUMNS}
        serverSorts={['amount']}
        opens="alert"
        empty="No alerts to show."
      />
    </Page>
  );
}
