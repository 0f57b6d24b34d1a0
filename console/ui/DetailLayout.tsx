import { Box, Stack } from '@mui/material';
import type { ReactNode } from 'react';
import { useParams } from 'react-router-dom';
import type { Audience } from '#shared/access/permissions';
import type { Feed, FilterOf, RowOf } from '#shared/contract/feed';
import { id } from '#shared/contract/fields';
import { useRows } from '#console/platform/hooks/use-feed';
import { Columns, Page } from './Page';
import { NotFound, WhenLoaded } from './States';

/** Follows the record that the URL names. Its row has staff fields only when staff are looking. */
export function LiveRecord<F extends Feed>({
  feed,
  children,
}: {
  feed: F;
  children: (row: RowOf<F, Audience>) => ReactNode;
}) {
  const recordId = id.safeParse(useParams().id).data;
  const rows = useRows<F, Audience>(feed, recordId ? ({ id: recordId } as FilterOf<F>) : null);
  if (!recordId) return <NotFound />;
  return <WhenLoaded loaded={rows}>{([row]) => (row ? children(row) : <NotFound />)}</WhenLoaded>;
}

interface DetailLayoutProps {
  readonly title: string;
  readonly referenceNo: string;
  readonly status: ReactNode;
  readonly actions?: ReactNode;
  /** The timeline. */
  readonly aside: ReactNode;
  readonly children: ReactNode;
}

export function DetailLayout({ title, referenceNo, status, actions, aside, children }: DetailLayoutProps) {
  const subtitle = (
    <Stack direction="row" sx={{ alignItems: 'center', gap: 1, flexWrap: 'wrap' }}>
      <span>{referenceNo}</span>
      <span role="status">{status}</span>
    </Stack>
  );
  return (
    <Box sx={{ maxWidth: 1100 }}>
      <Page back title={title} subtitle={subtitle} actions={actions}>
        <Columns>
          <Stack spacing={2}>{children}</Stack>
          {aside}
        </Columns>
      </Page>
    </Box>
  );
}
