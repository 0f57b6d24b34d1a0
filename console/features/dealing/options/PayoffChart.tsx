import { Box, useTheme } from '@mui/material';
import { rateDecimals } from '#shared/money/pair';
import { isCrossed } from '#shared/modules/dealing/options/formulas';
import { pairIn, type Struck } from '#shared/modules/dealing/options/structure';
import { effectiveRate, rangeOf } from '#shared/modules/dealing/options/valuation';

const [WIDTH, HEIGHT, LEFT, BOTTOM, TOP, POINTS, TICKS] = [560, 280, 56, 40, 30, 240, 5];

/** The rate that the client ends up with, against the market at expiry. It leaves the premium out. */
export function PayoffChart({ terms, spot, forward }: { terms: Struck; spot: number; forward: number }) {
  const { palette } = useTheme();
  const { barrier, barrierType } = terms;
  const [low, high] = rangeOf(terms, spot);
  const spread = (from: number, to: number, count: number) =>
    Array.from({ length: count }, (_, index) => from + ((to - from) * index) / (count - 1));
  const isThrough = (rate: number) => Boolean(barrierType && isCrossed(barrierType, Number(barrier), rate));
  const lines = [
    { name: 'Unhedged', colour: palette.text.secondary, dash: '2 4', rateAt: (rate: number) => rate },
    { name: 'Plain forward', colour: palette.success.main, dash: '8 4', rateAt: () => forward },
    ...(barrier
      ? [
          {
            name: 'Once touched',
            colour: palette.warning.main,
            dash: '4 3',
            rateAt: (rate: number) => effectiveRate(terms, true, rate),
          },
        ]
      : []),
    {
      name: 'This structure',
      colour: palette.primary.main,
      dash: undefined,
      rateAt: (rate: number) => effectiveRate(terms, isThrough(rate), rate),
    },
  ];
  const markets = spread(low, high, POINTS);
  const shown = lines.flatMap(({ rateAt }) => markets.map(rateAt));
  const [bottom, top] = [Math.min(...shown), Math.max(...shown)];
  const x = (rate: number) => LEFT + ((rate - low) / (high - low)) * (WIDTH - LEFT - 24);
  const y = (rate: number) => HEIGHT - BOTTOM - ((rate - bottom) / (top - bottom)) * (HEIGHT - BOTTOM - TOP);
  const label = (rate: number) => rate.toFixed(rateDecimals(pairIn(terms)) - 2);

  return (
    <Box
      component="svg"
      role="img"
      aria-label="The client's rate against the market at expiry"
      viewBox={`0 0 ${WIDTH} ${HEIGHT}`}
      sx={{ width: '100%', fontSize: 11, fill: palette.text.secondary }}
    >
      {spread(bottom, top, TICKS).map((rate, index) => (
        <g key={index}>
          <line x1={LEFT} x2={x(high)} y1={y(rate)} y2={y(rate)} stroke={palette.divider} />
          <text x={LEFT - 8} y={y(rate) + 4} textAnchor="end">
            {label(rate)}
          </text>
        </g>
      ))}
      {spread(low, high, TICKS).map((rate, index) => (
        <text key={index} x={x(rate)} y={HEIGHT - BOTTOM + 16} textAnchor="middle">
          {label(rate)}
        </text>
      ))}
      <text x={(WIDTH + LEFT) / 2} y={HEIGHT - 4} textAnchor="middle">
        Market at expiry. The premium is left out
      </text>
      <line x1={x(spot)} x2={x(spot)} y1={TOP} y2={HEIGHT - BOTTOM} stroke={palette.divider} />
      <text x={x(spot) + 4} y={TOP + 12}>
        Spot
      </text>
      {lines.map(({ name, colour, dash, rateAt }, index) => (
        <g key={name} stroke={colour} strokeDasharray={dash} strokeWidth={dash ? 1.5 : 2.5}>
          <polyline fill="none" points={markets.map((rate) => `${x(rate)},${y(rateAt(rate))}`).join(' ')} />
          <line x1={LEFT + 122 * index} x2={LEFT + 122 * index + 22} y1={10} y2={10} />
          <text x={LEFT + 122 * index + 27} y={14} stroke="none">
            {name}
          </text>
        </g>
      ))}
    </Box>
  );
}
