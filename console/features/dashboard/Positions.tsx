import { Box, Typography } from '@mui/material';
import { useTenant } from '#console/platform/hooks/context';
import { Flag } from '#console/ui/Flag';
import { Signed } from '#console/ui/grid/columns';
import { Panel } from '#console/ui/Page';
import { Empty, WhenLoaded } from '#console/ui/States';
import { RETRY_AFTER_MS } from '#console/platform/loaded';
import { useLoaded } from '#console/platform/hooks/use-loaded';
import { useExposure } from '../dealing/hedging/use-exposure';

const LARGEST = 8;
const sizeOf = ({ value }: { value: string | null }) => Math.abs(Number(value));

/** The largest net positions, and the whole book's profit. */
export function Positions() {
  const currency = useTenant().baseCurrencyCode;
  const exposure = useLoaded(useExposure(), { retryAfterMs: RETRY_AFTER_MS });

  return (
    <Panel title="Positions">
      <WhenLoaded loaded={exposure}>
        {({ currencies, totalProfit }) =>
          currencies.length === 0 ? (
            <Empty>The book is flat.</Empty>
          ) : (
            <Box
              sx={{
                display: 'grid',
                gridTemplateColumns: 'auto 1fr',
                alignItems: 'center',
                gap: 0.75,
                textAlign: 'right',
              }}
            >
              {currencies
                .toSorted((one, other) => sizeOf(other) - sizeOf(one))
                .slice(0, LARGEST)
                .map(({ id, amount }) => (
                  <Box key={id} sx={{ display: 'contents' }}>
                    <Flag code={id} width={20} />
                    <Signed amount={amount} currency={id} />
                  </Box>
                ))}
              <Box sx={{ gridColumn: '1 / -1', borderTop: 1, borderColor: 'divider' }} />
              <Typography color="textSecondary">Profit</Typography>
              <Typography sx={{ fontWeight: 650 }}>
                <Signed amount={totalProfit} currency={currency} />
              </Typography>
            </Box>
          )
        }
      </WhenLoaded>
    </Panel>
  );
}
