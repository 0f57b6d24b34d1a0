import { Box, Typography } from '@mui/material';
import { Fragment } from 'react';
import { addDays } from '#shared/calendar/date';
import { MAX_WINDOW_ROWS, type RowOf } from '#shared/contract/feed';
import { loansFeed } from '#shared/modules/money/credit/contract';
import type { summarise } from '#shared/modules/money/credit/summary';
import { Decimal } from '#shared/money/money';
import { useRows } from '#console/platform/hooks/use-feed';
import { showMoney, useFormat } from '#console/platform/hooks/use-format';
import { Columns, Panel } from '#console/ui/Page';
import { WhenLoaded } from '#console/ui/States';

type Bar = readonly [label: string, amount: string, colour?: string];

const WEEKS_SHOWN = 4;

function Bars({ title, bars, currency }: { title: string; bars: readonly Bar[]; currency: string }) {
  const largest = Math.max(1, ...bars.map(([, amount]) => Number(amount)));
  return (
    <Panel title={title}>
      <Box sx={{ display: 'grid', gridTemplateColumns: 'auto 1fr auto', gap: 1, alignItems: 'center' }}>
        {bars.map(([label, amount, colour = 'primary']) => (
          <Fragment key={label}>
            <Typography variant="body2">{label}</Typography>
            <Box
              sx={{
                height: 14,
                minWidth: 2,
                width: `${(100 * Number(amount)) / largest}%`,
                bgcolor: `${colour}.main`,
                borderRadius: 0.5,
              }}
            />
            <Typography variant="body2" align="right">
              {showMoney(amount, currency)}
            </Typography>
          </Fragment>
        ))}
      </Box>
    </Panel>
  );
}

type Summary = ReturnType<typeof summarise>;

export function CreditCharts({ summary }: { summary: Summary }) {
  return (
    <WhenLoaded loaded={useRows(loansFeed, { status: ['active'], limit: MAX_WINDOW_ROWS })} rows={4}>
      {(loans) => <Charts summary={summary} loans={loans} />}
    </WhenLoaded>
  );
}

function Charts({ summary, loans }: { summary: Summary; loans: readonly RowOf<typeof loansFeed>[] }) {
  const format = useFormat();
  const { currencyCode, owed, dueSoon, overdueUpTo7Days, overdueOver7Days } = summary;
  const dueBetween = (from: string, before: string) =>
    loans
      .filter(({ dueDate }) => dueDate >= from && dueDate < before)
      .reduce((sum, loan) => sum.plus(loan.owedAtDueDate), Decimal(0))
      .toFixed(2);
  const first = loans.map((loan) => loan.dueDate).sort()[0];
  const weeks = (first ? Array.from({ length: WEEKS_SHOWN }, (_, week) => addDays(first, 7 * week)) : []).map(
    (from, week): Bar =>
      week < WEEKS_SHOWN - 1
        ? [`Week from ${format.date(from)}`, dueBetween(from, addDays(from, 7))]
        : ['Later', dueBetween(from, '9999')],
  );
  return (
    <Columns ratio={[1, 1]}>
      <Bars
        title="Owed, by age"
        currency={currencyCode}
        bars={[
          [
            'Not due yet',
            Decimal(owed).minus(dueSoon).minus(overdueUpTo7Days).minus(overdueOver7Days).toFixed(2),
          ],
          ['Due within 7 days', dueSoon, 'info'],
          ['Overdue up to 7 days', overdueUpTo7Days, 'warning'],
          ['Overdue over 7 days', overdueOver7Days, 'error'],
        ]}
      />
      <Bars title="Falling due" currency={currencyCode} bars={first ? weeks : [['Nothing', '0.00']]} />
    </Columns>
  );
}
