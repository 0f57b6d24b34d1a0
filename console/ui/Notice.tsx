import { Alert, Box, type AlertColor } from '@mui/material';
import type { ReactNode } from 'react';

const WRAPPING = { display: 'flex', flexWrap: 'wrap', justifyContent: 'flex-end', gap: 1 };

/** An alert whose buttons move below its text, where beside it they would leave it no room. */
export function Notice({
  severity,
  action,
  children,
}: {
  severity: AlertColor;
  action?: ReactNode;
  children: ReactNode;
}) {
  return (
    <Alert
      severity={severity}
      sx={{ '& .MuiAlert-message': { ...WRAPPING, flex: 1, alignItems: 'flex-start' } }}
    >
      <Box sx={{ flex: '1 1 65%', minWidth: 'min(100%, 260px)' }}>{children}</Box>
      {action && <Box sx={{ ...WRAPPING, my: -1 }}>{action}</Box>}
    </Alert>
  );
}
