import { MARGIN_KINDS, marginsFeed, type MarginKind } from '#shared/modules/market/pricing/contract';
import { useUrlFilter } from '#console/platform/hooks/use-url-filter';
import { FilterBar } from '#console/ui/FilterBar';
import { columnsFor } from '#console/ui/grid/columns';
import { FeedGrid } from '#console/ui/grid/FeedGrid';
import { Page } from '#console/ui/Page';
import { StatusChip } from '#console/ui/StatusChip';
import { KIND_LABELS, type Margins } from './kinds';

const column = columnsFor<Margins>();

function kindColumn(kind: MarginKind) {
  return column.number('margins', KIND_LABELS[kind], {
    colId: kind,
    valueGetter: ({ data }) => data?.margins[kind] ?? data?.margins.default,
    valueFormatter: ({ value }) => (value ? `${String(value)}%` : '–'),
  });
}

const COLUMNS = [
  column.name('name', 'Client'),
  ...MARGIN_KINDS.map(kindColumn),
  column.custom(
    'margins',
    'Special groups',
    ({ margins }) => margins.specialGroups?.map((group) => `${group.name} ${group.percent}%`).join(', '),
    { flex: 2, sortable: false },
  ),
  column.custom(
    'proposal',
    'Change',
    ({ proposal }) => proposal && <StatusChip tone="attention" label="Needs approval" />,
    { minWidth: 150, sortable: false },
  ),
];

export function MarginGrid() {
  const url = useUrlFilter();
  return (
    <Page
      title="Margins"
      subtitle={`A special group for the pair beats a client's own margin, which beats that of "All clients". A dash inherits.`}
    >
      <FilterBar url={url} />
      <FeedGrid
        name="Margins"
        feed={marginsFeed}
        filter={{ search: url.filter.search }}
        columns={COLUMNS}
        serverSorts={['name']}
        opens="margins"
        empty="No clients to show."
      />
    </Page>
  );
}
