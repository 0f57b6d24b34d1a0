import { Box, Typography } from '@mui/material';
import { useMemo } from 'react';
import { map } from 'rxjs';
import type { RowOf } from '#shared/contract/feed';
import {
  CALL_STATUSES,
  closeOutClient,
  marginCallsFeed,
  previewClientCloseOut,
} from '#shared/modules/dealing/margin/contract';
import { diffRows } from '#streams/live/diff';
import { allowanceUsedPercent, type MarkedPosition } from '#streams/risk/margin';
import { useMay } from '#console/platform/hooks/context';
import { showMoney, showPair } from '#console/platform/hooks/use-format';
import { useUrlFilter } from '#console/platform/hooks/use-url-filter';
import { ConfirmAction } from '#console/ui/ConfirmAction';
import { Fact, Facts } from '#console/ui/Facts';
import { FilterBar } from '#console/ui/FilterBar';
import { columnsFor } from '#console/ui/grid/columns';
import { FeedGrid } from '#console/ui/grid/FeedGrid';
import { LiveGrid } from '#console/ui/grid/LiveGrid';
import { Page } from '#console/ui/Page';
import { boundsOf, Priced, usePreview } from '#console/ui/Priced';
import { ScreenButton } from '#console/ui/ScreenLink';
import { StatusChip, type Tone } from '#console/ui/StatusChip';
import { MarginRules } from './MarginRules';
import { useMarginText } from './messages';
import { CallStatusChip } from './status';
import { useMarkedPositions } from './use-marked-positions';

const STOPS = {
  overdueDeal: 'Stopped: overdue deal',
  unmetCall: 'Stopped: unmet call',
  unpaidLoss: 'Stopped: unpaid loss',
};

function standingOf({ stoppedFor, stale, headroom }: MarkedPosition): [string, Tone] {
  if (stoppedFor) return [STOPS[stoppedFor], 'bad'];
  if (stale) return ['Stale price', 'attention'];
  return Number(headroom) < 0 ? ['Short of margin', 'attention'] : ['Within limit', 'good'];
}

function rowOf(position: MarkedPosition) {
  const [standing, tone] = standingOf(position);
  const rates = position.callRates.flatMap(({ currencyPair, rate }) =>
    rate ? `${showPair(currencyPair)} ${rate}` : [],
  );
  return {
    ...position,
    standing,
    tone,
    count: position.deals.length,
    used: position.result === null ? null : allowanceUsedPercent(position),
    rates: rates.join(', '),
  };
}

type Row = ReturnType<typeof rowOf>;

function CloseOut({ client: { id, companyName, currencyCode, collateral, stoppedFor } }: { client: Row }) {
  const preview = usePreview(previewClientCloseOut, { params: { id } });
  const maxCost = preview.value && boundsOf(preview.value).maxCost;
  if (!useMay()(closeOutClient.access) || !stoppedFor || stoppedFor === 'unpaidLoss') return null;
  return (
    <ConfirmAction
      label="Close out"
      tone="danger"
      title={`Close out ${companyName}?`}
      done={`${companyName} is closed out`}
      reason="required"
      ready={maxCost !== undefined}
      endpoint={closeOutClient}
      input={(reason) => ({ params: { id }, body: { reason, maxCost } })}
    >
      <Priced preview={preview}>
        {({ deals, cost }) => (
          <Facts>
            {deals.map((deal) => (
              <Fact key={deal.referenceNo} label={deal.referenceNo}>
                {showMoney(deal.cost, deal.currencyCode)}
              </Fact>
            ))}
            <Fact strong label="Cost to the client">
              {showMoney(cost, currencyCode)}
            </Fact>
            <Fact label="Refused above">{maxCost && showMoney(maxCost, currencyCode)}</Fact>
            <Fact label="Collateral held">{showMoney(collateral, currencyCode)}</Fact>
          </Facts>
        )}
      </Priced>
      <Typography variant="body2" color="textSecondary">
        Each deal is cancelled at the market. Losses come from initial margin, collateral and the wallet, and
        the rest is owed. This cannot be undone.
      </Typography>
    </ConfirmAction>
  );
}

const inOwnCurrency = (row: { currencyCode: string }) => row.currencyCode;
const TWO_DEEP = {
  display: 'grid',
  gridAutoFlow: 'column',
  gridTemplateRows: '1fr 1fr',
  justifyContent: 'start',
  columnGap: 1,
  fontSize: 11.5,
  lineHeight: '17px',
};

/** A rate that was cut short would read as another. */
function CallRates({ rates }: { rates: string }) {
  return (
    <Box sx={TWO_DEEP}>
      {rates.split(', ').map((rate) => (
        <span key={rate}>{rate}</span>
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
  client.number('count', 'Deals', { flex: 0, width: 70, minWidth: 70 }),
  client.signed('result', "Client's result", inOwnCurrency),
  client.money('maxLoss', 'Maximum loss', inOwnCurrency, { minWidth: 126 }),
  client.money('collateral', 'Collateral', inOwnCurrency, { minWidth: 120 }),
  client.number('used', 'Used %', { flex: 0, width: 96, initialSort: 'desc' }),
  client.custom('rates', 'Call at', ({ rates }) => <CallRates rates={rates} />, { flex: 0, width: 150 }),
  client.actions((row) => <CloseOut client={row} />, 112),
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

export function MarginMonitor() {
  const t = useMarginText();
  const url = useUrlFilter(CALL_STATUSES);
  const positions$ = useMarkedPositions();
  const changes$ = useMemo(
    () =>
      positions$.pipe(
        map((positions) => positions.map(rowOf)),
        diffRows(),
      ),
    [positions$],
  );
  return (
    <Page
      title="Client margin"
      subtitle="Each client's unfunded deals at the live mid, against the loss that it is allowed."
      actions={
        <>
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
      />
      <Typography variant="h2">Margin calls</Typography>
      <FilterBar url={url} labelOf={(status) => t(`status.${status}`)} />
      <FeedGrid
        name="Margin calls"
        feed={marginCallsFeed}
        filter={url.filter}
        columns={CALL_COLUMNS}
        empty="No margin calls."
      />
    </Page>
  );
}
