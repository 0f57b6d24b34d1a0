import { Box, Button, Checkbox, Stack, Typography } from '@mui/material';
import { createContext, useContext, useState } from 'react';
import type { RowOf } from '#shared/contract/feed';
import { amountOf, money, parseMoney } from '#shared/money/money';
import * as contract from '#shared/modules/transfers/reconciliation/contract';
import { useMay } from '#console/platform/hooks/context';
import { showMoney } from '#console/platform/hooks/use-format';
import { useQuery } from '#console/platform/hooks/use-query';
import { useUrlFilter } from '#console/platform/hooks/use-url-filter';
import { ConfirmAction } from '#console/ui/ConfirmAction';
import { Figure, Figures } from '#console/ui/Figures';
import { FilterBar } from '#console/ui/FilterBar';
import { SelectInput, TextInput } from '#console/ui/form/fields';
import { FormAction } from '#console/ui/FormAction';
import { columnsFor } from '#console/ui/grid/columns';
import { FeedGrid } from '#console/ui/grid/FeedGrid';
import { useAside } from '#console/platform/hooks/use-loaded';
import { DIFFERENCE_NAMES } from './MatchDialog';

type Item = contract.Item;
type Line = RowOf<typeof contract.bankLinesFeed>;

const Picked = createContext<{ ids: readonly string[]; toggle: (item: Item) => void }>({
  ids: [],
  toggle: () => undefined,
});

function Pick({ item }: { item: Item }) {
  const { ids } = useContext(Picked);
  // The row's own click, or Enter, picks it.
  return (
    <Checkbox
      size="small"
      tabIndex={-1}
      checked={ids.includes(item.id)}
      slotProps={{ input: { 'aria-label': `Pick ${item.reference || item.amount}` } }}
      sx={{ p: 0.25 }}
    />
  );
}

function itemColumns<R extends Item>() {
  const column = columnsFor<R>();
  return [
    column.custom('id', 'Pick', (item) => <Pick item={item} />, {
      flex: 0,
      width: 46,
      minWidth: 46,
      sortable: false,
    }),
    column.date('day', 'Date'),
    column.signed('amount', 'Amount', (item) => item.currencyCode),
    // A line is matched by these, so they scroll before they are cut.
    column.text('reference', 'Reference', { minWidth: 136, context: { least: 136 } }),
    column.text('counterparty', 'Other party', { minWidth: 160, context: { least: 160 } }),
    column.text('description', 'Description', { minWidth: 160 }),
  ];
}

const [LINE_COLUMNS, ENTRY_COLUMNS] = [
  [...itemColumns<Line>(), columnsFor<Line>().name('accountName', 'Account')],
  itemColumns<Item>(),
];
const sumOf = (items: readonly Item[]) =>
  items.reduce((sum, item) => sum + parseMoney(item.amount, item.currencyCode).minor, 0n);
const toggled = <R extends Item>(items: readonly R[], item: R) =>
  items.some(({ id }) => id === item.id) ? items.filter(({ id }) => id !== item.id) : [...items, item];

function Suggestions({ line }: { line: Line }) {
  const { ids, toggle } = useContext(Picked);
  const suggestions = useAside(useQuery(contract.listSuggestions, { params: { id: line.id } }));
  return (
    <Stack
      direction="row"
      role="group"
      aria-label="Suggestions"
      sx={{ gap: 1, flexWrap: 'wrap', alignItems: 'center' }}
    >
      <Typography color="textSecondary">
        {suggestions?.length === 0 ? 'Nothing in the books is like this line.' : suggestions && 'Suggested:'}
      </Typography>
      {suggestions?.map((entry) => (
        <Button
          key={entry.id}
          variant={ids.includes(entry.id) ? 'contained' : 'outlined'}
          aria-pressed={ids.includes(entry.id)}
          onClick={() => toggle(entry)}
        >
          {`${entry.reference} · ${showMoney(entry.amount, entry.currencyCode)} · ${entry.why}`}
        </Button>
      ))}
    </Stack>
  );
}

