import { Alert, Box, type AlertColor } from '@mui/material';
import type { ReactNode } from 'react';

/** An alert whose buttons go below its text, where they leave the text room on a phone. */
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
    <Alert severity={severity} sx={{ '& .MuiAlert-message': { flex: 1 } }}>
      {children}
      {action && (
        <Box sx={{ display: 'flex', flexWrap: 'wrap', justifyContent: 'flex-end', gap: 1 }}>{action}</Box>
      )}
    </Alert>
  );
}
