import { Box, Stack, Typography } from '@mui/material';
import { MAX_WINDOW_ROWS } from '#shared/contract/feed';
import { optionsFeed } from '#shared/modules/dealing/options/contract';
import { useRows } from '#console/platform/hooks/use-feed';
import { showMoney, showPair, useFormat } from '#console/platform/hooks/use-format';
import { Panel } from '#console/ui/Page';
import { ScreenLink } from '#console/ui/ScreenLink';
import { Empty, WhenLoaded } from '#console/ui/States';
import { StatusChip } from '#console/ui/StatusChip';

const DAYS_SHOWN = 60;

/** The next days on which something expires. */
export function ExpiryCalendar() {
  const format = useFormat();
  return (
    <WhenLoaded
      loaded={useRows(optionsFeed, {
        status: ['live', 'knockedIn'],
        sort: 'expiryDate',
        limit: MAX_WINDOW_ROWS,
      })}
    >
      {(options) =>
        options.length === 0 ? (
          <Empty>No option is live.</Empty>
        ) : (
          <Box
            sx={{ display: 'grid', gap: 1.5, gridTemplateColumns: 'repeat(auto-fill, minmax(280px, 1fr))' }}
          >
            {[...new Set(options.map(({ expiryDate }) => expiryDate))]
              .sort()
              .slice(0, DAYS_SHOWN)
              .map((day) => (
                <Panel key={day} title={format.date(day)}>
                  <Stack spacing={1}>
                    {options
                      .filter(({ expiryDate }) => expiryDate === day)
                      .map((option) => (
                        <div key={option.id}>
                          <ScreenLink to="option" id={option.id}>
                            {option.referenceNo}
                          </ScreenLink>{' '}
                          {option.needsTreasury && <StatusChip tone="attention" label="Needs a decision" />}
                          <Typography variant="body2">{option.companyName}</Typography>
                          <Typography variant="body2" color="textSecondary">
                            {`${option.productName}, ${showMoney(option.protectionNotional, option.notionalCurrencyCode)} at ${showPair(option.currencyPair)} ${option.strike}`}
                          </Typography>
                        </div>
                      ))}
                  </Stack>
                </Panel>
              ))}
          </Box>
        )
      }
    </WhenLoaded>
  );
}
