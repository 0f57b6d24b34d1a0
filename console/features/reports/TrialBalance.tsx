import { Stack, TextField, Typography } from '@mui/material';
import { useMemo } from 'react';
import { momentIn } from '#shared/calendar/zone';
import type { ReplyOf } from '#shared/contract/endpoint';
import { date } from '#shared/contract/fields';
import { getTrialBalance } from '#shared/reports/books';
import { useTenant } from '#console/platform/hooks/context';
import { showMoney, useFormat } from '#console/platform/hooks/use-format';
import { useQuery } from '#console/platform/hooks/use-query';
import { Figure, Figures } from '#console/ui/Figures';
import { columnsFor } from '#console/ui/grid/columns';
import { RowsGrid } from '#console/ui/grid/RowsGrid';
import { sumsOf } from '#console/ui/grid/use-export';
import { Page } from '#console/ui/Page';
import { useToday, useUrlValues } from '#console/ui/PeriodPicker';
import { mapLoaded } from '#console/platform/loaded';
import { Postings } from './Postings';

const column = columnsFor<
  ReplyOf<typeof getTrialBalance>['accounts'][number] & { id: string; accountId?: string }
>();
const columnsIn = (base: string) => [
  column.text('currencyCode', 'Currency', { flex: 0, width: 100 }),
  column.name('name', 'Account'),
  column.number('debit', 'Debit'),
  column.number('credit', 'Credit'),
  column.number('baseDebit', `Debit in ${base}`),
  column.number('baseCredit', `Credit in ${base}`),
];

const ROUNDING = 'rounding';

/** Each balance is valued by itself, so the base currency's columns agree only with this. */
function roundingRow({ currencyCode, rounding }: ReplyOf<typeof getTrialBalance>['base']) {
  if (Number(rounding) === 0) return [];
  const [baseDebit, baseCredit] = rounding.startsWith('-') ? [rounding.slice(1), null] : [null, rounding];
  const own = { currencyCode, debit: null, credit: null, accountId: undefined };
  return [{ id: ROUNDING, account: ROUNDING, name: 'Rounding', ...own, baseDebit, baseCredit }];
}

function BaseTotals({
  currencyCode,
  day,
  debit,
  rounding,
  unpriced,
}: ReplyOf<typeof getTrialBalance>['base']) {
  const rates = day < useToday() ? 'closing rates' : 'market';
  return (
    <Typography variant="body2" color="textSecondary">
      {`At the ${rates} of ${useFormat().date(day)}, debits and credits each come to ${showMoney(debit, currencyCode)}`}
      {Number(rounding) !== 0 && `, with ${showMoney(rounding, currencyCode)} of rounding`}
      {unpriced.length > 0 && `. There is no rate for ${unpriced.join(', ')}`}.
    </Typography>
  );
}

export function TrialBalance() {
  const [{ timeZone, baseCurrencyCode: base }, [params, set]] = [useTenant(), useUrlValues()];
  const [, day = '', time] = /^(.{10})T((?:[01]\d|2[0-3]):[0-5]\d)$/.exec(params.get('at') ?? '') ?? [];
  const before =
    time && date.safeParse(day).success ? momentIn(timeZone, day, time).toISOString() : undefined;
  const read = useQuery(getTrialBalance, { query: { before } });
  const rows = useMemo(
    () =>
      mapLoaded(read, ({ accounts, bankAccounts, base }) => [
        ...accounts
          .flatMap((row) => {
            const whole = { id: `${row.account} ${row.currencyCode}`, ...row, accountId: undefined };
            const parts = bankAccounts.filter(
              ({ currencyCode }) => row.account === 'bank' && currencyCode === row.currencyCode,
            );
            if (parts.every(({ accountId }) => accountId === null)) return [whole];
            return parts.map(({ accountId, name, ...sides }) => ({
              ...whole,
              ...sides,
              id: accountId ?? whole.id,
              name: `${row.name}: ${name}`,
              accountId: accountId ?? undefined,
            }));
          })
          .sort((one, other) => (one.currencyCode + one.name).localeCompare(other.currencyCode + other.name)),
        ...roundingRow(base),
      ]),
    [read],
  );
  const chosen = rows.state === 'ready' && rows.value.find(({ id }) => id === params.get('account'));

  return (
    <Page
      title="Trial balance"
      subtitle="Open an account for its postings, and a posting for its journal and its cause."
    >
      <Stack direction="row">
        <TextField
          type="datetime-local"
          label="As at"
          helperText={`In ${timeZone}. By value date. Leave it empty for now.`}
          defaultValue={params.get('at') ?? ''}
          onChange={({ target }) => set({ at: target.value })}
          sx={{ width: 380 }}
          slotProps={{ inputLabel: { shrink: true } }}
        />
      </Stack>

      <Figures compact>
        {read.state === 'ready' &&
          read.value.totals.map(({ currencyCode, debit, credit }) => (
            <Figure
              key={currencyCode}
              label={
                debit === credit
                  ? 'Debits equal credits'
                  : `Credits are ${showMoney(credit, currencyCode)}, and debits`
              }
            >
              {showMoney(debit, currencyCode)}
            </Figure>
          ))}
      </Figures>
      {read.state === 'ready' && <BaseTotals {...read.value.base} />}
      <RowsGrid
        name="Trial balance"
        rows={rows}
        columns={useMemo(() => columnsIn(base), [base])}
        span={before ? { asAt: `${day} ${time}` } : undefined}
        sums={{
          ...sumsOf(['debit', 'credit'], (row: { currencyCode: string }) => row.currencyCode),
          ...sumsOf(['baseDebit', 'baseCredit'], () => base),
        }}
        onOpen={({ id }) => set({ account: id === ROUNDING ? '' : id })}
        empty="Nothing had been posted by then."
      />
      {chosen && (
        <Postings
          title={`${chosen.name}, ${chosen.currencyCode}`}
          filter={{
            account: chosen.account,
            accountId: chosen.accountId,
            currencyCode: chosen.currencyCode,
            before,
          }}
        />
      )}
    </Page>
  );
}
