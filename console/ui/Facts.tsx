import ContentCopy from '@mui/icons-material/ContentCopy';
import { Box, IconButton, Typography } from '@mui/material';
import type { ReactNode } from 'react';
import { useDispatch } from 'react-redux';
import { toastShown } from '#console/platform/state/display';
import { useUiText } from './messages';

export function Facts({ children }: { children: ReactNode }) {
  return (
    <Box component="dl" sx={{ m: 0, '& > div + div': { borderTop: 1, borderColor: 'divider' } }}>
      {children}
    </Box>
  );
}

interface FactProps {
  readonly label: string;
  /** The row is left out when there is nothing to show. */
  readonly children: ReactNode;
  readonly strong?: boolean;
  readonly copyable?: boolean;
}

export function Fact({ label, children, strong, copyable }: FactProps) {
  if (children === null || children === undefined || children === false || children === '') return null;
  return (
    // On a phone a long value takes a line of its own, so that an account number is not broken.
    <Box
      sx={{
        display: 'flex',
        flexWrap: { xs: 'wrap', sm: 'nowrap' },
        alignItems: 'baseline',
        columnGap: 2,
        py: 1,
      }}
    >
      <Typography
        component="dt"
        color="textSecondary"
        variant="body2"
        sx={{ flex: '1 1 0', minWidth: '30%' }}
      >
        {label}
      </Typography>
      <Typography
        component="dd"
        sx={{
          m: 0,
          ml: 'auto',
          textAlign: 'right',
          overflowWrap: 'anywhere',
          fontWeight: strong ? 700 : 500,
        }}
      >
        {children}
        {copyable && typeof children === 'string' && window.isSecureContext && (
          <CopyButton name={label} value={children} />
        )}
      </Typography>
    </Box>
  );
}

function CopyButton({ name, value }: { name: string; value: string }) {
  const t = useUiText();
  const dispatch = useDispatch();
  const copy = () =>
    navigator.clipboard
      .writeText(value)
      .then(() => dispatch(toastShown({ text: t('copied'), tone: 'success' })));
  return (
    <IconButton size="small" aria-label={t('copy', { name })} onClick={copy} sx={{ ml: 0.5, my: -0.5 }}>
      <ContentCopy sx={{ fontSize: 16 }} />
    </IconButton>
  );
}
