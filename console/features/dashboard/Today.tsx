import { Chip, Stack, Typography } from '@mui/material';
import { Link } from 'react-router-dom';
import { getFigures } from '#shared/reports/dashboard';
import { useScreens } from '#console/platform/app-definition';
import { useAppState, useMay, useTenant } from '#console/platform/hooks/context';
import { showMoney } from '#console/platform/hooks/use-format';
import { usePolled } from '#console/platform/hooks/use-query';
import { Figure, Figures } from '#console/ui/Figures';
import { WhenLoaded } from '#console/ui/States';

const REFRESH_EVERY_MS = 15_000;

/** The queues in this user's menu that have work in them. The menu keeps their counts live. */
export function Queues({ compact }: { compact: boolean }) {
  const counts = useAppState((state) => state.live.counts);
  const may = useMay();
  const queues = useScreens().flatMap(({ path, menu, access }) => {
    const read = counts[path];
    const count = read?.state === 'ready' && read.value;
    return menu && count && may(access) ? [{ path, label: String(menu.label), count }] : [];
  });
  const areCounted = Object.values(counts).every(({ state }) => state === 'ready');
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
      {areCounted && queues.length === 0 && (
        <Typography color="textSecondary">Nothing is waiting for you.</Typography>
      )}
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
  const currency = useTenant().baseCurrencyCode;
  const figures = usePolled(getFigures, useMay()(getFigures.access) ? {} : null, REFRESH_EVERY_MS);
  return (
    <WhenLoaded loaded={figures} rows={1}>
      {(all) => (
        <Figures compact={compact}>
          {all.map(({ id, label, count, value }) => (
            <Figure key={id} label={value === null || count === null ? label : `${label} (${count})`}>
              {value === null ? (count ?? 'No price') : showMoney(value, currency)}
            </Figure>
          ))}
        </Figures>
      )}
    </WhenLoaded>
  );
}
