import { Chip, Stack, Typography } from '@mui/material';
import { useMemo } from 'react';
import { Link } from 'react-router-dom';
import { catchError, defer, EMPTY, exhaustMap, NEVER, timer } from 'rxjs';
import { getFigures } from '#shared/reports/dashboard';
import { useScreens } from '#console/platform/app-definition';
import { useAppState, useMay, useServices, useTenant } from '#console/platform/hooks/context';
import { showMoney } from '#console/platform/hooks/use-format';
import { useObservable } from '#console/platform/hooks/use-observable';
import { Figure, Figures } from '#console/ui/Figures';

const REFRESH_EVERY_MS = 15_000;

function useFigures() {
  const [{ api }, isAllowed] = [useServices(), useMay()(getFigures.access)];
  const figures$ = useMemo(() => {
    // The last figures stay through a failed read. The connection banner says why.
    const read$ = defer(() => api.call(getFigures, {})).pipe(catchError(() => EMPTY));
    return isAllowed ? timer(0, REFRESH_EVERY_MS).pipe(exhaustMap(() => read$)) : NEVER;
  }, [api, isAllowed]);
  return useObservable(figures$).value ?? [];
}

/** The queues in this user's menu that have work in them. The menu keeps their counts live. */
function Queues({ compact }: { compact: boolean }) {
  const counts = useAppState((state) => state.live.counts);
  const may = useMay();
  const queues = useScreens().flatMap(({ path, menu, access }) =>
    menu && counts[path] && may(access) ? [{ path, label: String(menu.label), count: counts[path] }] : [],
  );
  return (
    <Stack
      component="section"
      aria-label="Your queues"
      direction="row"
      sx={{ flexWrap: 'wrap', alignItems: 'center', gap: 0.75, minHeight: 24 }}
    >
      <Typography variant="h2" sx={{ mr: 0.5 }}>
        Your queues
      </Typography>
      {queues.length === 0 && <Typography color="textSecondary">Nothing is waiting for you.</Typography>}
      {queues.map(({ path, label, count }) => (
        <Chip
          key={path}
          clickable
          component={Link}
          to={path}
          color="warning"
          variant="outlined"
          size={compact ? 'small' : 'medium'}
          label={`${count > 99 ? '99+' : count} · ${label}`}
        />
      ))}
    </Stack>
  );
}

/** `compact` leaves a dealer room for the desk. */
export function Today({ compact }: { compact: boolean }) {
  const [figures, currency] = [useFigures(), useTenant().baseCurrencyCode];
  return (
    <>
      <Queues compact={compact} />
      <Figures compact={compact}>
        {figures.map(({ id, label, count, value }) => (
          <Figure key={id} label={value === null || count === null ? label : `${label} (${count})`}>
            {value === null ? (count ?? 'No price') : showMoney(value, currency)}
          </Figure>
        ))}
      </Figures>
    </>
  );
}
