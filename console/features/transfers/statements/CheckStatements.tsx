import { Alert, MenuItem, Stack, TextField } from '@mui/material';
import { useMemo, useState } from 'react';
import { of } from 'rxjs';
import {
  previewStatements,
  type CheckedStatement,
  type StatementEntry,
} from '#shared/modules/transfers/statements/contract';
import { useTenant } from '#console/platform/hooks/context';
import { useCommand } from '#console/platform/hooks/use-command';
import { showMoney } from '#console/platform/hooks/use-format';
import { Fact, Facts } from '#console/ui/Facts';
import { useCurrencyOptions } from '#console/ui/form/CurrencyInput';
import { CommandFeedback } from '#console/ui/form/Form';
import { columnsFor } from '#console/ui/grid/columns';
import { LiveGrid } from '#console/ui/grid/LiveGrid';
import { Page, Panel } from '#console/ui/Page';
import { Empty } from '#console/ui/States';
import { UploadButton } from '#console/ui/UploadButton';
import { useAside } from '#console/platform/hooks/use-loaded';

const column = columnsFor<StatementEntry & { id: string; currencyCode: string }>();
const COLUMNS = [
  column.date('entryDate', 'Entered'),
  column.date('valueDate', 'Value date'),
  column.signed('amount', 'Amount', (row) => row.currencyCode),
  column.name('reference', 'Reference'),
  column.name('counterparty', 'Other party'),
  column.name('description', 'Description'),
];

const isOff = (amount: string | null): amount is string => amount !== null && /[1-9]/.test(amount);

function Statement({ statement }: { statement: CheckedStatement }) {
  const { currencyCode, openingBalance, closingBalance, difference, gap, entries, format } = statement;
  const changes$ = useMemo(
    () =>
      of({
        kind: 'snapshot' as const,
        upserts: entries.map((entry, index) => ({ id: String(index), currencyCode, ...entry })),
        removals: [],
      }),
    [entries, currencyCode],
  );
  const show = (amount: string | null) => (amount === null ? 'Not given' : showMoney(amount, currencyCode));
  return (
    <>
      {isOff(difference) && (
        <Alert severity="error">
          The closing balance is {show(difference)} away from the opening balance and the entries.
        </Alert>
      )}
      {isOff(gap) && (
        <Alert severity="warning">
          It opens {show(gap)} away from where this account's previous statement closed. One may be missing.
        </Alert>
      )}
      <Panel sx={{ maxWidth: 480 }}>
        <Facts>
          <Fact label="Format">{format === 'table' ? 'Spreadsheet' : format}</Fact>
          <Fact label="Opening balance">{show(openingBalance)}</Fact>
          <Fact label="Closing balance">{show(closingBalance)}</Fact>
          <Fact label="Adds up">
            {difference === null ? 'Cannot tell' : isOff(difference) ? 'No' : 'Yes'}
          </Fact>
        </Facts>
      </Panel>
      <LiveGrid
        name="Statement entries"
        changes$={changes$}
        columns={COLUMNS}
        empty="This statement has no entries."
      />
    </>
  );
}

export function CheckStatements() {
  const [preview, currencies] = [useCommand(previewStatements), useAside(useCurrencyOptions())];
  const [currencyCode, setCurrency] = useState(useTenant().baseCurrencyCode);
  const [dateOrder, setOrder] = useState<'dayFirst' | 'monthFirst' | ''>('');
  const [statements, setStatements] = useState<CheckedStatement[]>([]);
  const [chosen, setChosen] = useState(0);
  const statement = statements[chosen];

  async function read(files: File[]) {
    setStatements(
      (await preview.run({ query: { currencyCode, dateOrder: dateOrder || undefined }, files })) ?? [],
    );
    setChosen(0);
  }

  return (
    <Page
      back
      title="Read a bank statement"
      subtitle="Read a statement and check that it adds up. Nothing is stored or posted."
      actions={
        <UploadButton accept="" pending={preview.pending} onFiles={read}>
          Choose files
        </UploadButton>
      }
    >
      <Stack direction="row" spacing={1}>
        <TextField
          select
          label="A spreadsheet's currency"
          value={currencies ? currencyCode : ''}
          onChange={({ target }) => setCurrency(target.value)}
          sx={{ width: 200 }}
        >
          {currencies?.map(({ value }) => (
            <MenuItem key={value} value={value}>
              {value}
            </MenuItem>
          ))}
        </TextField>
        <TextField
          select
          label="A spreadsheet's dates"
          value={dateOrder}
          onChange={({ target }) => setOrder(target.value as typeof dateOrder)}
          sx={{ width: 200 }}
          slotProps={{ select: { displayEmpty: true }, inputLabel: { shrink: true } }}
        >
          <MenuItem value="">Work it out</MenuItem>
          <MenuItem value="dayFirst">Day first</MenuItem>
          <MenuItem value="monthFirst">Month first</MenuItem>
        </TextField>
        {statement && (
          <TextField
            select
            label={`Statement ${chosen + 1} of ${statements.length}`}
            value={chosen}
            onChange={({ target }) => setChosen(Number(target.value))}
            sx={{ flex: 1 }}
          >
            {statements.map((each, index) => (
              <MenuItem key={index} value={index}>
                {[
                  each.fileName,
                  each.account,
                  each.currencyCode,
                  `${each.entries.length} entries`,
                  (isOff(each.difference) || isOff(each.gap)) && 'needs a look',
                ]
                  .filter(Boolean)
                  .join(' · ')}
              </MenuItem>
            ))}
          </TextField>
        )}
      </Stack>
      <CommandFeedback command={preview} />
      {statement ? (
        <Statement key={`${statement.fileName} ${chosen}`} statement={statement} />
      ) : (
        <Empty>Choose camt.053, MT940, BAI2, CSV or XLSX files.</Empty>
      )}
    </Page>
  );
}
