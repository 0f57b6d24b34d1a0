import { Alert } from '@mui/material';
import { MAX_WINDOW_ROWS } from '#shared/contract/feed';
import { regimeIn, type Regime } from '#shared/modules/compliance/due-diligence/regime';
import { KIND_NAMES, TRANSFER_STATUSES } from '#shared/modules/services/regulatory/transfer';
import { useMay, useTenant } from '#console/platform/hooks/context';
import { useRows } from '#console/platform/hooks/use-feed';
import { useUrlFilter } from '#console/platform/hooks/use-url-filter';
import { ConfirmAction } from '#console/ui/ConfirmAction';
import { Fact, Facts } from '#console/ui/Facts';
import { FilterBar } from '#console/ui/FilterBar';
import { columnsFor } from '#console/ui/grid/columns';
import { FeedGrid } from '#console/ui/grid/FeedGrid';
import { Page } from '#console/ui/Page';
import { StatusChip } from '#console/ui/StatusChip';
import { UrlTabs } from '#console/ui/UrlTabs';
import { mapLoaded } from '#console/platform/loaded';
import { WhenLoaded } from '#console/ui/States';
import { Origins, UnknownNotice } from './Origins';
import { ReportGrid } from './Reports';
import { SchemaPanel } from './SchemaPanel';
import { CONTRACTS, noteOn, TransferActions, TransferStatus, type Transfer } from './transfer';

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

function columnsOf(regime: Regime) {
  const ofTransfer = columnsFor<Transfer>();
  const whole = { valueGetter: ({ data }: { data?: Transfer }) => data, sortable: false };
  return [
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
  ];
}

const COLUMNS = { ifti: columnsOf('ifti'), ptr: columnsOf('ptr') };

function Grid({ regime, scope }: { regime: Regime; scope: 'crossBorder' | 'domestic' }) {
  const url = useUrlFilter(scope === 'crossBorder' ? TRANSFER_STATUSES : []);
  return (
    <>
      {scope === 'crossBorder' && <UnknownNotice regime={regime} />}
      <FilterBar url={url} labelOf={(status) => STATUSES[status]} />
      <FeedGrid
        name="Reportable transfers"
        feed={CONTRACTS[regime].transfersFeed}
        filter={{ ...url.filter, scope, origin: 'known' }}
        columns={COLUMNS[regime]}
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
    const free = rows.filter(({ reportId, originUnknown }) => reportId === null && !originUnknown);
    return {
      free,
      unknown: rows.filter(({ originUnknown }) => originUnknown),
      ready: free.filter(({ missing }) => missing.length === 0),
    };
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
          {({ free, ready, unknown }) => (
            <Facts>
              <Fact label="Due and complete" strong>
                {ready.length}
              </Fact>
              <Fact label="Of which corrections">
                {ready.filter(({ correctsReceiptNo }) => correctsReceiptNo).length}
              </Fact>
              <Fact label="Left out for missing fields">{free.length - ready.length}</Fact>
              <Fact label="Left out for an unknown origin">{unknown.length}</Fact>
            </Facts>
          )}
        </WhenLoaded>
      </ConfirmAction>
    )
  );
}

/** Where the regime does not apply, any reports that were made under it are still kept. */
function Elsewhere({ regime, own }: { regime: Regime; own: Regime | undefined }) {
  return (
    <>
      <Alert severity="info">
        {own
          ? `This tenant reports its transfers under ${own.toUpperCase()} reporting.`
          : 'This tenant files neither report.'}{' '}
        Australian tenants file IFTIs, and New Zealand tenants PTRs.
      </Alert>
      {!own && regime === 'ifti' && <EarlierReports />}
    </>
  );
}

const EarlierReports = () => (
  <WhenLoaded loaded={useRows(CONTRACTS.ifti.reportsFeed, { limit: 1 })}>
    {(rows) => rows.length > 0 && <ReportGrid regime="ifti" />}
  </WhenLoaded>
);

function Reporting({ regime }: { regime: Regime }) {
  const own = regimeIn(useTenant().countryCode);
  return (
    <Page {...TITLES[regime]} actions={own === regime && <Prepare regime={regime} />}>
      {own === regime ? (
        <UrlTabs
          tabs={[
            { id: '0', label: 'Cross-border', content: <Grid regime={regime} scope="crossBorder" /> },
            { id: 'origin', label: 'Origin unknown', content: <Origins regime={regime} /> },
            { id: '1', label: 'Reports', content: <ReportGrid regime={regime} /> },
            { id: '2', label: 'Domestic and other', content: <Grid regime={regime} scope="domestic" /> },
            { id: 'schema', label: 'Schema', content: <SchemaPanel regime={regime} /> },
          ]}
        />
      ) : (
        <Elsewhere regime={regime} own={own} />
      )}
    </Page>
  );
}

export const IftiReporting = () => <Reporting regime="ifti" />;
export const PtrReporting = () => <Reporting regime="ptr" />;
