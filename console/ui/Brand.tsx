import SwapHoriz from '@mui/icons-material/SwapHoriz';
import { Stack, Typography } from '@mui/material';
import { useTenant } from '#console/platform/hooks/context';

export function Brand() {
  const { name, brandColour, logo } = useTenant();
  return (
    <Stack direction="row" sx={{ alignItems: 'center', gap: 1, minWidth: 0 }}>
      {logo ? (
        <img src={logo} alt="" style={{ height: 26, maxWidth: 104, objectFit: 'contain' }} />
      ) : (
        <SwapHoriz
          sx={{ fontSize: 26, p: '3px', borderRadius: '7px', bgcolor: brandColour, color: 'white' }}
        />
      )}
      <Typography noWrap sx={{ fontWeight: 700, fontSize: '1rem' }}>
        {name}
      </Typography>
    </Stack>
  );
}
