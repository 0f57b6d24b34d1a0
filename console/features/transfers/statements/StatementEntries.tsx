import { Button, Dialog, DialogActions, DialogContent, DialogTitle } from '@mui/material';
import { useId, useMemo, useState } from 'react';
import { of } from 'rxjs';
import type {
  CheckedStatement,
  EntryNature,
  StatementEntry,
} from '#shared/modules/transfers/statements/contract';
import { showMoney, useFormat } from '#console/platform/hooks/use-format';
import { Fact, Facts } from '#console/ui/Facts';
import { columnsFor, Signed } from '#console/ui/grid/columns';
import { LiveGrid } from '#console/ui/grid/LiveGrid';

type Row = StatementEntry & {
  id: string;
  currencyCode: string;
  kind: string;
  otherAccount: string;
  isPart: boolean;
};

const NATURES: Record<EntryNature, string> = {
  interest: 'Interest',
  charge: 'Bank charge',
  return: 'Return',
};

/** Each entry, followed by its parts. */
function rowsOf({ entries, currencyCode }: CheckedStatement): Row[] {
  const rowOf = (entry: StatementEntry, id: string, place: string | undefined, isPart: boolean): Row => ({
    ...entry,
    id,
    currencyCode,
    isPart,
    kind: [place, entry.nature && NATURES[entry.nature]].filter(Boolean).join(', '),
    otherAccount: [entry.party?.bankCode, entry.party?.accountNumber].filter(Boolean).join(' '),
  });
  return entries.flatMap((entry, index) => {
    const { entryDate, valueDate, itemCount, parts = [] } = entry;
    const batch = itemCount ? `Batch of ${itemCount}${parts.length > 0 ? '' : ', not split'}` : undefined;
    return [
      rowOf(entry, String(index), batch, false),
      ...parts.map((part, at) =>
        rowOf({ ...part, entryDate, valueDate }, `${index}.${at}`, `Part ${at + 1} of ${parts.length}`, true),
      ),
    ];
  });
}

const column = columnsFor<Row>();
const amountWhere = (isPart: boolean, header: string) =>
  column.custom(
    'amount',
    header,
    (row) => row.isPart === isPart && <Signed amount={row.amount} currency={row.currencyCode} />,
    {
      colId: header,
      type: 'rightAligned',
      minWidth: 110,
      comparator: (one, other) => Number(one) - Number(other),
      valueGetter: ({ data }) => (data?.isPart === isPart ? data.amount : null),
    },
  );
/** Parts have a column of their own, so that the entries still add up to the statement, also in an export. */
const columnsOf = (hasParts: boolean) => [
  column.date('entryDate', 'Entered'),
  column.date('valueDate', 'Value date'),
  column.text('kind', 'Kind', { minWidth: 90 }),
  amountWhere(false, 'Amount'),
  ...(hasParts ? [amountWhere(true, 'Of which')] : []),
  column.text('reference', 'Reference', { minWidth: 110 }),
  column.text('counterparty', 'Other party', { minWidth: 110 }),
  column.text('otherAccount', 'Their account', { minWidth: 110 }),
  column.text('description', 'Description', { flex: 2, minWidth: 110 }),
];

function Details({ row, onClose }: { row: Row; onClose: () => void }) {
  const [titleId, format] = [useId(), useFormat()];
  const { party } = row;
  const facts = Object.entries({
    Kind: row.kind,
    'Why it came back': row.returnReason,
    'Other party': row.counterparty,
    'Their account': party?.accountNumber,
    'Their bank': [party?.bankName, party?.bankCode].filter(Boolean).join(', '),
    Address: party?.address,
    Country: party?.countryCode && format.country(party.countryCode),
    'Sent to': row.creditedTo,
    Reference: row.reference,
    'Structured reference': row.structuredReference,
    "Bank's reference": row.bankReference,
    Description: row.description,
  }).filter(([, value]) => value);
  return (
    <Dialog open onClose={onClose} fullWidth aria-labelledby={titleId}>
      <DialogTitle id={titleId}>
        {showMoney(row.amount, row.currencyCode)} on {format.date(row.valueDate)}
      </DialogTitle>
      <DialogContent>
        <Facts>
          {facts.map(([label, value]) => (
            <Fact key={label} label={label}>
              {value}
            </Fact>
          ))}
        </Facts>
      </DialogContent>
      <DialogActions>
        <Button color="inherit" onClick={onClose}>
          Close
        </Button>
      </DialogActions>
    </Dialog>
  );
}

export function StatementEntries({ statement }: { statement: CheckedStatement }) {
  const [opened, setOpened] = useState<Row>();
  const [changes$, columns] = useMemo(
    () => [
      of({ kind: 'snapshot' as const, upserts: rowsOf(statement), removals: [] }),
      columnsOf(statement.entries.some(({ parts }) => parts)),
    ],
    [statement],
  );
  const days = statement.entries.map(({ valueDate }) => valueDate).sort();
  return (
    <>
      <LiveGrid
        name="Statement entries"
        changes$={changes$}
        columns={columns}
        onOpen={setOpened}
        empty="This statement has no entries."
        span={days.length > 0 ? { from: days[0], to: days.at(-1) } : undefined}
        sums={{ Amount: (row) => row.currencyCode }}
      />
      {opened && <Details row={opened} onClose={() => setOpened(undefined)} />}
    </>
  );
}
