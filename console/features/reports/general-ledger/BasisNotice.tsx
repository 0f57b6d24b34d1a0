import { Alert } from '@mui/material';
import type { Basis } from '#shared/reports/general-ledger';
import { useFormat } from '#console/platform/hooks/use-format';
import { ScreenLink } from '#console/ui/ScreenLink';

/** Says how far figures up to the day `to` can be relied on. */
export function BasisNotice({ basis, to }: { basis: Basis; to: string }) {
  const format = useFormat();
  const { closedTo, isLive, estimatedDays, unpriced } = basis;
  const [first] = estimatedDays;
  const isClosed = closedTo !== null && closedTo >= to;
  const closing = isClosed
    ? 'These days are closed, so the figures are final.'
    : closedTo
      ? `Days after ${format.date(closedTo)} are not closed, so their figures can still change.`
      : 'No day is closed yet, so the figures can still change.';
  const marketOn = (day: string) => (
    <ScreenLink to="closingMarket" query={{ day }}>
      {format.date(day)}
    </ScreenLink>
  );
  return (
    <>
      {unpriced.length > 0 && (
        <Alert severity="warning">
          {`There is no closing rate for ${unpriced.join(', ')} on some days, so it counts for nothing on them. Give one under `}
          <ScreenLink to="closingMarket">Closing markets</ScreenLink>.
        </Alert>
      )}
      <Alert severity={isClosed ? 'success' : 'info'} sx={{ py: 0 }}>
        {closing}
        {isLive && ' Today is at the market as this page was opened.'}
        {first && (
          <>
            {` Rates are estimated, from stored prices or reference rates, for ${estimatedDays.length > 1 ? `${estimatedDays.length} days, from ` : ''}`}
            {marketOn(first)}.
          </>
        )}
      </Alert>
    </>
  );
}
