import { Typography } from '@mui/material';
import type { Total } from '#shared/files/sheet/summary';
import { showMoney } from '#console/platform/hooks/use-format';

export function ReportTotals({ totals, leftOut }: { totals: readonly Total[]; leftOut: number }) {
  const headers = [...new Set(totals.map(({ header }) => header))];
  if (headers.length === 0 && leftOut === 0) return null;
  return (
    <section aria-label="Totals">
      {headers.map((header) => (
        <Typography key={header}>
          {`Total ${header.toLowerCase()}: `}
          <strong>
            {totals
              .filter((total) => total.header === header)
              .map(({ amount, currencyCode }) => showMoney(amount, currencyCode))
              .join(' · ')}
          </strong>
        </Typography>
      ))}
      {leftOut > 0 && (
        <Typography variant="body2" color="textSecondary">
          {`${leftOut === 1 ? '1 record is' : `${leftOut.toLocaleString('en-AU')} records are`} not counted, as replaced, cancelled or never carried out. Filter by a status to add those up.`}
        </Typography>
      )}
    </section>
  );
}
