import { Typography } from '@mui/material';
import { useMemo } from 'react';
import { map, NEVER, takeWhile, timer } from 'rxjs';
import { useObservable } from '#console/platform/hooks/use-observable';
import { usePricingText } from '../../market/pricing/messages';
import type { Offer } from './PreviewFacts';

/** Counted on this machine's own clock, which may not agree with the server's. With no offer, it is zero. */
export function useSecondsLeft(offer: Offer | undefined): number {
  const life = offer ? Math.floor((Date.parse(offer.expiresAt) - Date.parse(offer.quotedAt)) / 1000) - 1 : 0;
  const seconds$ = useMemo(
    () =>
      offer
        ? timer(0, 1000).pipe(
            map((elapsed) => life - elapsed),
            takeWhile((left) => left >= 0),
          )
        : NEVER,
    [offer, life],
  );
  return useObservable(seconds$) ?? life;
}

export function FirmFor({ seconds }: { seconds: number }) {
  const t = usePricingText();
  return (
    <Typography
      role="timer"
      variant="body2"
      color={seconds > 0 ? undefined : 'error'}
      sx={{ fontWeight: 600 }}
    >
      {seconds > 0 ? t('firmFor', { seconds }) : t('expired')}
    </Typography>
  );
}
