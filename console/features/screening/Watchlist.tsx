import { Box, Stack } from '@mui/material';
import type { RowOf } from '#shared/contract/feed';
import { addToWatchlist, watchlistFeed } from '#shared/screening/contract';
import { useMay } from '#console/platform/hooks/context';
import { useCommand } from '#console/platform/hooks/use-command';
import { useUrlFilter } from '#console/platform/hooks/use-url-filter';
import { FilterBar } from '#console/ui/FilterBar';
import { CountryInput } from '#console/ui/form/CountryInput';
import { SelectInput, TextInput } from '#console/ui/form/fields';
import { Form, Submit } from '#console/ui/form/Form';
import { useContractForm } from '#console/ui/form/use-contract-form';
import { columnsFor } from '#console/ui/grid/columns';
import { FeedGrid } from '#console/ui/grid/FeedGrid';
import { Page, Panel } from '#console/ui/Page';

const TYPES = { person: 'Person', organisation: 'Organisation' };
const column = columnsFor<RowOf<typeof watchlistFeed>>();

const COLUMNS = [
  column.name('name', 'Name'),
  column.custom('entityType', 'Type', (entry) => TYPES[entry.entityType]),
  column.country('countryCode'),
  column.name('note', 'Why it is listed'),
  column.moment('creationTime', 'Added'),
];

function AddEntry() {
  const add = useCommand(addToWatchlist);
  const form = useContractForm(addToWatchlist.body, { name: '', entityType: 'person', note: '' });
  return (
    <Panel title="Add a name">
      <Form
        form={form}
        onSubmit={(body) =>
          add
            .run({ body }, 'Added. Waiting payments are being screened again')
            .then((entry) => entry && form.reset())
        }
      >
        <TextInput name="name" label="Name" />
        <SelectInput
          name="entityType"
          label="Type"
          options={Object.entries(TYPES).map(([value, label]) => ({ value, label }))}
        />
        <CountryInput name="countryCode" label="Country (optional)" />
        <TextInput name="note" label="Why it is listed (optional)" />
        <Submit command={add}>Add to the watchlist</Submit>
      </Form>
    </Panel>
  );
}

export function Watchlist() {
  const url = useUrlFilter();
  const mayAdd = useMay()(addToWatchlist.access);
  return (
    <Page
      title="Watchlist"
      subtitle="Every payment's beneficiary and payer are screened against these names."
    >
      <FilterBar url={url} />
      <Stack direction="row" spacing={1.5} sx={{ flex: 1 }}>
        <FeedGrid
          name="Watchlist"
          feed={watchlistFeed}
          filter={{ search: url.filter.search }}
          columns={COLUMNS}
          serverSorts={['name']}
          empty="No names. While the list is empty, payments wait in screening."
        />
        {mayAdd && (
          <Box sx={{ width: 300 }}>
            <AddEntry />
          </Box>
        )}
      </Stack>
    </Page>
  );
}
