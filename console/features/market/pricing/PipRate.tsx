import ArrowDropDown from '@mui/icons-material/ArrowDropDown';
import ArrowDropUp from '@mui/icons-material/ArrowDropUp';
import { Box, keyframes } from '@mui/material';
import { useState } from 'react';
import { usePricingText } from './messages';

const fade = keyframes({ to: { color: 'inherit' } });

/** The way in which a rate last moved. */
function useMovement(rate: string): 'up' | 'down' | undefined {
  const [last, setLast] = useState<{ rate: string; movement?: 'up' | 'down' }>({ rate });
  if (last.rate !== rate) setLast({ rate, movement: Number(rate) > Number(last.rate) ? 'up' : 'down' });
  return last.movement;
}

export function Movement({ rate }: { rate: string }) {
  const t = usePricingText();
  const movement = useMovement(rate);
  if (movement === 'up') return <ArrowDropUp color="success" titleAccess={t('up')} />;
  return (
    <ArrowDropDown
      color="error"
      titleAccess={t('down')}
      sx={{ visibility: movement ? 'visible' : 'hidden' }}
    />
  );
}

/** A rate as dealers read it, with its two pip digits large. They flash as it changes. */
export function PipRate({ rate }: { rate: string }) {
  const movement = useMovement(rate);
  const flash = movement && {
    color: movement === 'up' ? 'success.main' : 'error.main',
    animation: `${fade} 0.7s forwards`,
  };
  return (
    <Box component="span" sx={{ whiteSpace: 'nowrap' }}>
      {rate.slice(0, -3)}
      <Box component="span" key={rate} sx={{ fontSize: '1.9em', fontWeight: 650, lineHeight: 1, ...flash }}>
        {rate.slice(-3, -1)}
      </Box>
      {rate.slice(-1)}
    </Box>
  );
}
