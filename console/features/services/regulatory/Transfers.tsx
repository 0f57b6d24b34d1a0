import { Alert, Typography } from '@mui/material';
import type { RowOf } from '#shared/contract/feed';
import { MAX_WINDOW_ROWS } from '#shared/contract/feed';
import type { RegimeContracts } from '#shared/modules/services/regulatory/contract';
import { KIND_NAMES, TRANSFER_STATUSES, type Regime } from '#shared/modules/services/regulatory/transfer';
import { useMay, useTenant } from '#console/platform/hooks/context';
import { useRows } from '#console/platform/hooks/use-feed';
import { useUrlFilter } from '#console/platform/hooks/use-url-filter';
import { ConfirmAction } from '#console/ui/ConfirmAction';
import { DownloadButton } from '#console/ui/DownloadButton';
import { Fact, Facts } from '#console/ui/Facts';
import { FilterBar } from '#console/ui/FilterBar';
import { columnsFor } from '#console/ui/grid/columns';
import { FeedGrid } from '#console/ui/grid/FeedGrid';
import { Page } from '#console/ui/Page';
import { StatusChip } from '#console/ui/StatusChip';
import { UrlTabs } from '#console/ui/UrlTabs';
import { mapLoaded } from '#console/platform/loaded';
import { WhenLoaded } from '#console/ui/States';
import { CONTRACTS, noteOn, TransferActions, TransferStatus, type Transfer } from './transfer';

type Report = RowOf<RegimeContracts['reportsFeed']>;

const TITLES = {
  ifti: {
    title: 'IFTI reporting',
    subtitle: 'Every international transfer in the ledger, in or out, for AUSTRAC.',
  },
  ptr: {
    title: 'PTR reporting',
    subtitle:
      "Every international wire in the ledger, in or out, for New Zealand's Financial Intelligence Unit.",
  },
};
const STATUSES = { due: 'Due', reported: 'Reported', excluded: 'Excluded' };
const REPORT_STATUSES = {
  prepared: { label: 'To lodge', tone: 'attention' },
  lodged: { label: 'Lodged', tone: 'good' },
  discarded: { label: 'Discarded', tone: 'ended' },
} as const;

function ReportActions({ regime, report }: { regime: Regime; report: Report }) {
  const { exportReport, lodgeReport, discardReport } = CONTRACTS[regime];
  const params = { id: report.id };
  return (
    <>
      {(['xml', 'xlsx'] as const).map((format) => (
        <DownloadButton
          key={format}
          endpoint={exportReport}
          input={{ params, query: { format } }}
          fileName={`${report.referenceNo}.${format}`}
        >
          {format.toUpperCase()}
        </DownloadButton>
      ))}
      {report.allowedActions.includes('discard') && (
        <ConfirmAction
          label="Discard"
          title={`Discard ${report.referenceNo}?`}
          done="Discarded"
          endpoint={discardReport}
          input={() => ({ params })}
        >
          <Typography>Do this only if the regulator has not accepted it. Its transfers stay due.</Typography>
        </ConfirmAction>
      )}
      {report.allowedActions.includes('lodge') && (
        <ConfirmAction
          label="Lodged"
          tone="main"
          title={`Record the lodgement of ${report.referenceNo}`}
          done="Lodgement recorded"
          reason="required"
          reasonLabel="The regulator's receipt number"
          endpoint={lodgeReport}
          input={(receiptNo) => ({ params, body: { receiptNo } })}
        >
          <Typography>
            Its {report.lineCount} transfers become reported. After that, a change is a correction.
          </Typography>
        </ConfirmAction>
      )}
    </>
  );
}

