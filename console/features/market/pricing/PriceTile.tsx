import { ButtonBase, Stack, Typography } from '@mui/material';
import { pipsPerUnit, type Pair } from '#shared/money/pair';
import { showPair } from '#console/platform/hooks/use-format';
import { usePrice } from '#console/platform/hooks/use-prices';
import { StatusChip } from '#console/ui/StatusChip';
import { AwaitedPrice } from './AwaitedPrice';
import { Movement, PipRate } from './PipRate';

export function PriceTile({
  pair,
  selected,
  onSelect,
}: {
  pair: Pair;
  selected?: boolean;
  onSelect?: () => void;
}) {
  const price = usePrice(pair);
  const spread = price && ((Number(price.ask) - Number(price.bid)) * pipsPerUnit(pair)).toFixed(1);
  const sx = {
    display: 'block',
    px: 1,
    py: 0.75,
    containerType: 'inline-size',
    bgcolor: 'background.paper',
    border: 1,
    borderColor: selected ? 'primary.main' : 'divider',
    borderRadius: 1,
  };

  return (
    <ButtonBase data-pair={pair} aria-pressed={selected} disabled={!onSelect} onClick={onSelect} sx={sx}>
      <Stack
        component="span"
        direction="row"
        sx={{ alignItems: 'center', justifyContent: 'space-between', height: 22 }}
      >
        <Typography component="span" sx={{ fontWeight: 650 }}>
          {showPair(pair)}
        </Typography>
        {price?.stale && <StatusChip tone="attention" label="Stale" />}
        {price?.stale === false && (
          <Typography
            component="span"
            variant="body2"
            color="textSecondary"
            sx={{ display: 'flex', alignItems: 'center' }}
          >
            <Movement rate={price.bid} /> {spread} pips
          </Typography>
        )}
      </Stack>
      <Stack
        component="span"
        direction="row"
        sx={{ justifyContent: 'space-between', color: price?.stale ? 'text.secondary' : undefined }}
      >
        {(['bid', 'ask'] as const).map((side) => (
          <Typography
            component="span"
            key={side}
            sx={{ textAlign: side === 'bid' ? 'left' : 'right', fontSize: 'min(0.9rem, 8.4cqw)' }}
          >
            <Typography component="span" variant="caption" color="textSecondary" sx={{ display: 'block' }}>
              {side === 'bid' ? 'Bid' : 'Ask'}
            </Typography>
            {price ? <PipRate rate={price[side]} /> : <AwaitedPrice height={27} />}
          </Typography>
        ))}
      </Stack>
    </ButtonBase>
  );
}
