import { Typography } from '@mui/material';
import { useMemo } from 'react';
import type { Sheet } from '#shared/modules/transfers/safeguarding/daily';
import { groupDigits } from '#shared/money/money';
import { showMoney, useFormat } from '#console/platform/hooks/use-format';
import { columnsFor, Signed } from '#console/ui/grid/columns';
import { RowsGrid } from '#console/ui/grid/RowsGrid';
import { Panel } from '#console/ui/Page';
import { PlainTable } from '#console/ui/PlainTable';

const column = columnsFor<Sheet['clients'][number] & { id: string }>();
const CLIENT_COLUMNS = [
  column.name('name', 'Client'),
  column.reference('referenceNo'),
  column.money('owed', 'Owed', (row) => row.currencyCode),
];

function Items({ accounts }: Pick<Sheet, 'accounts'>) {
  const format = useFormat();
  const rows = accounts.flatMap(({ name, currencyCode, items }) =>
    items.map(({ day, side, reference, amount }) => [
      name,
      format.date(day),
      side === 'bank' ? 'At the bank' : 'In the books',
      reference,
      showMoney(amount, currencyCode),
    ]),
  );
  const count = accounts.reduce((sum, { itemCount }) => sum + itemCount, 0);
  return (
    count > 0 && (
      <Panel
        title={
          count > rows.length
            ? `The largest ${rows.length} of ${count} reconciling items`
            : 'Reconciling items'
        }
      >
        <PlainTable
          name="Items"
          headers={['Account', 'Day', 'Only', 'Reference', 'Amount']}
          figuresFrom={4}
          rows={rows}
        />
      </Panel>
    )
  );
}

export function SheetView({ sheet: { day, totals, accounts, clients } }: { sheet: Sheet }) {
  const format = useFormat();
  const clientRows = useMemo(
    () => clients.map((row) => ({ ...row, id: row.companyId + row.currencyCode })),
    [clients],
  );
  if (totals.length === 0)
    return <Typography color="textSecondary">No client money was owed or held.</Typography>;
  return (
    <>
      <Panel title="In total">
        <PlainTable
          name="Totals"
          headers={[
            'Currency',
            'In wallets',
            'In suspense',
            'In process',
            'Owed',
            'At the bank',
            'In transit',
            'Surplus',
          ]}
          figuresFrom={1}
          rows={totals.map(({ currencyCode, surplus, ...total }) => [
            currencyCode,
            ...[
              total.wallets,
              total.suspense,
              total.inProcess,
              total.owed,
              total.atBank,
              total.inTransit,
            ].map(groupDigits),
            <Signed key="surplus" amount={surplus} currency={currencyCode} />,
          ])}
        />
      </Panel>
      <Panel title="By bank account">
        <PlainTable
          name="Accounts"
          headers={[
            'Account',
            'Stated to',
            'Ledger',
            'Only at bank',
            'Only in books',
            'Unexplained',
            'At the bank',
          ]}
          figuresFrom={2}
          rows={accounts.map(({ name, statedTo, currencyCode, ...account }) => [
            name,
            statedTo ? format.date(statedTo) : 'No statement',
            ...[account.ledger, account.onlyAtBank, account.onlyInBooks, account.unexplained].map(
              groupDigits,
            ),
            showMoney(account.atBank, currencyCode),
          ])}
        />
      </Panel>
      <Items accounts={accounts} />
      <Panel title="By client" sx={{ display: 'flex', flexDirection: 'column' }}>
        <RowsGrid
          name="Owed to each client"
          rows={clientRows}
          columns={CLIENT_COLUMNS}
          empty="No wallet held money."
          span={{ asAt: day }}
          sums={{ owed: (row) => row.currencyCode }}
        />
      </Panel>
    </>
  );
}
