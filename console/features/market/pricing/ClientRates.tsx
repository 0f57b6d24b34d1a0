import { ListItemButton, Typography } from '@mui/material';
import { sideOf } from '#shared/money/exchange';
import { pairOf, type Pair } from '#shared/money/pair';
import { rateOn } from '#shared/money/deal';
import { showPair, showRate } from '#console/platform/hooks/use-format';
import { usePrice } from '#console/platform/hooks/use-prices';
import { Fact } from '#console/ui/Facts';
import { Flag } from '#console/ui/Flag';
import { StatusChip } from '#console/ui/StatusChip';
import { AwaitedPrice } from './AwaitedPrice';
import { usePricingText } from './messages';
import { Movement } from './PipRate';

/** The pair of two chosen currencies, once they differ. */
export function pairBetween(sell: string | undefined, buy: string | undefined): Pair | undefined {
  return sell && buy && sell !== buy ? pairOf(sell, buy) : undefined;
}

/** The rate that the client would get now for selling this currency. */
function useClientRate(pair: Pair | undefined, sellCurrency: string) {
  const price = usePrice(pair);
  return price && { ...rateOn(price, sideOf(price.pair, sellCurrency)), stale: price.stale };
}

export function LiveRateFact({ pair, sellCurrency }: { pair: Pair | undefined; sellCurrency: string }) {
  const t = usePricingText();
  const rate = useClientRate(pair, sellCurrency);
  return (
    <Fact label={t('liveRate')}>
      {rate?.stale ? (
        <StatusChip tone="attention" label={t('stale')} />
      ) : rate ? (
        showRate(rate.pair, rate.value)
      ) : (
        '–'
      )}
    </Fact>
  );
}

export function RateRow({
  sell,
  buy,
  selected,
  onSelect,
}: {
  sell: string;
  buy: string;
  selected: boolean;
  onSelect: () => void;
}) {
  const t = usePricingText();
  const pair = pairOf(sell, buy);
  const rate = useClientRate(pair, sell);
  return (
    <ListItemButton
      data-pair={pair}
      selected={selected}
      aria-pressed={selected}
      onClick={onSelect}
      sx={{ gap: 1.25, px: 1, mx: -1, borderRadius: 1 }}
    >
      <Flag code={buy} />
      <Typography sx={{ fontWeight: 600, flex: 1 }}>{showPair(pair)}</Typography>
      {rate?.stale && <StatusChip tone="attention" label={t('stale')} />}
      {rate ? (
        <Typography color={rate.stale ? 'textSecondary' : undefined} sx={{ fontWeight: 600 }}>
          {rate.value}
        </Typography>
      ) : (
        <AwaitedPrice />
      )}
      {rate && <Movement rate={rate.value} />}
    </ListItemButton>
  );
}
