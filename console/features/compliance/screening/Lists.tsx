import { useState } from 'react';
import { Alert, Box, Typography } from '@mui/material';
import type { RowOf } from '#shared/contract/feed';
import { getListChanges, listsFeed, listVersionsFeed } from '#shared/modules/compliance/screening/contract';
import { LIST_NAMES } from '#shared/modules/compliance/screening/match';
import { useRows } from '#console/platform/hooks/use-feed';
import { useQuery } from '#console/platform/hooks/use-query';
import { columnsFor } from '#console/ui/grid/columns';
import { FeedGrid } from '#console/ui/grid/FeedGrid';
import { Page } from '#console/ui/Page';
import { WhenLoaded } from '#console/ui/States';
import { StatusChip } from '#console/ui/StatusChip';
import { UrlTabs } from '#console/ui/UrlTabs';
import { ListCard } from './ListCard';
import { ListUpdates } from './ListUpdates';
import { RowsDialog, TextTable } from './RowsDialog';
import { Watchlist } from './Watchlist';

type Version = RowOf<typeof listVersionsFeed>;

const CHANGES = {
  added: { label: 'Added', tone: 'attention' },
  changed: { label: 'Changed', tone: 'progress' },
  removed: { label: 'Removed', tone: 'ended' },
} as const;

const describeCounts = ({ counts }: Version) =>
  `${counts.added} added, ${counts.changed} changed, ${counts.removed} removed`;

function Changes({ version, onClose }: { version: Version; onClose: () => void }) {
  const { added, changed, removed } = version.counts;
  return (
    <RowsDialog
      title={`${LIST_NAMES[version.source]}, version ${version.version}: ${describeCounts(version)}`}
      onClose={onClose}
    >
      <WhenLoaded loaded={useQuery(getListChanges, { params: { id: version.id } })}>
        {(changes) => (
          <TextTable
            note={changes.length < added + changed + removed && 'The first 1,000 of each kind are shown.'}
            headings={['Change', 'Name', 'Detail']}
            rows={changes.map(({ id, change, name, detail }) => [
              <StatusChip key={id} {...CHANGES[change]} />,
              name,
              detail,
            ])}
          />
        )}
      </WhenLoaded>
    </RowsDialog>
  );
}

const column = columnsFor<Version>();

const COLUMNS = [
  column.moment('creationTime', 'Loaded'),
  column.custom('source', 'List', ({ source }) => LIST_NAMES[source], { minWidth: 150 }),
  column.number('version', 'Version', { flex: 0, width: 84 }),
  column.custom('counts', 'Differences', describeCounts, { flex: 2, sortable: false }),
  column.text('origin', 'From', { flex: 3 }),
  column.text('loadedBy', 'By'),
];

function Published() {
  return (
    <WhenLoaded loaded={useRows(listsFeed, {})} rows={4}>
      {(lists) => (
        <>
          {!lists.some(({ counts }) => counts && counts.entries > (counts.peps ?? 0)) && (
            <Alert severity="warning">No list is loaded, so payments and deposits are waiting.</Alert>
          )}
          <ListUpdates lists={lists} />
          <Box sx={{ display: 'grid', gap: 1.5, gridTemplateColumns: { md: 'repeat(3, 1fr)' } }}>
            {lists
              .toSorted((one, other) => Number(other.isRequired) - Number(one.isRequired))
              .map(
                (list) =>
                  list.source !== 'watchlist' && <ListCard key={list.id} list={list} source={list.source} />,
              )}
          </Box>
        </>
      )}
    </WhenLoaded>
  );
}

function Loads() {
  const [opened, setOpened] = useState<Version>();
  return (
    <>
      <Typography color="textSecondary">Open a load to see its differences.</Typography>
      <FeedGrid
        name="List versions"
        feed={listVersionsFeed}
        filter={{}}
        columns={COLUMNS}
        onOpen={setOpened}
        empty="Nothing has been loaded."
      />
      {opened && <Changes version={opened} onClose={() => setOpened(undefined)} />}
    </>
  );
}

export function Lists() {
  return (
    <Page
      title="Sanctions lists"
      subtitle="Every change to a list screens all parties, and all unsent payments, again."
    >
      <UrlTabs
        tabs={[
          { label: 'Published lists', content: <Published /> },
          { label: 'Our watchlist', content: <Watchlist /> },
          { label: 'Every load', content: <Loads /> },
        ]}
      />
    </Page>
  );
}
