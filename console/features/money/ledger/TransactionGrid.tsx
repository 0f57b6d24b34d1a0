import { useNavigate } from 'react-router-dom';
import type { RowOf } from '#shared/contract/feed';
import { transactionsFeed } from '#shared/modules/money/ledger/contract';
import { usePathTo } from '#console/platform/app-definition';
import { columnsFor } from '#console/ui/grid/columns';
import { FeedGrid } from '#console/ui/grid/FeedGrid';
import { Page } from '#console/ui/Page';
import { NotFound } from '#console/ui/States';
import { useKindText, useLedgerText } from './messages';
import { DateRange, useTransactionFilter } from './Transactions';

type Transaction = RowOf<typeof transactionsFeed>;

function Kind({ kind }: Transaction) {
  return useKindText()(kind);
}

const column = columnsFor<Transaction>();
const COLUMNS = [
  column.moment('creationTime', 'Posted'),
  column.name('companyName', 'Client'),
  column.custom('kind', 'Kind', (row) => <Kind {...row} />),
  column.custom('id', 'Reference', ({ record }) => record?.referenceNo, { sortable: false }),
  column.signed('amount', 'Amount', (row) => row.currencyCode),
  column.money('balance', "Client's balance", (row) => row.currencyCode),
];

/** One client's transactions in a currency or, when the query names none, every client's. */
export function TransactionGrid() {
  const [t, filter, navigate, pathTo] = [useLedgerText(), useTransactionFilter(), useNavigate(), usePathTo()];
  if (!filter.currencyCode) return <NotFound />;
  return (
    <Page back title={t('transactions', { currency: filter.currencyCode })} subtitle={t('balanceNote')}>
      <DateRange />
      <FeedGrid
        name="Wallet transactions"
        feed={transactionsFeed}
        filter={filter}
        columns={COLUMNS}
        onOpen={({ record }) => record && void navigate(pathTo(record.kind, record.id))}
        empty={t('noTransactions')}
      />
    </Page>
  );
}
