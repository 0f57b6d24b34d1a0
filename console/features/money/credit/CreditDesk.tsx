import { Alert } from '@mui/material';
import { MAX_WINDOW_ROWS, type RowOf } from '#shared/contract/feed';
import {
  CREDIT_MANAGERS,
  facilitiesFeed,
  FACILITY_STATUSES,
  LOAN_STATUSES,
  loansFeed,
} from '#shared/modules/money/credit/contract';
import { summarise } from '#shared/modules/money/credit/summary';
import { wordsOf } from '#shared/text/words';
import { useMay, useTenant } from '#console/platform/hooks/context';
import { useRows } from '#console/platform/hooks/use-feed';
import { showMoney } from '#console/platform/hooks/use-format';
import { useUrlFilter } from '#console/platform/hooks/use-url-filter';
import { DetailLayout, LiveRecord } from '#console/ui/DetailLayout';
import { Figure, Figures } from '#console/ui/Figures';
import { FilterBar } from '#console/ui/FilterBar';
import { columnsFor } from '#console/ui/grid/columns';
import { FeedGrid } from '#console/ui/grid/FeedGrid';
import { Page, Panel } from '#console/ui/Page';
import { ScreenButton } from '#console/ui/ScreenLink';
import { StatusChip } from '#console/ui/StatusChip';
import { Timeline } from '#console/ui/Timeline';
import { mapLoaded } from '#console/platform/loaded';
import { WhenLoaded } from '#console/ui/States';
import { CreditCharts } from './CreditCharts';
import { DecideLimits, FacilityActions, SetTerms, type Facility } from './FacilityActions';
import { Drawdowns, FacilityFacts } from './Finance';
import { LoanStatusChip } from './parts';

const Status = ({ status }: Pick<Facility, 'status'>) => (
  <StatusChip label={wordsOf(status)} tone={status === 'active' ? 'good' : 'bad'} />
);
const currencyOf = (row: { currencyCode: string }) => row.currencyCode;

const column = columnsFor<Facility>();
const LEADING = [
  column.name('companyName', 'Client'),
  column.custom('status', 'Status', ({ status }) => <Status status={status} />, { flex: 0, width: 104 }),
  column.money('limit', 'Limit', currencyOf),
];
const ARREARS_COLUMNS = [
  ...LEADING,
  column.money('owed', 'Owed', currencyOf),
  column.money('dueSoon', 'Due in 7 days', currencyOf),
  column.money('overdueUpTo7Days', '1 to 7 days late', currencyOf),
  column.money('overdueOver7Days', 'Over 7 days late', currencyOf),
  column.money('shortfall', 'Wallet short by', currencyOf),
];
const TERMS_COLUMNS = [
  ...LEADING,
  column.money('requestedLimit', 'Limit asked for', currencyOf),
  column.money('available', 'Available', currencyOf),
  column.number('interestPercent', 'Interest %'),
  column.number('penaltyPercent', 'Penalty %'),
  column.number('creditMarginPercent', 'Margin %'),
  column.number('maxTenorWeeks', 'Weeks'),
];

function FacilitiesPage({ title, withArrears }: { title: string; withArrears: boolean }) {
  const [url, manages] = [useUrlFilter(FACILITY_STATUSES), useMay()(CREDIT_MANAGERS)];
  const facilities = useRows<typeof facilitiesFeed, 'staff'>(facilitiesFeed, { limit: MAX_WINDOW_ROWS });
  const waiting =
    facilities.state === 'ready' &&
    facilities.value.filter((each) => each.allowedActions.includes('approve'));
  const home = useTenant().baseCurrencyCode;
  const figures = [
    ['limit', 'Limits'],
    ['used', 'Principal drawn'],
    ['available', 'Available'],
    ['shortfall', 'Due in 7 days or late, and not in wallets'],
  ] as const;
  return (
    <Page
      title={title}
      actions={
        <>
          {manages && <ScreenButton to="importFacilities">Import</ScreenButton>}
          {manages && <SetTerms />}
          {waiting && waiting.length > 0 && (
            <DecideLimits facilities={waiting} approved label={`Approve limits (${waiting.length})`} />
          )}
        </>
      }
    >
      <WhenLoaded loaded={mapLoaded(facilities, (all) => summarise(all, home))} rows={2}>
        {(summary) => (
          <>
            <Figures>
              {figures.map(([key, label]) => (
                <Figure key={key} label={label}>
                  {showMoney(summary[key], summary.currencyCode)}
                </Figure>
              ))}
            </Figures>
            {withArrears && <CreditCharts summary={summary} />}
          </>
        )}
      </WhenLoaded>
      <FilterBar url={url} labelOf={wordsOf} />
      <FeedGrid
        name={title}
        feed={facilitiesFeed}
        filter={url.filter}
        columns={withArrears ? ARREARS_COLUMNS : TERMS_COLUMNS}
        opens="facility"
        empty="No client has a credit facility."
      />
    </Page>
  );
}

export const CreditManagement = () => <FacilitiesPage title="Credit management" withArrears />;
export const CreditLimits = () => <FacilitiesPage title="Credit limits" withArrears={false} />;

export function FacilityDetail() {
  return (
    <LiveRecord feed={facilitiesFeed}>
      {(facility) =>
        'timeline' in facility && (
          <DetailLayout
            title={facility.companyName}
            referenceNo={facility.referenceNo}
            status={<Status status={facility.status} />}
            actions={<FacilityActions facility={facility} />}
            aside={
              <Timeline
                entries={facility.timeline}
                labelOf={wordsOf}
                setbacks={['frozen', 'limitRejected']}
              />
            }
          >
            {facility.requestedLimit && (
              <Alert severity="info">{`A limit of ${showMoney(facility.requestedLimit, facility.currencyCode)} waits for a second person.`}</Alert>
            )}
            <Panel title="Credit facility">
              <FacilityFacts facility={facility} />
            </Panel>
            <Drawdowns companyId={facility.id} />
          </DetailLayout>
        )
      }
    </LiveRecord>
  );
}

const loan = columnsFor<RowOf<typeof loansFeed>>();
const LOAN_COLUMNS = [
  loan.reference('referenceNo'),
  loan.name('companyName', 'Client'),
  loan.custom('status', 'Status', ({ status }) => <LoanStatusChip status={status} />, {
    flex: 0,
    width: 120,
  }),
  loan.money('principal', 'Principal', currencyOf),
  loan.money('interest', 'Interest so far', currencyOf),
  loan.money('totalOwed', 'Owed', currencyOf),
  loan.date('dueDate', 'Due'),
  loan.number('daysOverdue', 'Days late'),
];

export function DrawdownGrid() {
  const url = useUrlFilter(LOAN_STATUSES);
  return (
    <Page title="Drawdowns">
      <FilterBar url={url} labelOf={(status) => (status === 'active' ? 'Open' : wordsOf(status))} />
      <FeedGrid
        name="Drawdowns"
        feed={loansFeed}
        filter={url.filter}
        columns={LOAN_COLUMNS}
        serverSorts={['dueDate']}
        opens="loan"
        empty="There are no drawdowns."
      />
    </Page>
  );
}
