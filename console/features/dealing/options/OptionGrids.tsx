import { Decimal } from '#shared/money/money';
import { pipsPerUnit } from '#shared/money/pair';
import {
  OPTION_STATUSES,
  optionsFeed,
  QUOTATION_STATUSES,
  quotationsFeed,
} from '#shared/modules/dealing/options/contract';
import { midOf } from '#shared/money/market';
import { usePrice } from '#console/platform/hooks/use-prices';
import { useUrlFilter } from '#console/platform/hooks/use-url-filter';
import { FilterBar } from '#console/ui/FilterBar';
import { columnsFor } from '#console/ui/grid/columns';
import { FeedGrid } from '#console/ui/grid/FeedGrid';
import { Page } from '#console/ui/Page';
import { ScreenButton } from '#console/ui/ScreenLink';
import { StatusChip } from '#console/ui/StatusChip';
import { UrlTabs } from '#console/ui/UrlTabs';
import { ExpiryCalendar } from './ExpiryCalendar';
import type { Option } from './OptionActions';
import { Status, statusName, type Quotation } from './StructureFacts';
import { Volatilities } from './Volatilities';

const notionalOf = (row: { notionalCurrencyCode: string }) => row.notionalCurrencyCode;

const request = columnsFor<Quotation>();
const REQUEST_COLUMNS = [
  request.reference('referenceNo'),
  request.moment('creationTime', 'Asked'),
  request.name('clientName', 'Client'),
  request.name('productName', 'Product'),
  request.pair('currencyPair'),
  request.money('protectionNotional', 'Each expiry', notionalOf),
  request.custom('status', 'Status', ({ status }) => <Status status={status} />, { minWidth: 160 }),
  request.text('takenBy', 'Taken by'),
];

function Requests({ opens }: { opens: 'optionQuotation' | 'optionRequest' }) {
  const url = useUrlFilter(QUOTATION_STATUSES);
  return (
    <>
      <FilterBar url={url} labelOf={statusName} />
      <FeedGrid
        name="Option requests"
        feed={quotationsFeed}
        filter={url.filter}
        columns={REQUEST_COLUMNS}
        opens={opens}
        empty="Nobody has asked for a price."
      />
    </>
  );
}

const ASK = (
  <ScreenButton to="requestOption" variant="contained">
    Ask for a price
  </ScreenButton>
);

export function PricingRequests() {
  return (
    <Page title="Option requests" actions={ASK}>
      <Requests opens="optionRequest" />
    </Page>
  );
}

export function OptionPricing() {
  return (
    <Page title="Option pricing" actions={ASK}>
      <UrlTabs
        tabs={[
          { id: 'requests', label: 'Requests', content: <Requests opens="optionQuotation" /> },
          { id: 'volatility', label: 'Volatility', content: <Volatilities /> },
        ]}
      />
    </Page>
  );
}

function BarrierState({ option: { currencyPair, barrier, watching, touch, terms } }: { option: Option }) {
  const price = usePrice(currencyPair);
  if (touch) return <StatusChip tone="bad" label={`Touched at ${touch.rate}`} />;
  if (!price || price.stale || !barrier) return <StatusChip tone="attention" label="No live price" />;
  const pips = Decimal(barrier)
    .minus(midOf(price))
    .times(pipsPerUnit(currencyPair) * (terms.barrierType === 'up' ? 1 : -1));
  return `${pips.toFixed(0)} pips away${watching ? '' : ', window not open'}`;
}

const column = columnsFor<Option>();
const LEADING = [
  { ...column.date('expiryDate', 'Expires'), initialSort: 'asc' as const },
  { ...column.reference('referenceNo'), width: 144 },
  column.name('companyName', 'Client'),
  column.text('productName', 'Product', { minWidth: 140 }),
  column.pair('currencyPair'),
  column.money('protectionNotional', 'Protected', notionalOf),
  column.number('strike', 'Strike', { minWidth: 90 }),
];
const COLUMNS = [
  ...LEADING,
  column.money('obligationNotional', 'Obligation', notionalOf),
  column.custom('status', 'Status', ({ status }) => <Status status={status} />, { minWidth: 124 }),
];
const BARRIER_COLUMNS = [
  ...LEADING,
  column.number('barrier', 'Barrier', { minWidth: 90 }),
  column.custom('version', 'Market', (option) => <BarrierState option={option} />, { minWidth: 190 }),
];

function AllOptions() {
  const url = useUrlFilter(OPTION_STATUSES);
  return (
    <>
      <FilterBar url={url} labelOf={statusName} />
      <FeedGrid
        name="All options"
        feed={optionsFeed}
        filter={url.filter}
        columns={COLUMNS}
        serverSorts={['expiryDate']}
        opens="option"
        empty="No option has been dealt."
      />
    </>
  );
}

export function Options() {
  const grid = { feed: optionsFeed, opens: 'option', serverSorts: ['expiryDate'] } as const;
  return (
    <Page title="Options" subtitle="One row for each expiry. Each settles by itself at 15:00 in Tokyo.">
      <UrlTabs
        tabs={[
          { id: 'calendar', label: 'Expiry calendar', content: <ExpiryCalendar /> },
          {
            id: 'barriers',
            label: 'Barrier watch',
            content: (
              <FeedGrid
                {...grid}
                key="barriers"
                name="Barriers"
                filter={{ view: 'barriers' }}
                columns={BARRIER_COLUMNS}
                empty="No barrier is live."
              />
            ),
          },
          {
            id: 'waiting',
            label: 'Needs a decision',
            content: (
              <FeedGrid
                {...grid}
                key="waiting"
                name="Options to decide"
                filter={{ view: 'needsTreasury' }}
                columns={COLUMNS}
                empty="Nothing waits for treasury."
              />
            ),
          },
          { id: 'all', label: 'All', content: <AllOptions /> },
        ]}
      />
    </Page>
  );
}