function columnsOf(regime: Regime) {
  const [ofTransfer, ofReport] = [columnsFor<Transfer>(), columnsFor<Report>()];
  const whole = { valueGetter: ({ data }: { data?: Transfer }) => data, sortable: false };
  return {
    transfers: [
      ofTransfer.date('movedOn', 'Moved'),
      ofTransfer.reference('referenceNo'),
      ofTransfer.custom(
        'kind',
        'Other party',
        ({ direction, details, kind }) =>
          (direction === 'in'
            ? details.payerName && `From ${details.payerName}`
            : details.payeeName && `To ${details.payeeName}`) || KIND_NAMES[kind],
        { flex: 2, minWidth: 150, ...whole },
      ),
      ofTransfer.money('amount', 'Amount', (row) => row.currencyCode),
      ofTransfer.custom('businessDaysLeft', 'Status', (transfer) => <TransferStatus {...transfer} />, {
        flex: 0,
        width: 202,
        valueGetter: ({ data }) => data?.businessDaysLeft ?? data?.status,
      }),
      ofTransfer.custom(
        'exclusion',
        'Note',
        (transfer) => {
          const [note, { length }] = [noteOn(transfer), transfer.missing];
          if (length === 0) return note;
          return (
            <span title={note}>
              <StatusChip label={length > 1 ? `Missing: ${length} details` : note} tone="bad" />
            </span>
          );
        },
        { flex: 3, minWidth: 200, ...whole },
      ),
      ofTransfer.actions((transfer) => <TransferActions regime={regime} transfer={transfer} />, 176),
    ],
    reports: [
      ofReport.moment('creationTime', 'Prepared'),
      ofReport.reference('referenceNo'),
      ofReport.number('lineCount', 'Transfers'),
      ofReport.custom('status', 'Status', ({ status }) => <StatusChip {...REPORT_STATUSES[status]} />, {
        minWidth: 120,
      }),
      ofReport.text('receiptNo', 'Receipt', { flex: 2 }),
      ofReport.date('lodgedOn', 'Lodged'),
      ofReport.custom('lodgedBy', 'By', (report) => report.lodgedBy ?? report.preparedBy),
      ofReport.actions((report) => <ReportActions regime={regime} report={report} />, 366),
    ],
  };
}

const COLUMNS = { ifti: columnsOf('ifti'), ptr: columnsOf('ptr') };

function Grid({ regime, scope }: { regime: Regime; scope: 'crossBorder' | 'domestic' }) {
  const url = useUrlFilter(scope === 'crossBorder' ? TRANSFER_STATUSES : []);
  return (
    <>
      <FilterBar url={url} labelOf={(status) => STATUSES[status]} />
      <FeedGrid
        name="Reportable transfers"
        feed={CONTRACTS[regime].transfersFeed}
        filter={{ ...url.filter, scope }}
        columns={COLUMNS[regime].transfers}
        serverSorts={['movedOn']}
        opens={regime}
        empty="No transfers to show."
      />
    </>
  );
}

function Prepare({ regime }: { regime: Regime }) {
  const { transfersFeed, prepareReport } = CONTRACTS[regime];
  const due = useRows(transfersFeed, { status: ['due'], limit: MAX_WINDOW_ROWS });
  const sorted = mapLoaded(due, (rows) => {
    const free = rows.filter(({ reportId }) => reportId === null);
    return { free, ready: free.filter(({ missing }) => missing.length === 0) };
  });
  return (
    useMay()(prepareReport.access) && (
      <ConfirmAction
        label="Prepare a report"
        tone="main"
        title="Prepare a report?"
        done="Prepared. Download it under Reports"
        ready={sorted.state === 'ready' && sorted.value.ready.length > 0}
        endpoint={prepareReport}
        input={() => ({ body: {} })}
      >
        <WhenLoaded loaded={sorted} rows={3}>
          {({ free, ready }) => (
            <Facts>
              <Fact label="Due and complete" strong>
                {ready.length}
              </Fact>
              <Fact label="Of which corrections">
                {ready.filter(({ correctsReceiptNo }) => correctsReceiptNo).length}
              </Fact>
              <Fact label="Left out for missing fields">{free.length - ready.length}</Fact>
            </Facts>
          )}
        </WhenLoaded>
        <Typography>
          The exports are in this product's own layout, and are not validated against the regulator's schema.
        </Typography>
      </ConfirmAction>
    )
  );
}

function Reporting({ regime }: { regime: Regime }) {
  const applies = (useTenant().countryCode === 'NZ') === (regime === 'ptr');
  const reports = (
    <FeedGrid
      name="Regulatory reports"
      feed={CONTRACTS[regime].reportsFeed}
      filter={{}}
      columns={COLUMNS[regime].reports}
      empty="No report has been prepared."
    />
  );
  return (
    <Page {...TITLES[regime]} actions={applies && <Prepare regime={regime} />}>
      {applies ? (
        <UrlTabs
          tabs={[
            { label: 'Cross-border', content: <Grid regime={regime} scope="crossBorder" /> },
            { label: 'Reports', content: reports },
            { label: 'Domestic and other', content: <Grid regime={regime} scope="domestic" /> },
          ]}
        />
      ) : (
        <Alert severity="info">
          This tenant reports its transfers under {regime === 'ptr' ? 'IFTI' : 'PTR'} reporting. New Zealand
          tenants file PTRs, and the others IFTIs.
        </Alert>
      )}
    </Page>
  );
}

export const IftiReporting = () => <Reporting regime="ifti" />;
export const PtrReporting = () => <Reporting regime="ptr" />;
