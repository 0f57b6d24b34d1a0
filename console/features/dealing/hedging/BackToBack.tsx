import { Alert, Box, MenuItem, Select, Stack, Typography } from '@mui/material';
import { z } from 'zod';
import type { ReplyOf } from '#shared/contract/endpoint';
import type { RowOf } from '#shared/contract/feed';
import {
  COVER_MODES,
  coverModesFeed,
  getBackToBack,
  setBackToBack,
  setCoverMode,
  type CoverMode,
} from '#shared/modules/dealing/hedging/contract';
import { useMay } from '#console/platform/hooks/context';
import { useVersionedCommand } from '#console/platform/hooks/use-command';
import { useQuery } from '#console/platform/hooks/use-query';
import { useUrlFilter } from '#console/platform/hooks/use-url-filter';
import { FilterBar } from '#console/ui/FilterBar';
import { CheckboxInput, MoneyField, TextInput } from '#console/ui/form/fields';
import { Form, Submit } from '#console/ui/form/Form';
import { useEditForm } from '#console/ui/form/use-edit';
import { columnsFor } from '#console/ui/grid/columns';
import { FeedGrid } from '#console/ui/grid/FeedGrid';
import { Page, Panel } from '#console/ui/Page';
import { WhenLoaded } from '#console/ui/States';
import { blankIsNull } from './blank-is-null';

const MODES: Record<CoverMode, string> = {
  global: 'By the global rules',
  always: 'Always covered',
  never: 'Never covered',
};

function ModeChoice({ company: { id, name, mode, version } }: { company: RowOf<typeof coverModesFeed> }) {
  const set = useVersionedCommand(setCoverMode);
  if (!useMay()(setCoverMode.access)) return MODES[mode];
  return (
    <Select
      variant="standard"
      disableUnderline
      value={mode}
      error={set.problem !== undefined}
      inputProps={{ 'aria-label': `Rule for ${name}` }}
      sx={{ fontSize: 'inherit', minWidth: 170 }}
      onChange={({ target }) =>
        set.run(
          { params: { id, mode: target.value }, body: { expectedVersion: version } },
          `${name}: ${MODES[target.value].toLowerCase()}`,
        )
      }
    >
      {COVER_MODES.map((each) => (
        <MenuItem key={each} value={each}>
          {MODES[each]}
        </MenuItem>
      ))}
    </Select>
  );
}

const column = columnsFor<RowOf<typeof coverModesFeed>>();
const COLUMNS = [
  column.name('name', 'Client'),
  column.custom('mode', 'Its deals are', (company) => <ModeChoice company={company} />, {
    minWidth: 210,
    valueGetter: ({ data }) => data && `${data.mode} ${data.version}`,
  }),
];

const rulesForm = z
  .object({
    enabled: z.boolean(),
    aboveUsd: blankIsNull(setBackToBack.body.shape.aboveUsd),
    from: z.string(),
    to: z.string(),
  })
  .refine(({ from, to }) => from === '' || to !== '', { path: ['to'] })
  .refine(({ from, to }) => to === '' || from !== '', { path: ['from'] })
  .transform(({ from, to, ...rules }) => ({ ...rules, deskHours: from ? { from, to } : null }));

const TIME = { type: 'time', slotProps: { inputLabel: { shrink: true } } };

function GlobalRules({
  rules: { enabled, aboveUsd, deskHours, connectedProvider, version },
}: {
  rules: ReplyOf<typeof getBackToBack>;
}) {
  const [form, save] = useEditForm(setBackToBack, { version }, rulesForm, {
    enabled,
    aboveUsd: aboveUsd ?? '',
    from: '',
    to: '',
    ...deskHours,
  });
  return (
    <Form form={form} onSubmit={(body) => save.run({ body }, 'The rules are saved')}>
      <Alert severity={connectedProvider ? 'info' : 'warning'}>
        {connectedProvider
          ? `Covers go to ${connectedProvider}.`
          : 'No provider is connected, so the desk is alerted to each deal that should be covered.'}
      </Alert>
      <CheckboxInput name="enabled" label="Cover deals automatically" />
      <MoneyField
        name="aboveUsd"
        label="Cover any deal above"
        currency="USD"
        helperText="Leave it empty if size alone covers nothing."
      />
      <Stack direction="row" spacing={1}>
        <TextInput name="from" label="Desk opens" {...TIME} />
        <TextInput name="to" label="Desk closes" {...TIME} />
      </Stack>
      <Typography variant="body2" color="textSecondary">
        Outside these local hours, and at weekends, every deal is covered. Leave both empty if the hour does
        not matter.
      </Typography>
      <Submit command={save} disabled={!useMay()(setBackToBack.access)}>
        Save the rules
      </Submit>
    </Form>
  );
}

export function BackToBack() {
  const url = useUrlFilter();
  return (
    <Page
      title="Back-to-back rules"
      subtitle="Which client deals are covered with the provider as soon as they are booked."
    >
      <Stack direction="row" spacing={1.5} sx={{ flex: 1 }}>
        <Box sx={{ width: 360 }}>
          <Panel title="Global rules">
            <WhenLoaded loaded={useQuery(getBackToBack, {})}>
              {(rules) => <GlobalRules rules={rules} />}
            </WhenLoaded>
          </Panel>
        </Box>
        <Stack spacing={1} sx={{ flex: 1 }}>
          <FilterBar url={url} />
          <FeedGrid
            name="Client rules"
            feed={coverModesFeed}
            filter={{ search: url.filter.search }}
            columns={COLUMNS}
            serverSorts={['name']}
            empty="No clients yet."
          />
        </Stack>
      </Stack>
    </Page>
  );
}
