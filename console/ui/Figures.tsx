import { Box, Paper, Typography } from '@mui/material';
import type { ReactNode } from 'react';

/** A row of headline numbers. */
export function Figures({ compact, children }: { compact?: boolean; children: ReactNode }) {
  return (
    <Box
      component="dl"
      sx={{
        display: 'flex',
        flexWrap: 'wrap',
        gap: compact ? 0.5 : 1,
        m: 0,
        minHeight: compact ? 46 : 70,
        '& > div': { py: compact ? 0.25 : 1.25, px: compact ? 0.75 : 1.25 },
        '& dd': { fontSize: compact ? '0.85rem' : '1.15rem' },
      }}
    >
      {children}
    </Box>
  );
}

export function Figure({ label, children }: { label: string; children: ReactNode }) {
  return (
    <Paper variant="outlined" sx={{ flex: '1 1 auto', whiteSpace: 'nowrap' }}>
      <Typography component="dt" variant="body2" color="textSecondary">
        {label}
      </Typography>
      <Box component="dd" sx={{ m: 0, fontWeight: 650 }}>
        {children}
      </Box>
    </Paper>
  );
}
