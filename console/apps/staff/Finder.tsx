import Search from '@mui/icons-material/Search';
import { Autocomplete, Box, Button, Dialog, TextField } from '@mui/material';
import { useEffect, useMemo, useState } from 'react';
import { useNavigate } from 'react-router-dom';
import { combineLatest, defer, map, switchMap, timer } from 'rxjs';
import { allows } from '#shared/access/permissions';
import { listCompanies } from '#shared/modules/parties/clients/contract';
import { listConversions } from '#shared/modules/dealing/conversions/contract';
import { listDeposits } from '#shared/modules/transfers/deposits/contract';
import { listAlerts } from '#shared/modules/compliance/monitoring/contract';
import { listOrders } from '#shared/modules/dealing/orders/contract';
import { listPayments } from '#shared/modules/transfers/payments/contract';
import { usePathTo, type ScreenName } from '#console/platform/app-definition';
import { useProfile, useServices } from '#console/platform/hooks/context';
import { matching } from '#console/ui/form/matching';
import { useLoaded } from '#console/platform/hooks/use-loaded';
import type { Loaded } from '#console/platform/loaded';
import { ReadFailure } from '#console/ui/States';
import { useChoices } from '#console/ui/form/use-choices';
import { useMenu } from '../shell/SideMenu';

const SEARCH_AFTER_MS = 200;

const SEARCHES = [
  { group: 'Clients', opens: 'company', endpoint: listCompanies },
  { group: 'Conversions', opens: 'conversion', endpoint: listConversions },
  { group: 'Orders', opens: 'order', endpoint: listOrders },
  { group: 'Payments', opens: 'payment', endpoint: listPayments },
  { group: 'Deposits', opens: 'deposit', endpoint: listDeposits },
  { group: 'Alerts', opens: 'alert', endpoint: listAlerts },
] as const;

interface Found {
  readonly group: string;
  readonly opens: ScreenName;
  readonly id: string;
  readonly label: string;
}

function useRecordsMatching(search: string): Loaded<Found[]> {
  const { api } = useServices();
  const { permissions } = useProfile();
  const found$ = useMemo(() => {
    if (search.length < 2) return null;
    const lists = SEARCHES.filter(({ endpoint }) => allows(endpoint.access, permissions)).map(
      ({ endpoint, ...kind }) =>
        defer(() => api.call(endpoint, { query: { search, limit: 4 } })).pipe(
          map((rows) =>
            rows.map((row) => ({
              ...kind,
              id: row.id,
              label: `${row.referenceNo} · ${'name' in row ? row.name : row.companyName}`,
            })),
          ),
        ),
    );
    return timer(SEARCH_AFTER_MS).pipe(
      switchMap(() => combineLatest(lists)),
      map((groups) => groups.flat()),
    );
  }, [api, permissions, search]);
  return useLoaded(found$);
}

function FinderDialog({ onClose }: { onClose: () => void }) {
  const navigate = useNavigate();
  const pathTo = usePathTo();
  const [typed, setTyped] = useState('');
  const search = typed.trim().toLowerCase();
  const screens = matching(useMenu(), search, ({ label }) => label);
  const records = useRecordsMatching(search);
  const { list, lack } = useChoices(records);
  const options = [
    ...screens.map(({ label, path }) => ({ group: 'Screens', label, path })),
    ...list.map(({ group, label, opens, id }) => ({
      group,
      label,
      path: pathTo(opens, id),
    })),
  ];

  return (
    <Dialog
      open
      onClose={onClose}
      fullWidth
      slotProps={{
        paper: { 'aria-label': 'Find', sx: { p: 1, maxWidth: 648, alignSelf: 'flex-start', mt: 10 } },
      }}
    >
      <Box sx={{ '&:not(:empty)': { mb: 1.5 } }}>
        <ReadFailure loaded={records} />
      </Box>
      <Autocomplete
        open
        autoHighlight
        forcePopupIcon={false}
        options={options}
        filterOptions={(all) => all}
        groupBy={(option) => option.group}
        getOptionKey={(option) => option.path}
        inputValue={typed}
        noOptionsText={lack ?? 'Nothing found'}
        onInputChange={(_, value, reason) => reason === 'input' && setTyped(value)}
        onClose={(_, reason) => reason === 'escape' && onClose()}
        onChange={(_, option) => {
          onClose();
          if (option) void navigate(option.path);
        }}
        renderInput={(params) => <TextField {...params} autoFocus label="Reference, client or screen" />}
      />
    </Dialog>
  );
}

/** Ctrl+K finds any reference, client or screen. */
export function Finder() {
  const [isOpen, setOpen] = useState(false);
  useEffect(() => {
    function onKey(event: KeyboardEvent) {
      if (event.key !== 'k' || !(event.ctrlKey || event.metaKey)) return;
      event.preventDefault();
      setOpen(true);
    }
    window.addEventListener('keydown', onKey);
    return () => window.removeEventListener('keydown', onKey);
  }, []);

  return (
    <>
      <Button
        variant="outlined"
        color="inherit"
        startIcon={<Search />}
        onClick={() => setOpen(true)}
        sx={{ color: 'text.secondary', borderColor: 'divider', fontWeight: 400 }}
      >
        Find a reference, client or screen · Ctrl+K
      </Button>
      {isOpen && <FinderDialog onClose={() => setOpen(false)} />}
    </>
  );
}
