import { Stack, Typography } from '@mui/material';
import { z } from 'zod';
import type { RowOf } from '#shared/contract/feed';
import {
  addToWatchlist,
  removeFromWatchlist,
  uploadList,
  watchlistFeed,
} from '#shared/modules/compliance/screening/contract';
import { useMay } from '#console/platform/hooks/context';
import { useCommand } from '#console/platform/hooks/use-command';
import type { Formats } from '#console/platform/hooks/use-format';
import { useUrlFilter } from '#console/platform/hooks/use-url-filter';
import { ConfirmAction } from '#console/ui/ConfirmAction';
import { FilterBar } from '#console/ui/FilterBar';
import { SelectInput, TextInput } from '#console/ui/form/fields';
import { CommandFeedback } from '#console/ui/form/Form';
import { FormAction } from '#console/ui/FormAction';
import { columnsFor } from '#console/ui/grid/columns';
import { FeedGrid } from '#console/ui/grid/FeedGrid';
import { UploadButton } from '#console/ui/UploadButton';
import { KIND_NAMES } from './MatchEvidence';
import { ENTITY_TYPES, IdentityInputs, optionalBirthDate } from './TryName';

type Entry = RowOf<typeof watchlistFeed>;

function Remove({ entry }: { entry: Entry }) {
  return (
    useMay()(removeFromWatchlist.access) && (
      <ConfirmAction
        label="Remove"
        tone="danger"
        title={`Remove ${entry.name}?`}
        done="Removed from the watchlist"
        reason="required"
        endpoint={removeFromWatchlist}
        input={(reason) => ({ params: { id: entry.id }, body: { reason } })}
      >
        <Typography>This name will no longer alert. Its open tickets stay open.</Typography>
      </ConfirmAction>
    )
  );
}

const column = columnsFor<Entry>();

const COLUMNS = [
  column.name('name', 'Name'),
  column.custom('kind', 'Type', (entry) => KIND_NAMES[entry.kind]),
  column.custom('aliases', 'Aliases', (entry) => entry.aliases.join('; '), { flex: 2 }),
  column.custom('births', 'Born', (entry) => entry.births.join(', ')),
  column.text('countryCodes', 'Country', {
    valueFormatter: ({ data, context }) =>
      data?.countryCodes.map((context as { format: Formats }).format.country).join(', ') ?? '',
  }),
  column.name('remarks', 'Why it is listed'),
  column.moment('creationTime', 'Added'),
  column.actions((entry) => <Remove entry={entry} />, 104),
];

const aliases = z
  .string()
  .transform((text) => text.split(';').filter((alias) => alias.trim() !== ''))
  .pipe(addToWatchlist.body.shape.aliases.unwrap());
const entryForm = addToWatchlist.body.extend({ aliases, birthDate: optionalBirthDate });

export function Watchlist() {
  const url = useUrlFilter();
  const upload = useCommand(uploadList);
  return (
    <>
      <Stack direction="row" sx={{ gap: 1, flexWrap: 'wrap', '& > [role=search]': { flex: 1 } }}>
        <FilterBar url={url} />
        {useMay()(addToWatchlist.access) && (
          <>
            <UploadButton
              accept=".csv,.xlsx,.txt"
              multiple={false}
              pending={upload.pending}
              onFiles={(files) =>
                upload.run({ params: { source: 'watchlist' }, query: {}, files }, 'The names were added')
              }
            >
              Add from a file
            </UploadButton>
            <FormAction
              label="Add a name"
              title="Add a name"
              done="Added. Everyone is being screened again"
              schema={entryForm}
              defaults={{
                name: '',
                entityType: 'person',
                aliases: '',
                birthDate: '',
                idNumber: '',
                note: '',
              }}
              endpoint={addToWatchlist}
              input={(body) => ({ body })}
            >
              <TextInput name="name" label="Name" autoFocus />
              <SelectInput name="entityType" label="Type" options={ENTITY_TYPES} />
              <TextInput
                name="aliases"
                label="Aliases (optional)"
                helperText="Separate them with semicolons."
              />
              <IdentityInputs />
              <TextInput name="note" label="Why it is listed (optional)" />
            </FormAction>
          </>
        )}
      </Stack>
      <CommandFeedback command={upload} />
      <FeedGrid
        name="Watchlist"
        feed={watchlistFeed}
        filter={{ search: url.filter.search }}
        columns={COLUMNS}
        serverSorts={['name']}
        empty="No names."
      />
      <Typography variant="body2" color="textSecondary">
        A file is CSV or XLSX, with the columns Name and Type (Person or Organisation), and optionally
        Aliases, Birth date, Country, ID number and Note.
      </Typography>
    </>
  );
}
