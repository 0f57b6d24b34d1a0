// What the ladder and the cash flow share.
import { MenuItem, TextField, ToggleButton, ToggleButtonGroup } from '@mui/material';
import { useMemo } from 'react';
import type { cashFlowFeed } from '#shared/modules/transfers/cash/views';
import type { RowOf } from '#shared/contract/feed';
import { id } from '#shared/contract/fields';
import { useTenant } from '#console/platform/hooks/context';
import { columnsFor } from '#console/ui/grid/columns';
import { RowsGrid } from '#console/ui/grid/RowsGrid';
import { sumsOf } from '#console/ui/grid/use-export';
import { Panel } from '#console/ui/Page';
import { DayChart } from '#console/ui/chart/DayChart';
import { useUrlValues } from '#console/ui/PeriodPicker';

export type CashDay = RowOf<typeof cashFlowFeed>;

export function dayColumns<R extends CashDay>(moneyIn: string, moneyOut: string) {
  const column = columnsFor<R>();
  const currency = (row: R) => row.currencyCode;
  return [
    column.date('day', 'Day'),
    column.money('opening', 'Opening', currency),
    column.money('moneyIn', moneyIn, currency),
    column.money('moneyOut', moneyOut, currency),
    column.money('closing', 'Closing', currency),
  ];
}

export const useAccountId = () => id.safeParse(useUrlValues()[0].get('account')).data;

export function AccountPicker({
  accounts,
}: {
  accounts: readonly { id: string; name: string; currencyCode: string }[];
}) {
  const [[, set], chosen] = [useUrlValues(), useAccountId()];
  return (
    <TextField
      select
      label="Account"
      value={accounts.find((each) => each.id === chosen)?.id ?? ''}
      onChange={({ target }) => set({ account: target.value })}
      slotProps={{ select: { displayEmpty: true }, inputLabel: { shrink: true } }}
      sx={{ width: 300 }}
    >
      <MenuItem value="">All, by currency</MenuItem>
      {accounts.map((account) => (
        <MenuItem key={account.id} value={account.id}>
          {`${account.currencyCode} · ${account.name}`}
        </MenuItem>
      ))}
    </TextField>
  );
}

/** One currency's days, oldest first, as a chart and a grid. */
export function ByCurrency<R extends CashDay>({
  name,
  rows,
  columns,
}: {
  name: string;
  rows: readonly R[];
  columns: ReturnType<typeof dayColumns<R>>;
}) {
  const [[params, set], base] = [useUrlValues(), useTenant().baseCurrencyCode];
  const currencies = [...new Set(rows.map((row) => row.currencyCode))].sort();
  const currency = [params.get('currency'), base, currencies[0]].find(
    (each) => each && currencies.includes(each),
  );
  const days = useMemo(
    () =>
      rows
        .filter((row) => row.currencyCode === currency)
        .toSorted((one, other) => one.day.localeCompare(other.day)),
    [rows, currency],
  );
  const points = useMemo(() => days.map(({ day, closing }) => ({ day, total: closing })), [days]);
  return (
    <>
      {currency && (
        <>
          <ToggleButtonGroup
            exclusive
            size="small"
            color="primary"
            aria-label="Currency"
            value={currency}
            onChange={(_, next: string | null) => next && set({ currency: next })}
          >
            {currencies.map((each) => (
              <ToggleButton key={each} value={each}>
                {each}
              </ToggleButton>
            ))}
          </ToggleButtonGroup>
          <Panel title={`Closing cash, in ${currency}`}>
            <DayChart label="Closing cash by day" days={points} isBalance />
          </Panel>
        </>
      )}
      <RowsGrid
        name={name}
        rows={days}
        columns={columns}
        empty="No cash has moved."
        span={{ from: days[0]?.day, to: days.at(-1)?.day }}
        sums={sumsOf<R>(['moneyIn', 'moneyOut'], (row) => row.currencyCode)}
      />
    </>
  );
}
