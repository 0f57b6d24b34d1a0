import { Stack } from '@mui/material';
import { useMemo } from 'react';
import type { ReplyOf } from '#shared/contract/endpoint';
import {
  downloadJournal,
  getJournalLines,
  journalFileName,
  JOURNALS,
  type JournalFormat,
} from '#shared/reports/general-ledger';
import type { Period } from '#shared/reports/period';
import { useFormat } from '#console/platform/hooks/use-format';
import { useQuery } from '#console/platform/hooks/use-query';
import { DownloadButton } from '#console/ui/DownloadButton';
import { columnsFor } from '#console/ui/grid/columns';
import { RowsGrid } from '#console/ui/grid/RowsGrid';
import { sumsOf } from '#console/ui/grid/use-export';
import { Page } from '#console/ui/Page';
import { PeriodPicker, usePeriod } from '#console/ui/PeriodPicker';
import { ScreenButton } from '#console/ui/ScreenLink';
import { WhenLoaded } from '#console/ui/States';
import { BasisNotice } from './BasisNotice';

type Reply = ReplyOf<typeof getJournalLines>;

/** Beyond this, a shorter period is easier than a row of buttons. */
const MOST_XERO_FILES = 8;

const column = columnsFor<Reply['lines'][number] & { id: string; title: string }>();
const COLUMNS = [
  column.date('day', 'Day'),
  column.name('title', 'Journal'),
  column.text('code', 'Code', { flex: 0, width: 80 }),
  column.name('name', 'Account'),
  column.money('amount', 'Moved', ({ currencyCode }) => currencyCode),
  column.number('debit', 'Debit'),
  column.number('credit', 'Credit'),
];

function Lines({ journal, period }: { journal: Reply; period: Period }) {
  const format = useFormat();
  const { lines, xeroPeriods, currencyCode } = journal;
  const rows = useMemo(
    () => lines.map((line, index) => ({ ...line, id: String(index), title: JOURNALS[line.journal] })),
    [lines],
  );
  const button = (label: string, kind: JournalFormat, { from, to }: Period) => {
    const query = { from, to, format: kind };
    return (
      <DownloadButton
        key={label}
        endpoint={downloadJournal}
        input={{ query }}
        fileName={journalFileName(query)}
      >
        {label}
      </DownloadButton>
    );
  };
  return (
    <>
      <BasisNotice basis={journal} to={period.to} />
      <Stack direction="row" sx={{ gap: 1, flexWrap: 'wrap', alignItems: 'center' }}>
        {button('CSV', 'csv', period)}
        {button('hledger', 'hledger', period)}
        {xeroPeriods.length > MOST_XERO_FILES
          ? 'Choose a shorter period for Xero, which imports 300 lines at a time.'
          : xeroPeriods.map((part) =>
              button(
                xeroPeriods.length > 1
                  ? `Xero, ${format.date(part.from)} to ${format.date(part.to)}`
                  : 'Xero',
                'xero',
                part,
              ),
            )}
      </Stack>
      <RowsGrid
        name="Journal lines"
        rows={rows}
        columns={COLUMNS}
        span={period}
        sums={sumsOf(['debit', 'credit'], () => currencyCode)}
        empty="There are no journals in this period."
      />
    </>
  );
}

export function Journal() {
  const period = usePeriod('thisMonth');
  return (
    <Page
      title="General ledger"
      subtitle="Each day's journals in the base currency, to import into your accounting system."
      actions={<ScreenButton to="accountCodes">Account codes</ScreenButton>}
    >
      <PeriodPicker period={period} />
      <WhenLoaded loaded={useQuery(getJournalLines, { query: period })}>
        {(journal) => <Lines journal={journal} period={period} />}
      </WhenLoaded>
    </Page>
  );
}
