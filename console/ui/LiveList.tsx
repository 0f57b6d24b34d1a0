import { Box, Button, ListItemButton, Typography } from '@mui/material';
import { useState, type ReactNode } from 'react';
import { Link } from 'react-router-dom';
import type { Feed, FilterOf, RowOf } from '#shared/contract/feed';
import { useIsLive } from '#console/platform/hooks/context';
import { useRows } from '#console/platform/hooks/use-feed';
import { Flag } from './Flag';
import { useUiText } from './messages';
import { Empty, WhenLoaded } from './States';

const PAGE_ROWS = 50;

interface LiveListProps<F extends Feed> {
  readonly feed: F;
  /** With a `limit`, the list shows that many rows and no more. */
  readonly filter: FilterOf<F> & { limit?: number; search?: string; status?: unknown };
  readonly empty: string;
  readonly children: (row: RowOf<F>) => ReactNode;
}

/** The client apps' list: as live as a grid, and readable on a phone. */
export function LiveList<F extends Feed>({ feed, filter, empty, children }: LiveListProps<F>) {
  const t = useUiText();
  const [limit, setLimit] = useState(PAGE_ROWS);
  const opacity = useIsLive() ? 1 : 0.6;
  const rows = useRows(feed, { limit, ...filter });
  return (
    <WhenLoaded loaded={rows} rows={Math.min(5, filter.limit ?? 5)}>
      {(loaded) => (
        <>
          {loaded.length === 0 && <Empty>{filter.search ? t('noMatches') : empty}</Empty>}
          <Box component="ul" sx={{ m: 0, p: 0, listStyle: 'none', opacity }}>
            {loaded.map((row) => (
              <li key={row.id}>{children(row)}</li>
            ))}
          </Box>
          {loaded.length === limit && <Button onClick={() => setLimit(limit * 2)}>{t('showMore')}</Button>}
        </>
      )}
    </WhenLoaded>
  );
}

interface ListRowProps {
  readonly to?: string;
  /** A country or currency. */
  readonly flag: string;
  readonly title: string;
  readonly subtitle: string;
  readonly amount?: string;
  readonly status?: ReactNode;
}

export function ListRow({ to, flag, title, subtitle, amount, status }: ListRowProps) {
  const sx = { display: 'flex', alignItems: 'center', gap: 1.5, px: 1, py: 1.25, mx: -1, borderRadius: 1 };
  const grid = {
    flex: 1,
    minWidth: 0,
    // On a phone the status moves below an amount that leaves it no room.
    display: { xs: 'flex', sm: 'grid' },
    flexWrap: 'wrap',
    alignItems: 'center',
    columnGap: { xs: 0.5, sm: 2 },
    gridTemplateColumns: 'minmax(0, 1fr) auto',
    gridTemplateAreas: '"title amount" "subtitle status"',
  };
  const content = (
    <>
      <Flag code={flag} width={32} />
      <Box sx={grid}>
        <Typography noWrap title={title} sx={{ gridArea: 'title', width: '100%', fontWeight: 600 }}>
          {title}
        </Typography>
        <Typography variant="body2" color="textSecondary" sx={{ gridArea: 'subtitle', width: '100%' }}>
          {subtitle}
        </Typography>
        <Typography
          sx={{ gridArea: 'amount', fontWeight: 600, textAlign: { sm: 'right' }, overflowWrap: 'anywhere' }}
        >
          {amount}
        </Typography>
        <Box sx={{ gridArea: 'status', ml: 'auto' }}>{status}</Box>
      </Box>
    </>
  );
  return to ? (
    <ListItemButton component={Link} to={to} sx={sx}>
      {content}
    </ListItemButton>
  ) : (
    <Box sx={sx}>{content}</Box>
  );
}
