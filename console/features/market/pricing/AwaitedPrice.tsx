import { Skeleton, Typography } from '@mui/material';
import { useEffect, useState } from 'react';
import { usePricingText } from './messages';

const PATIENCE_MS = 4000;

/** Stands where a price will be. No source may price the pair at all, so it does not wait for ever. */
export function AwaitedPrice({ height }: { height?: number }) {
  const t = usePricingText();
  const [isLate, setLate] = useState(false);
  useEffect(() => {
    const timer = setTimeout(() => setLate(true), PATIENCE_MS);
    return () => clearTimeout(timer);
  }, []);
  return isLate ? (
    <Typography component="span" color="textSecondary" sx={{ display: 'block', height }}>
      {t('noPrice')}
    </Typography>
  ) : (
    <Skeleton width={66} height={height} />
  );
}
