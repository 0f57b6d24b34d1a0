import { Box } from '@mui/material';
import { useMemo } from 'react';
import { map } from 'rxjs';
import type { RowOf } from '#shared/contract/feed';
import {
  CALL_STATUSES,
  CLIENT_MARGIN,
  marginCallsFeed,
  type ClientMargin,
} from '#shared/modules/dealing/margin/contract';
import { allowanceUsedPercent } from '#streams/risk/margin';
import { useFollow } from '#console/platform/hooks/use-feed';
import { showMoney, showPair } from '#console/platform/hooks/use-format';
import { useUrlFilter } from '#console/platform/hooks/use-url-filter';
import { FilterBar } from '#console/ui/FilterBar';
import { columnsFor } from '#console/ui/grid/columns';
import { FeedGrid } from '#console/ui/grid/FeedGrid';
import { LiveGrid } from '#console/ui/grid/LiveGrid';
import { Page } from '#console/ui/Page';
import { ScreenButton } from '#console/ui/ScreenLink';
import { StatusChip, type Tone } from '#console/ui/StatusChip';
import { UrlTabs } from '#console/ui/UrlTabs';
import { CloseOuts } from './CloseOuts';
import { DeclareDefault, DefaultActions } from './DefaultActions';
import { MarginRules } from './MarginRules';
import { useMarginText } from './messages';
import { CallStatusChip } from './status';

const STOPS = {
  overdueDeal: 'Stopped: overdue deal',
  unmetCall: 'Stopped: unmet call',
  unpaidLoss: 'Stopped: unpaid loss',
  declared: 'Declared in default',
};

function standingOf({ stoppedFor, stale, headroom, declaration, debts }: ClientMargin): [string, Tone] {
  if (declaration)
    return [declaration.action === 'declare' ? 'Default proposed' : 'Lifting proposed', 'attention'];
  if (stoppedFor) return [STOPS[stoppedFor], 'bad'];
  if (debts && debts.length > 0) return ['In arrears', 'attention'];
  if (stale) return ['Stale price', 'attention'];
  return Number(headroom) < 0 ? ['Short of margin', 'attention'] : ['Within limit', 'good'];
}

const SEPARATOR = '; ';

function rowOf(position: ClientMargin) {
  const [standing, tone] = standingOf(position);
  const rates = position.callRates.flatMap(({ currencyPair, rate }) =>
    rate ? `${showPair(currencyPair)} ${rate}` : [],
  );
  return {
    ...position,
    standing,
    tone,
    used: position.result === null ? null : allowanceUsedPercent(position),
    rates: rates.join(SEPARATOR),
    owes: (position.debts ?? [])
      .map(({ amount, currencyCode }) => showMoney(amount, currencyCode))
      .join(SEPARATOR),
  };
}

type Row = ReturnType<typeof rowOf>;

const inOwnCurrency = (row: { currencyCode: string }) => row.currencyCode;
const TWO_DEEP = {
  display: 'grid',
  gridAutoFlow: 'column',
  gridTemplateRows: 'auto auto',
  alignContent: 'center',
  height: '100%',
  justifyContent: 'start',
  columnGap: 1,
  fontSize: 11.5,
  lineHeight: '17px',
};

/** A figure that was cut short would read as another. */
function Several({ figures }: { figures: string }) {
  return (
    <Box sx={TWO_DEEP}>
      {figures.split(SEPARATOR).map((figure) => (
        <span key={figure}>{figure}</span>
      ))}
    </Box>
  );
}

const client = columnsFor<Row>();
const CLIENT_COLUMNS = [
  client.name('companyName', 'Client'),
  client.custom('standing', 'Standing', (row) => <StatusChip label={row.standing} tone={row.tone} />, {
    minWidth: 176,
  }),
  client.signed('result', "Client's result", inOwnCurrency),
  client.money('maxLoss', 'Maximum loss', inOwnCurrency, { minWidth: 126 }),
  client.money('collateral', 'Collateral', inOwnCurrency, { minWidth: 120 }),
  client.number('used', 'Used %', { flex: 0, width: 96, initialSort: 'desc' }),
  client.custom('rates', 'Call at', ({ rates }) => <Several figures={rates} />, { flex: 0, width: 124 }),
  client.custom('owes', 'Owes', ({ owes }) => <Several figures={owes} />, { flex: 0, width: 110 }),
  client.actions((row) => <DefaultActions client={row} />, 160),
];

const call = columnsFor<RowOf<typeof marginCallsFeed>>();
const CALL_COLUMNS = [
  call.reference('referenceNo'),
  call.name('companyName', 'Client'),
  call.custom('status', 'Status', ({ status }) => <CallStatusChip status={status} />),
  call.money('amount', 'Called', inOwnCurrency),
  call.money('paid', 'Paid', inOwnCurrency),
  call.money('outstanding', 'Outstanding', inOwnCurrency),
  call.moment('creationTime', 'Raised'),
  call.moment('dueTime', 'Due'),
];

function Calls() {
  const [t, url] = [useMarginText(), useUrlFilter(CALL_STATUSES)];
  return (
    <>
      <FilterBar url={url} labelOf={(status) => t(`status.${status}`)} />
      <FeedGrid
        name="Margin calls"
        feed={marginCallsFeed}
        filter={url.filter}
        columns={CALL_COLUMNS}
        empty="No margin calls."
      />
    </>
  );
}

export function MarginMonitor() {
  const follow = useFollow();
  const changes$ = useMemo(
    () =>
      follow<ClientMargin>({ feed: CLIENT_MARGIN, filter: {} }).pipe(
        map((frame) => ({ ...frame, upserts: frame.upserts.map(rowOf) })),
      ),
    [follow],
  );
  return (
    <Page
      title="Client margin"
      subtitle="Each client's unfunded deals at the live mid, against the loss that it is allowed."
      actions={
        <>
          <DeclareDefault />
          <ScreenButton to="debts">Debts</ScreenButton>
          <MarginRules />
          <ScreenButton to="whatIf">What if…</ScreenButton>
        </>
      }
    >
      <LiveGrid
        name="Client positions"
        changes$={changes$}
        columns={CLIENT_COLUMNS}
        empty="No client has an open deal."
        sums={{ result: inOwnCurrency, collateral: inOwnCurrency }}
      />
      <UrlTabs
        tabs={[
          { id: 'calls', label: 'Margin calls', content: <Calls /> },
          { id: 'closeOuts', label: 'Close-outs', content: <CloseOuts /> },
        ]}
      />
    </Page>
  );
}
