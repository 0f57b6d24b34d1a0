import { Button } from '@mui/material';
import { useMemo, useState } from 'react';
import type { FilterOf } from '#shared/contract/feed';
import * as contract from '#shared/modules/transfers/reconciliation/contract';
import { wordsOf } from '#shared/text/words';
import { useMay } from '#console/platform/hooks/context';
import { useCommand } from '#console/platform/hooks/use-command';
import { useQuery } from '#console/platform/hooks/use-query';
import { CommandFeedback } from '#console/ui/form/Form';
import { columnsFor } from '#console/ui/grid/columns';
import { FeedGrid } from '#console/ui/grid/FeedGrid';
import { sumsOf } from '#console/ui/grid/use-export';
import { RowsGrid } from '#console/ui/grid/RowsGrid';
import { Page } from '#console/ui/Page';
import { StatusChip } from '#console/ui/StatusChip';
import { UrlTabs } from '#console/ui/UrlTabs';
import { PeriodPicker, usePeriod } from '#console/ui/PeriodPicker';
import { mapLoaded } from '#console/platform/loaded';
import { Agreements } from './Agreements';
import { MatchDialog, type Match } from './MatchDialog';
import { Matcher } from './Matcher';

const TONES = { pendingApproval: 'attention', matched: 'good', rejected: 'bad', unmatched: 'ended' } as const;

const column = columnsFor<Match>();
const COLUMNS = [
  column.date('bankDate', 'Bank date'),
  column.date('bookDate', 'Book date'),
  column.number('daysApart', 'Days apart', { flex: 0, width: 96 }),
  column.reference('reference'),
  column.signed('bankAmount', 'At the bank', (match) => match.currencyCode),
  column.number('difference', 'Difference', { flex: 0, width: 100 }),
  column.custom(
    'status',
    'Status',
    ({ status }) => <StatusChip label={wordsOf(status)} tone={TONES[status]} />,
    { minWidth: 160 },
  ),
  column.text('reason', 'Reason', { flex: 3, minWidth: 240 }),
  column.text('proposedBy', 'By', { minWidth: 110 }),
];

function Matches({ name, filter }: { name: string; filter: FilterOf<typeof contract.matchesFeed> }) {
  const [opened, setOpened] = useState<string>();
  return (
    <>
      <FeedGrid
        name={name}
        feed={contract.matchesFeed}
        filter={filter}
        columns={COLUMNS}
        onOpen={({ id }) => setOpened(id)}
        empty={`No ${name.toLowerCase()} to show.`}
      />
      {opened && <MatchDialog id={opened} onClose={() => setOpened(undefined)} />}
    </>
  );
}

function MatchesInPeriod({ name, filter }: Parameters<typeof Matches>[0]) {
  const period = usePeriod('allTime');
  return (
    <>
      <PeriodPicker period={period} />
      <Matches name={name} filter={{ ...filter, ...period }} />
    </>
  );
}

const BANDS = {
  upTo2Days: 'Up to 2 days',
  upTo7Days: '3 to 7 days',
  upTo30Days: '8 to 30 days',
  older: 'Older',
};
const aged = columnsFor<Record<string, string> & { id: string }>();
const AGE_COLUMNS = [
  aged.text('currencyCode', 'Currency'),
  aged.text('side', 'Only in', { minWidth: 120 }),
  ...contract.AGE_BANDS.flatMap((band) => [
    aged.number(band, BANDS[band], { minWidth: 130 }),
    aged.number(`${band}Count`, 'Count', { flex: 0, width: 90 }),
  ]),
];

function Ageing() {
  const ageing = useQuery(contract.getAgeing, {});
  const rows = useMemo(
    () =>
      mapLoaded(ageing, (all) =>
        all.map(({ id, currencyCode, side, bands }) => ({
          ...Object.fromEntries(
            contract.AGE_BANDS.flatMap((band): [string, string][] => [
              [band, bands[band].amount],
              [`${band}Count`, String(bands[band].count)],
            ]),
          ),
          id,
          currencyCode,
          side: side === 'bank' ? 'The bank' : 'The books',
        })),
      ),
    [ageing],
  );
  return (
    <RowsGrid
      name="Ageing of breaks"
      rows={rows}
      columns={AGE_COLUMNS}
      empty="There are no breaks."
      sums={sumsOf(
        contract.AGE_BANDS,
        (row: Record<string, string>) => `${row.currencyCode}, ${row.side?.toLowerCase()}`,
      )}
    />
  );
}

export function Reconciliation() {
  const run = useCommand(contract.reconcile);
  const matchNow = useMay()(contract.RECONCILERS) && (
    <Button variant="outlined" loading={run.pending} onClick={() => run.run({}, 'Matched what could be')}>
      Match now
    </Button>
  );
  return (
    <Page
      title="Reconciliation"
      subtitle="The banks' statements against the ledger. A match made by hand needs a second person."
      actions={matchNow}
    >
      <CommandFeedback command={run} />
      <UrlTabs
        tabs={[
          { id: 'pending', label: 'Pending', content: <Matcher /> },
          {
            id: 'approvals',
            label: 'To approve',
            content: <Matches name="Matches to approve" filter={{ status: ['pendingApproval'] }} />,
          },
          { id: 'accounts', label: 'Accounts', content: <Agreements /> },
          { id: 'records', label: 'Records', content: <MatchesInPeriod name="Matches" filter={{}} /> },
          {
            id: 'manual',
            label: 'Manual match report',
            content: <MatchesInPeriod name="Manual matches" filter={{ how: 'manual' }} />,
          },
          {
            id: 'time',
            label: 'Time discrepancies',
            content: (
              <MatchesInPeriod name="Time discrepancies" filter={{ status: ['matched'], daysApart: 1 }} />
            ),
          },
          { id: 'ageing', label: 'Ageing', content: <Ageing /> },
        ]}
      />
    </Page>
  );
}