function Proposal({
  lines,
  entries,
  currency,
  onDone,
}: {
  lines: readonly Line[];
  entries: readonly Item[];
  currency: string;
  onDone: () => void;
}) {
  const [bank, books] = [sumOf(lines), sumOf(entries)];
  const show = (minor: bigint) => showMoney(amountOf(money(currency, minor)), currency);
  const kinds = [bank < books ? 'bankFee' : 'bankInterest', 'difference'] as const;
  const [only] = lines.length === 1 && entries.length === 0 ? lines : [];
  const totals = (
    <Figures compact>
      <Figure label={`Bank (${lines.length})`}>{show(bank)}</Figure>
      <Figure label={`Books (${entries.length})`}>{show(books)}</Figure>
      <Figure label="Difference">{show(bank - books)}</Figure>
    </Figures>
  );
  return (
    <Stack direction="row" sx={{ gap: 1, alignItems: 'center', '& > dl': { flex: 1 } }}>
      {totals}
      <Button onClick={onDone}>Clear</Button>
      {only?.mayReceive && (
        <ConfirmAction
          label="Take into suspense"
          title="Is this new money?"
          done="It is in suspense"
          endpoint={contract.receiveLine}
          input={() => ({ params: { id: only.id } })}
        >
          <Typography>
            It was not credited, because the books may already hold it. If they do, match it instead.
          </Typography>
        </ConfirmAction>
      )}
      <FormAction
        label="Match"
        title="Match by hand"
        submitLabel="Send for approval"
        done="Sent for approval"
        schema={contract.proposeMatch.body.pick({ postAs: true, reason: true })}
        defaults={{ reason: '', postAs: bank === books ? undefined : kinds[0] }}
        endpoint={contract.proposeMatch}
        input={(values) => ({
          body: { ...values, lineIds: lines.map(({ id }) => id), entryIds: entries.map(({ id }) => id) },
        })}
        onDone={onDone}
      >
        {totals}
        {bank !== books && (
          <SelectInput
            name="postAs"
            label="Post the difference as"
            options={kinds.map((value) => ({ value, label: DIFFERENCE_NAMES[value] }))}
          />
        )}
        <TextInput name="reason" label="Reason" autoFocus />
      </FormAction>
    </Stack>
  );
}

/** Once something is picked, both sides narrow to its currency. */
export function Matcher() {
  const [url, mayMatch] = [useUrlFilter(), useMay()(contract.RECONCILERS)];
  const [[lines, setLines], [entries, setEntries]] = [
    useState<readonly Line[]>([]),
    useState<readonly Item[]>([]),
  ];
  const currencyCode = (lines[0] ?? entries[0])?.currencyCode;
  const filter = { search: url.filter.search, status: ['open'] as const, currencyCode };
  const isOpenTo = (item: Item) => mayMatch && item.currencyCode === (currencyCode ?? item.currencyCode);
  const toggle = (entry: Item) => isOpenTo(entry) && setEntries(toggled(entries, entry));

  function clear() {
    setLines([]);
    setEntries([]);
  }

  return (
    <Picked value={{ ids: [...lines, ...entries].map(({ id }) => id), toggle }}>
      <FilterBar url={url} />
      <Box sx={{ flex: 1, display: 'grid', gap: 1.5, gridTemplateColumns: 'repeat(2, minmax(0, 1fr))' }}>
        <Stack spacing={0.5}>
          <Typography variant="h2">At the bank</Typography>
          <FeedGrid
            name="Open bank lines"
            feed={contract.bankLinesFeed}
            filter={filter}
            columns={LINE_COLUMNS}
            onOpen={(line) => isOpenTo(line) && setLines(toggled(lines, line))}
            empty="Every line is matched."
          />
        </Stack>
        <Stack spacing={0.5}>
          <Typography variant="h2">In the books</Typography>
          <FeedGrid
            name="Open book entries"
            feed={contract.bookEntriesFeed}
            filter={filter}
            columns={ENTRY_COLUMNS}
            onOpen={toggle}
            empty="Every entry is matched."
          />
        </Stack>
      </Box>
      {lines[0] && <Suggestions line={lines[0]} />}
      {currencyCode ? (
        <Proposal lines={lines} entries={entries} currency={currencyCode} onDone={clear} />
      ) : (
        mayMatch && (
          <Typography color="textSecondary">
            Pick lines and entries to match them. Pick a line alone to post a bank fee or interest.
          </Typography>
        )
      )}
    </Picked>
  );
}
