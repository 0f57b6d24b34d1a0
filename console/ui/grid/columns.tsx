import { Box, Stack } from '@mui/material';
import type { ColDef, ICellRendererParams } from 'ag-grid-community';
import type { ReactNode } from 'react';
import { groupDigits } from '#shared/money/money';
import { showMoney, showPair, type Formats } from '#console/platform/hooks/use-format';

type Key<R> = keyof R & string;

// Floats are only for putting rows in order.
const byNumber = (one: unknown, other: unknown) => Number(one) - Number(other);

/** Column builders for one kind of row, so that every grid shows the same kind of value in the same way. */
export function columnsFor<R extends object>() {
  function column(
    key: Key<R>,
    headerName: string,
    show: (value: string, row: R, format: Formats) => string,
    rest: ColDef<R>,
  ): ColDef<R> {
    return {
      colId: key,
      headerName,
      valueGetter: ({ data }) => data?.[key],
      valueFormatter: ({ value, data, context }) =>
        value === null || value === undefined || !data
          ? ''
          : show(String(value), data, (context as { format: Formats }).format),
      ...rest,
    };
  }

  function drawn(draw: (row: R) => ReactNode): ColDef<R> {
    return { cellRenderer: ({ data }: ICellRendererParams<R>) => data && draw(data) };
  }

  const numeric = { type: 'rightAligned', comparator: byNumber };

  return {
    text: (key: Key<R>, header: string, rest: ColDef<R> = {}) => column(key, header, (value) => value, rest),
    name: (key: Key<R>, header: string) => column(key, header, (value) => value, { flex: 2, minWidth: 170 }),
    reference: (key: Key<R>, header = 'Reference') =>
      column(key, header, (value) => value, { flex: 0, width: 124 }),
    pair: (key: Key<R>) => column(key, 'Pair', showPair, { flex: 0, width: 84, minWidth: 84 }),
    country: (key: Key<R>, header = 'Country') =>
      column(key, header, (value, _, format) => format.country(value), { minWidth: 124 }),
    date: (key: Key<R>, header: string) =>
      column(key, header, (value, _, format) => format.date(value), { flex: 0, width: 108 }),
    moment: (key: Key<R>, header: string) =>
      column(key, header, (value, _, format) => format.shortMoment(value), { flex: 0, width: 108 }),
    number: (key: Key<R>, header: string, rest: ColDef<R> = {}) =>
      column(key, header, groupDigits, { ...numeric, ...rest }),
    money: (key: Key<R>, header: string, currencyOf: (row: R) => string, rest: ColDef<R> = {}) =>
      column(key, header, (value, row) => showMoney(value, currencyOf(row)), {
        ...numeric,
        minWidth: 132,
        ...rest,
      }),

    /** A profit or a position: signed, and coloured as well. */
    signed: (key: Key<R>, header: string, currencyOf: (row: R) => string, rest: ColDef<R> = {}) =>
      column(key, header, String, {
        ...numeric,
        minWidth: 144,
        ...drawn((row) => <Signed amount={row[key] as string | null} currency={currencyOf(row)} />),
        ...rest,
      }),

    /** `key` is the field by which it sorts, and whose change redraws it. */
    custom: (key: Key<R>, header: string, draw: (row: R) => ReactNode, rest: ColDef<R> = {}) =>
      column(key, header, String, { ...drawn(draw), ...rest }),

    actions: (draw: (row: R) => ReactNode, width: number): ColDef<R> => ({
      colId: 'actions',
      headerName: 'Actions',
      flex: 0,
      width,
      pinned: 'right',
      sortable: false,
      cellStyle: { display: 'flex', alignItems: 'center' },
      // The buttons must always hold the row's latest version.
      valueGetter: ({ data }) => data,
      valueFormatter: () => '',
      suppressKeyboardEvent: ({ event }) => event.target instanceof HTMLButtonElement && event.key === 'Tab',
      ...drawn((row) => (
        <Stack
          direction="row"
          spacing={0.75}
          sx={{
            alignItems: 'center',
            height: '100%',
            '& > button': { py: '1px', px: 1, minWidth: 0, flexShrink: 0 },
          }}
        >
          {draw(row)}
        </Stack>
      )),
    }),
  };
}

export function Signed({ amount, currency }: { amount: string | null; currency: string }) {
  if (amount === null) return '–';
  const sign = Math.sign(Number(amount));
  return (
    <Box
      component="span"
      sx={{ color: ['error.main', 'inherit', 'success.main'][sign + 1] }}
    >{`${sign > 0 ? '+' : ''}${showMoney(amount, currency)}`}</Box>
  );
}
