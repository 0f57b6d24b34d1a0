import { useMemo } from 'react';
import type { ReplyOf } from '#shared/contract/endpoint';
import { getBalanceSheet } from '#shared/reports/general-ledger';
import { wordsOf } from '#shared/text/words';
import { showMoney } from '#console/platform/hooks/use-format';
import { useQuery } from '#console/platform/hooks/use-query';
import { Figure, Figures } from '#console/ui/Figures';
import { columnsFor } from '#console/ui/grid/columns';
import { RowsGrid } from '#console/ui/grid/RowsGrid';
import { Page } from '#console/ui/Page';
import { ScreenButton } from '#console/ui/ScreenLink';
import { WhenLoaded } from '#console/ui/States';
import { BasisNotice } from './BasisNotice';
import { DayPicker, useDay } from './DayPicker';

type Reply = ReplyOf<typeof getBalanceSheet>;

const SECTIONS = ['assets', 'liabilities', 'equity'] as const;
type Line = Reply['assets'][number] & { id: string } & Partial<Record<(typeof SECTIONS)[number], string>>;

const column = columnsFor<Line>();
const COLUMNS = [
  column.name('name', 'Account'),
  column.text('currencyCode', 'Held in', { flex: 0, width: 90 }),
  column.number('amount', 'Amount held'),
  ...SECTIONS.map((section) => column.number(section, wordsOf(section))),
];

function Sheet({ sheet }: { sheet: Reply }) {
  const { currencyCode, day, totals } = sheet;
  const rows = useMemo(
    () =>
      SECTIONS.flatMap((section) =>
        sheet[section].map((line): Line => ({
          ...line,
          id: `${line.account} ${line.currencyCode}`,
          [section]: line.value,
        })),
      ),
    [sheet],
  );
  return (
    <>
      <BasisNotice basis={sheet} to={day} />
      <Figures>
        {SECTIONS.map((section) => (
          <Figure key={section} label={wordsOf(section)}>
            {showMoney(totals[section], currencyCode)}
          </Figure>
        ))}
      </Figures>
      <RowsGrid
        name="Balance sheet"
        rows={rows}
        columns={COLUMNS}
        span={{ asAt: day }}
        sums={Object.fromEntries(SECTIONS.map((section) => [section, () => currencyCode]))}
        empty="There had been no business by then."
      />
    </>
  );
}

export function BalanceSheet() {
  const day = useDay();
  return (
    <Page
      title="Balance sheet"
      subtitle="Assets and liabilities are at the day's closing rates, and capital at those of the day that it came in."
    >
      <DayPicker day={day}>
        <ScreenButton to="valuations" query={{ day }} variant="text">
          Open deals
        </ScreenButton>
      </DayPicker>
      <WhenLoaded loaded={useQuery(getBalanceSheet, { query: { day } })}>
        {(sheet) => <Sheet sheet={sheet} />}
      </WhenLoaded>
    </Page>
  );
}
