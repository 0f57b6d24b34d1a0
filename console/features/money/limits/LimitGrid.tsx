import { companyLimitsFeed } from '#shared/modules/money/limits/contract';
import { useUrlFilter } from '#console/platform/hooks/use-url-filter';
import { FilterBar } from '#console/ui/FilterBar';
import { columnsFor } from '#console/ui/grid/columns';
import { FeedGrid } from '#console/ui/grid/FeedGrid';
import { Page } from '#console/ui/Page';
import { percentUsed, type CompanyLimits } from './LimitFacts';

const column = columnsFor<CompanyLimits>();
const inAud = () => 'AUD';

const effective = (name: 'singleConversion' | 'singlePayment' | 'hedging', header: string) =>
  column.money(name, header, inAud, { valueGetter: ({ data }) => data?.[name].effective });

const COLUMNS = [
  column.name('companyName', 'Client'),
  effective('singleConversion', 'Single conversion'),
  effective('singlePayment', 'Single payment'),
  effective('hedging', 'Hedging limit'),
  column.money('hedgingUsed', 'In use', inAud, { enableCellChangeFlash: true }),
  column.number('hedgingAvailable', '% in use', {
    valueGetter: ({ data }) => data && percentUsed(data.hedgingUsed, data.hedging.effective),
  }),
  column.number('tenorDays', 'Tenor, days', { minWidth: 100 }),
  column.number('initialMarginPercent', 'Margin %'),
  column.money('maxUnrealisedLoss', 'Maximum loss', inAud),
];

export function LimitGrid() {
  const url = useUrlFilter();
  return (
    <Page
      title="Limits"
      subtitle="Each is the lower of ours and the client's own. Unsettled conversions and open orders use the hedging limit."
    >
      <FilterBar url={url} />
      <FeedGrid
        name="Limits"
        feed={companyLimitsFeed}
        filter={url.filter}
        columns={COLUMNS}
        serverSorts={['companyName', 'hedgingUsed']}
        opens="limits"
        empty="No clients to show."
      />
    </Page>
  );
}
