import {
  Autocomplete,
  Box,
  Paper,
  TextField,
  ToggleButton,
  ToggleButtonGroup,
  Typography,
  type PaperProps,
} from '@mui/material';
import type { SxProps } from '@mui/material/styles';
import { useController } from 'react-hook-form';
import { useDispatch } from 'react-redux';
import { companiesFeed } from '#shared/modules/parties/clients/contract';
import { MAX_WINDOW_ROWS, type RowOf } from '#shared/contract/feed';
import { useAppState } from '#console/platform/hooks/context';
import { useRows } from '#console/platform/hooks/use-feed';
import { CLIENT_TYPES, type ClientType } from '#console/platform/persisted';
import { clientTypeChosen, companyChosen } from '#console/platform/state/persisted';
import { matching } from '#console/ui/form/matching';
import { useChoices } from '#console/ui/form/use-choices';

type Client = RowOf<typeof companiesFeed>;

const TYPE_LABELS: Record<ClientType, string> = {
  all: 'All',
  recent: 'Recent',
  business: 'Business',
  personal: 'Personal',
};

function ListWithTypes({ children, ...paper }: PaperProps) {
  const dispatch = useDispatch();
  const clientType = useAppState((state) => state.persisted.tenant.clientType);
  return (
    <Paper {...paper}>
      <ToggleButtonGroup
        exclusive
        fullWidth
        size="small"
        color="primary"
        aria-label="Clients to list"
        value={clientType}
        onChange={(_, type: ClientType | null) => type && dispatch(clientTypeChosen(type))}
        // The list closes when the input loses focus.
        onMouseDown={(event) => event.preventDefault()}
        sx={{ p: 1, pb: 0 }}
      >
        {CLIENT_TYPES.map((type) => (
          <ToggleButton key={type} value={type} sx={{ py: 0.25 }}>
            {TYPE_LABELS[type]}
          </ToggleButton>
        ))}
      </ToggleButtonGroup>
      {children}
    </Paper>
  );
}

/** Staff pick the client for whom they act. Recent ones come first, but none is ever chosen for them. */
export function CompanyInput({ name = 'companyId', sx }: { name?: string; sx?: SxProps }) {
  const dispatch = useDispatch();
  const { field, fieldState } = useController<Record<string, string | undefined>>({ name });
  const { clientType, companyChoseHistory, tenantSelectedCompany } = useAppState(
    (state) => state.persisted.tenant,
  );
  const {
    list: all,
    failure,
    whileEmpty,
  } = useChoices(useRows(companiesFeed, { sort: 'name', archived: 'exclude', limit: MAX_WINDOW_ROWS }));
  const recent = companyChoseHistory.flatMap(({ id }) => all.find((client) => client.id === id) ?? []);
  const chosen = all.find(({ id }) => id === field.value) ?? null;

  /** Typing searches every client, whatever the list is showing. */
  function offered(clients: Client[], typed: string): Client[] {
    if (typed) return matching(clients, typed, ({ name, referenceNo }) => `${name} ${referenceNo}`);
    if (clientType === 'recent') return recent;
    return clients.filter(
      ({ category }) => clientType === 'all' || (category === 'individual') === (clientType === 'personal'),
    );
  }

  function choose(client: Client | null) {
    field.onChange(client?.id);
    if (client) dispatch(companyChosen({ id: client.id, name: client.name }));
  }

  return (
    <Autocomplete<Client, false, boolean>
      options={[...new Set([...recent, ...all])]}
      value={chosen}
      onChange={(_, client) => choose(client)}
      getOptionLabel={(client) => client.name}
      getOptionKey={(client) => client.id}
      isOptionEqualToValue={(one, other) => one.id === other.id}
      filterOptions={(clients, { inputValue }) => offered(clients, inputValue.trim())}
      {...whileEmpty}
      disableClearable={chosen !== null}
      autoHighlight
      openOnFocus
      sx={sx}
      slots={{ paper: ListWithTypes }}
      slotProps={{
        popper: { placement: 'bottom-end', sx: { minWidth: 320 } },
        listbox: { sx: { maxHeight: 368 } },
      }}
      renderOption={({ key, ...props }, client) => (
        <Box component="li" key={key} {...props}>
          <span>
            {client.name}{' '}
            <Typography component="span" variant="body2" color="textSecondary" sx={{ whiteSpace: 'nowrap' }}>
              {client.referenceNo}
              {recent.includes(client) &&
                (client.id === tenantSelectedCompany?.id ? ' · last chosen' : ' · recent')}
            </Typography>
          </span>
        </Box>
      )}
      renderInput={(params) => (
        <TextField
          {...params}
          name={name}
          label="Client"
          inputRef={field.ref}
          onBlur={field.onBlur}
          error={fieldState.invalid}
          helperText={fieldState.error?.message ?? failure}
        />
      )}
    />
  );
}
