import { Alert, LinearProgress, Stack, Typography } from '@mui/material';
import { marginCallsFeed } from '#shared/modules/dealing/margin/contract';
import { closeOutsFeed, downloadCloseOut } from '#shared/modules/dealing/margin/defaults';
import { baseOf, counterOf, rateDecimals } from '#shared/money/pair';
import { midOf } from '#shared/money/market';
import { allowanceUsedPercent, type MarkedPosition } from '#streams/risk/margin';
import { usePathTo } from '#console/platform/app-definition';
import { useRows } from '#console/platform/hooks/use-feed';
import { showMoney, showPair, useFormat } from '#console/platform/hooks/use-format';
import { usePrice } from '#console/platform/hooks/use-prices';
import { DownloadButton } from '#console/ui/DownloadButton';
import { Fact, Facts } from '#console/ui/Facts';
import { ListRow, LiveList } from '#console/ui/LiveList';
import { Columns, Page, Panel } from '#console/ui/Page';
import { ScreenButton } from '#console/ui/ScreenLink';
import { Empty, WhenLoaded } from '#console/ui/States';
import { Timeline } from '#console/ui/Timeline';
import { RETRY_AFTER_MS } from '#console/platform/loaded';
import { useAside } from '#console/platform/hooks/use-loaded';
import { useLoaded } from '#console/platform/hooks/use-loaded';
import { useMarginText } from './messages';
import { CallStatusChip } from './status';
import { useMarkedPosition } from './use-marked-position';

const signed = (amount: string | null, currency: string) =>
  amount === null ? '–' : `${Number(amount) > 0 ? '+' : ''}${showMoney(amount, currency)}`;

function CallRate({ currencyPair: pair, rate }: MarkedPosition['callRates'][number]) {
  const [t, price] = [useMarginText(), usePrice(pair)];
  return (
    <Fact
      strong
      label={t('callRate', {
        pair: showPair(pair),
        rate: price ? midOf(price).toFixed(rateDecimals(pair)) : '–',
      })}
    >
      {rate === null ? t('never') : t('atRate', { rate })}
    </Fact>
  );
}

function Position({ position }: { position: MarkedPosition }) {
  const [t, format, pathTo] = [useMarginText(), useFormat(), usePathTo()];
  const { currencyCode: currency, result, maxLoss, collateral, headroom, deals, callRates } = position;
  const used = allowanceUsedPercent(position);
  return (
    <>
      {position.stoppedFor && <Alert severity="error">{t(`stopped.${position.stoppedFor}`)}</Alert>}
      {position.stale && <Alert severity="info">{t('stale')}</Alert>}
      <Panel title={t('position')}>
        {position.result !== null && (
          <LinearProgress
            variant="determinate"
            aria-label={t('used')}
            value={Math.min(100, used)}
            color={used >= 80 ? 'warning' : 'primary'}
            sx={{ height: 8, borderRadius: 4, mb: 1 }}
          />
        )}
        <Facts>
          <Fact strong label={t('result')}>
            {signed(result, currency)}
          </Fact>
          <Fact label={t('maxLoss')}>{maxLoss && showMoney(maxLoss, currency)}</Fact>
          <Fact label={t('collateral')}>{showMoney(collateral, currency)}</Fact>
          <Fact label={t('headroom')}>
            {headroom && (Number(headroom) > 0 ? showMoney(headroom, currency) : t('noHeadroom'))}
          </Fact>
        </Facts>
      </Panel>
      {headroom !== null && callRates.length > 0 && (
        <Panel title={t('callRates')}>
          <Facts>
            {callRates.map((each) => (
              <CallRate key={each.currencyPair} {...each} />
            ))}
          </Facts>
          <Typography variant="body2" color="textSecondary">
            {t('callRatesHint')}
          </Typography>
        </Panel>
      )}
      <Panel title={t('deals')}>
        {deals.length === 0 && <Empty>{t('noDeals')}</Empty>}
        {deals.map(
          ({
            id,
            referenceNo,
            currencyPair: pair,
            baseAmount,
            counterAmount,
            exchangeRate,
            settlementDate,
            result,
          }) => {
            const [sold, soldCurrency] = baseAmount.startsWith('-')
              ? [baseAmount, baseOf(pair)]
              : [counterAmount, counterOf(pair)];
            return (
              <ListRow
                key={id}
                to={pathTo('conversion', id)}
                flag={soldCurrency === baseOf(pair) ? counterOf(pair) : baseOf(pair)}
                title={t('sell', { amount: showMoney(sold.slice(1), soldCurrency) })}
                subtitle={t('dealTerms', {
                  reference: referenceNo,
                  rate: exchangeRate,
                  date: format.date(settlementDate),
                })}
                amount={signed(result, currency)}
              />
            );
          },
        )}
      </Panel>
    </>
  );
}

function CloseOuts() {
  const [t, format] = [useMarginText(), useFormat()];
  const statements = useAside(useRows(closeOutsFeed, {}));
  if (!statements || statements.length === 0) return null;
  return (
    <Panel title={t('closeOuts')}>
      <Stack spacing={1} sx={{ alignItems: 'flex-start' }}>
        {statements.map(({ id, referenceNo, creationTime }) => (
          <DownloadButton
            key={id}
            endpoint={downloadCloseOut}
            input={{ params: { id } }}
            fileName={`${referenceNo}.pdf`}
          >
            {`${referenceNo} · ${format.shortMoment(creationTime)}`}
          </DownloadButton>
        ))}
      </Stack>
    </Panel>
  );
}

export function MyMargin() {
  const [t, format] = [useMarginText(), useFormat()];
  const position = useLoaded(useMarkedPosition(), { retryAfterMs: RETRY_AFTER_MS });
  const latest = useAside(useRows(marginCallsFeed, { limit: 1 }))?.[0];
  return (
    <Page
      title={t('title')}
      subtitle={t('subtitle')}
      actions={
        latest?.status === 'open' && (
          <ScreenButton to="addMoney" variant="contained">
            {t('addMoney')}
          </ScreenButton>
        )
      }
    >
      {latest?.status === 'open' && (
        <Alert severity="warning">
          {t('pleasePay', {
            amount: showMoney(latest.outstanding, latest.currencyCode),
            time: format.moment(latest.dueTime),
          })}
        </Alert>
      )}
      <Columns>
        <Stack spacing={2}>
          <WhenLoaded loaded={position}>{(marked) => <Position position={marked} />}</WhenLoaded>
        </Stack>
        <Stack spacing={2}>
          <CloseOuts />
          <Panel title={t('calls')}>
            <LiveList feed={marginCallsFeed} filter={{}} empty={t('noCalls')}>
              {(call) => (
                <ListRow
                  flag={call.currencyCode}
                  title={call.referenceNo}
                  subtitle={format.shortMoment(call.creationTime)}
                  amount={showMoney(call.amount, call.currencyCode)}
                  status={<CallStatusChip status={call.status} />}
                />
              )}
            </LiveList>
          </Panel>
          {latest && (
            <Timeline
              entries={latest.timeline}
              labelOf={(step) => t(`step.${step}`)}
              setbacks={['closedOut']}
            />
          )}
        </Stack>
      </Columns>
    </Page>
  );
}
