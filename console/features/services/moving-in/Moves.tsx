import { Typography } from '@mui/material';
import { useParams } from 'react-router-dom';
import type { RowOf } from '#shared/contract/feed';
import {
  approveMove,
  listMoveRows,
  movesFeed,
  rejectMove,
} from '#shared/modules/services/moving-in/contract';
import { wordsOf } from '#shared/text/words';
import { useRows } from '#console/platform/hooks/use-feed';
import { showMoney } from '#console/platform/hooks/use-format';
import { useQuery } from '#console/platform/hooks/use-query';
import { ConfirmAction } from '#console/ui/ConfirmAction';
import { Fact, Facts } from '#console/ui/Facts';
import { columnsFor } from '#console/ui/grid/columns';
import { FeedGrid } from '#console/ui/grid/FeedGrid';
import { Page, Panel } from '#console/ui/Page';
import { ScreenButton } from '#console/ui/ScreenLink';
import { NotFound, WhenLoaded } from '#console/ui/States';
import { StatusChip } from '#console/ui/StatusChip';
import { MoveRows } from './MoveRows';

type Move = RowOf<typeof movesFeed>;

const TONES = { pendingApproval: 'attention', completed: 'good', rejected: 'bad' } as const;
const Status = ({ status }: Pick<Move, 'status'>) => (
  <StatusChip label={wordsOf(status)} tone={TONES[status]} />
);
const totalsOf = ({ totals }: Move) =>
  totals.map(({ amount, currencyCode }) => showMoney(amount, currencyCode)).join(' · ');

const column = columnsFor<Move>();
const COLUMNS = [
  column.reference('referenceNo'),
  column.moment('creationTime', 'Uploaded'),
  column.custom('kind', 'Holds', ({ kind }) => wordsOf(kind)),
  column.name('fileName', 'File'),
  column.number('rowCount', 'Rows'),
  column.custom('status', 'Status', ({ status }) => <Status status={status} />, { minWidth: 160 }),
  column.text('uploadedBy', 'Uploaded by'),
  column.text('decidedBy', 'Decided by'),
];

export function Moves() {
  return (
    <Page
      title="Moving in"
      subtitle="Clients and their terms, money and open forwards, from another system. A second person approves each file."
      actions={
        <ScreenButton to="uploadMove" variant="contained">
          Bring in a file
        </ScreenButton>
      }
    >
      <FeedGrid
        name="Files brought in"
        feed={movesFeed}
        filter={{}}
        columns={COLUMNS}
        opens="moveIn"
        empty="Nothing has been brought in."
      />
    </Page>
  );
}

function MoveFacts({ move }: { move: Move }) {
  return (
    <Facts>
      <Fact label="File">{move.fileName}</Fact>
      <Fact label={wordsOf(move.kind)}>{move.rowCount}</Fact>
      <Fact label={move.kind === 'forwards' ? 'Clients sell' : 'Total'} strong>
        {totalsOf(move)}
      </Fact>
      <Fact label="Uploaded by">{move.uploadedBy}</Fact>
      <Fact label="Decided by">{move.decidedBy}</Fact>
      <Fact label="Reason">{move.reason}</Fact>
    </Facts>
  );
}

function Detail({ move }: { move: Move }) {
  const params = { id: move.id };
  const rows = useQuery(listMoveRows, { params });
  const actions = (
    <>
      {move.allowedActions.includes('reject') && (
        <ConfirmAction
          label="Reject"
          title="Reject this file?"
          done="Rejected"
          tone="danger"
          reason="required"
          endpoint={rejectMove}
          input={(reason) => ({ params, body: { reason } })}
        >
          <MoveFacts move={move} />
        </ConfirmAction>
      )}
      {move.allowedActions.includes('approve') && (
        <ConfirmAction
          label="Approve"
          title="Bring in every row?"
          done="Brought in"
          tone="main"
          endpoint={approveMove}
          input={() => ({ params })}
        >
          <MoveFacts move={move} />
          <Typography color="textSecondary">
            Check these against the old system's own totals. It cannot be undone.
          </Typography>
        </ConfirmAction>
      )}
    </>
  );
  return (
    <Page
      back
      title={`${wordsOf(move.kind)} to move in`}
      subtitle={
        <>
          {move.referenceNo} <Status status={move.status} />
        </>
      }
      actions={actions}
    >
      <Panel sx={{ maxWidth: 560 }}>
        <MoveFacts move={move} />
      </Panel>

      <MoveRows kind={move.kind} rows={rows} />
    </Page>
  );
}

export function MoveDetail() {
  return (
    <WhenLoaded loaded={useRows(movesFeed, { id: useParams().id })}>
      {([move]) => (move ? <Detail move={move} /> : <NotFound />)}
    </WhenLoaded>
  );
}
