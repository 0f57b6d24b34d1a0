import { Stack, Typography } from '@mui/material';
import type { RowOf } from '#shared/contract/feed';
import {
  collectDebits,
  debitFilesFeed,
  depositsFeed,
  downloadDebitFile,
} from '#shared/modules/transfers/deposits/contract';
import { Decimal } from '#shared/money/money';
import { useMay, useStaffSight } from '#console/platform/hooks/context';
import { useRows } from '#console/platform/hooks/use-feed';
import { showMoney } from '#console/platform/hooks/use-format';
import { useUrlFilter } from '#console/platform/hooks/use-url-filter';
import { ConfirmAction } from '#console/ui/ConfirmAction';
import { DownloadButton } from '#console/ui/DownloadButton';
import { Fact, Facts } from '#console/ui/Facts';
import { FilterBar } from '#console/ui/FilterBar';
import { columnsFor } from '#console/ui/grid/columns';
import { FeedGrid } from '#console/ui/grid/FeedGrid';
import { Page } from '#console/ui/Page';
import { mapLoaded } from '#console/platform/loaded';
import { WhenLoaded } from '#console/ui/States';
import { RestoreNotice } from '../restores/RestoreNotice';
import { Cancel, Dishonour } from './DepositActions';
import { column, LEADING_COLUMNS, STATUS_COLUMN } from './DepositGrids';
import { useDepositText } from './messages';

const DEBIT_COLUMNS = [
  ...LEADING_COLUMNS,
  column.custom(
    'version',
    'In a file',
    ({ timeline }) => (timeline.some(({ step }) => step === 'collected') ? 'Yes' : 'No'),
    { sortable: false },
  ),
  column.date('clearsOn', 'Clears'),
  STATUS_COLUMN,
  column.actions(
    (row) => (
      <>
        <Cancel deposit={row} />
        <Dishonour deposit={row} />
      </>
    ),
    140,
  ),
];

const file = columnsFor<RowOf<typeof debitFilesFeed>>();
const FILE_COLUMNS = [
  file.moment('creationTime', 'Made'),
  file.reference('referenceNo'),
  file.date('processingDate', 'For'),
  file.number('debits', 'Debits'),
  file.money('total', 'Total', () => 'AUD'),
  file.name('createdBy', 'Made by'),
  file.actions(
    ({ id, referenceNo }) => (
      <DownloadButton endpoint={downloadDebitFile} input={{ params: { id } }} fileName={`${referenceNo}.aba`}>
        Download
      </DownloadButton>
    ),
    140,
  ),
];

function Collect() {
  const pending = useRows(depositsFeed, { method: ['directDebit'], status: ['pendingFund'], limit: 1000 });
  const waiting = mapLoaded(pending, (all) => all.filter((debit) => debit.clearsOn === null));
  return (
    <ConfirmAction
      tone="main"
      label="Make debit file"
      title="Collect the waiting debits?"
      done="The file is ready to download"
      ready={waiting.state === 'ready' && waiting.value.length > 0}
      endpoint={collectDebits}
      input={() => ({ body: {} })}
    >
      <WhenLoaded loaded={waiting} rows={2}>
        {(debits) => (
          <Facts>
            <Fact label="Waiting">{debits.length}</Fact>
            <Fact label="Total" strong>
              {showMoney(debits.reduce((sum, debit) => sum.plus(debit.amount), Decimal(0)).toFixed(2), 'AUD')}
            </Fact>
          </Facts>
        )}
      </WhenLoaded>
      <Typography>
        Their clearing starts now, and those within an early-release limit are credited at once. Upload the
        file to the bank today. Debits that you entered are left for someone else.
      </Typography>
    </ConfirmAction>
  );
}

export function DirectDebits() {
  const [t, may] = [useDepositText(), useMay()];
  const waiting = useStaffSight() === 'compliance' ? 'held' : 'processing';
  const url = useUrlFilter(['pendingFund', waiting, 'completed', 'dishonoured', 'cancelled'] as const);
  return (
    <Page
      title="Direct debits"
      subtitle="A debit is in exactly one file. Record a dishonour as soon as the bank reports it."
      actions={may(collectDebits.access) && <Collect />}
    >
      <RestoreNotice />
      <FilterBar url={url} labelOf={(status) => t(`status.${status}`)} />
      <FeedGrid
        name="Direct debits"
        feed={depositsFeed}
        filter={{ ...url.filter, method: ['directDebit'] }}
        columns={DEBIT_COLUMNS}
        opens="deposit"
        empty="No direct debits to show."
      />
      <Typography variant="h2">Debit files</Typography>
      <Stack sx={{ height: 240 }}>
        <FeedGrid
          name="Debit files"
          feed={debitFilesFeed}
          filter={{}}
          columns={FILE_COLUMNS}
          empty="No file has been made yet."
        />
      </Stack>
    </Page>
  );
}
