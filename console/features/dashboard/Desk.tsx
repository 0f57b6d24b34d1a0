import { Box, Typography } from '@mui/material';
import { useState } from 'react';
import { conversionsFeed } from '#shared/conversions/contract';
import { ordersFeed } from '#shared/orders/contract';
import { useMay, useTenant } from '#console/platform/hooks/context';
import { useRows } from '#console/platform/hooks/use-feed';
import { Columns, Page } from '#console/ui/Page';
import { ConversionGrid } from '../conversions/ConversionBlotter';
import { PriceTile } from '../pricing/PriceTile';
import { RateChart } from '../pricing/RateChart';

const PAIRS = ['AUDUSD', 'NZDUSD', 'EURUSD', 'GBPUSD', 'USDJPY', 'AUDNZD', 'EURAUD', 'AUDJPY', 'AUDCNY'];

export function Desk() {
  const may = useMay();
  const [pair, setPair] = useState(useTenant().baseCurrencyCode === 'NZD' ? 'NZDUSD' : 'AUDUSD');
  const resting =
    useRows<typeof ordersFeed, 'staff'>(
      ordersFeed,
      may(ordersFeed.access) ? { currencyPair: pair, status: ['open'], limit: 20 } : null,
    ).value ?? [];

  return (
    <Page title="Dashboard">
      <Columns ratio={[1, 1]}>
        <Box
          role="group"
          aria-label="Cost rates"
          sx={{
            display: 'grid',
            gap: 1,
            gridTemplateColumns: 'repeat(3, minmax(0, 1fr))',
            alignSelf: 'stretch',
          }}
        >
          {PAIRS.map((each) => (
            <PriceTile key={each} pair={each} selected={each === pair} onSelect={() => setPair(each)} />
          ))}
        </Box>
        <RateChart
          pair={pair}
          height={240}
          levels={resting.map((order) => ({ rate: order.triggerRate, label: order.referenceNo }))}
        />
      </Columns>
      {may(conversionsFeed.access) && (
        <>
          <Typography variant="h2">Blotter</Typography>
          <ConversionGrid filter={{}} />
        </>
      )}
    </Page>
  );
}
