import { Box, Stack, Table, TableBody, TableCell, TableRow, Typography, useTheme } from '@mui/material';
import type { ReplyOf } from '#shared/contract/endpoint';
import { getAlertFlows } from '#shared/modules/compliance/monitoring/contract';
import { showMoney, useFormat } from '#console/platform/hooks/use-format';
import { useQuery } from '#console/platform/hooks/use-query';
import { Panel } from '#console/ui/Page';
import { ScreenLink } from '#console/ui/ScreenLink';
import { WhenLoaded } from '#console/ui/States';
import type { Alert } from './alert';

type Flows = ReplyOf<typeof getAlertFlows>;

const HALF_HEIGHT = 50;

/** Money in stands above the line, and money out hangs below it. Floats only size the bars. */
function Chart({ days, currencyCode }: Flows) {
  const [{ palette }, format] = [useTheme(), useFormat()];
  const peak = days
    .flatMap((day) => [day.in, day.out])
    .reduce((one, other) => (Number(other) > Number(one) ? other : one), '0');
  const heightOf = (amount: string) =>
    Number(amount) === 0 ? 0 : Math.max(1.5, (Number(amount) / Number(peak)) * HALF_HEIGHT);
  const caption = (left: string, right: string) => (
    <Stack
      direction="row"
      sx={{ justifyContent: 'space-between', color: 'text.secondary', typography: 'body2' }}
    >
      <span>{left}</span>
      <span>{right}</span>
    </Stack>
  );
  return (
    <div>
      {caption('▲ In   ▼ Out', `Largest day: ${showMoney(peak, currencyCode)}`)}
      <Box
        component="svg"
        role="img"
        aria-label={`Money in and out on each of the last ${days.length} days`}
        viewBox={`0 0 ${days.length} ${2 * HALF_HEIGHT}`}
        preserveAspectRatio="none"
        sx={{ width: '100%', height: 130, display: 'block', my: 0.5 }}
      >
        {days.map((day, at) => (
          <g key={day.date}>
            <title>{`${format.date(day.date)}: ${showMoney(day.in, currencyCode)} in, ${showMoney(day.out, currencyCode)} out`}</title>
            <rect
              x={at + 0.12}
              width={0.76}
              y={HALF_HEIGHT - heightOf(day.in)}
              height={heightOf(day.in)}
              fill={palette.success.main}
            />
            <rect
              x={at + 0.12}
              width={0.76}
              y={HALF_HEIGHT}
              height={heightOf(day.out)}
              fill={palette.info.main}
            />
          </g>
        ))}
        <line
          x2={days.length}
          y1={HALF_HEIGHT}
          y2={HALF_HEIGHT}
          stroke={palette.text.secondary}
          vectorEffect="non-scaling-stroke"
        />
      </Box>
      {days[0] && caption(format.date(days[0].date), 'Today')}
    </div>
  );
}

export function RecentFlows({ alert }: { alert: Alert }) {
  const format = useFormat();
  return (
    <Panel title="The client's recent flows">
      <WhenLoaded loaded={useQuery(getAlertFlows, { params: { id: alert.id } })} rows={4}>
        {(flows) =>
          flows.latest.length === 0 ? (
            <Typography color="textSecondary">No money has moved yet.</Typography>
          ) : (
            <>
              <Chart {...flows} />
              <Table size="small" aria-label="Latest transactions" sx={{ mt: 1, '& td': { px: 0.5 } }}>
                <TableBody>
                  {flows.latest.map((flow) => (
                    <TableRow key={flow.id} selected={flow.id === alert.subjectId}>
                      <TableCell sx={{ whiteSpace: 'nowrap' }}>{format.day(flow.creationTime)}</TableCell>
                      <TableCell sx={{ overflowWrap: 'anywhere' }}>
                        <ScreenLink to={flow.kind} id={flow.id}>
                          {flow.kind === 'payment' ? 'To' : 'From'}{' '}
                          {flow.counterpartyName ?? 'an unknown payer'}
                        </ScreenLink>
                      </TableCell>
                      <TableCell align="right">{showMoney(flow.amount, flow.currencyCode)}</TableCell>
                    </TableRow>
                  ))}
                </TableBody>
              </Table>
            </>
          )
        }
      </WhenLoaded>
    </Panel>
  );
}
