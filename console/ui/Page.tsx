import ArrowBack from '@mui/icons-material/ArrowBack';
import { Box, IconButton, Paper, Stack, Typography } from '@mui/material';
import type { SxProps } from '@mui/material/styles';
import type { ReactNode } from 'react';
import { useLocation, useNavigate } from 'react-router-dom';
import { useServices, useTenant } from '#console/platform/hooks/context';
import { useUiText } from './messages';

interface PageProps {
  readonly title: string;
  readonly subtitle?: ReactNode;
  readonly actions?: ReactNode;
  readonly back?: boolean;
  readonly children: ReactNode;
}

export function Page({ title, subtitle, actions, back, children }: PageProps) {
  const t = useUiText();
  const navigate = useNavigate();
  const hasHistory = useLocation().key !== 'default';
  const dense = useServices().app === 'staff';
  return (
    <Stack spacing={dense ? 1.5 : 3} sx={{ flex: 1, minHeight: 0, '& > *': { flexShrink: 0 } }}>
      <title>{`${title} · ${useTenant().name}`}</title>
      <Stack direction="row" sx={{ alignItems: 'center', flexWrap: 'wrap', gap: 1.5 }}>
        <Stack direction="row" sx={{ alignItems: 'center', gap: 1, flex: '1 1 auto', minWidth: 0 }}>
          {back && (
            <IconButton
              aria-label={t('back')}
              edge="start"
              onClick={() => (hasHistory ? navigate(-1) : navigate('/'))}
            >
              <ArrowBack />
            </IconButton>
          )}
          <Box sx={{ minWidth: 0 }}>
            <Typography variant="h1" sx={{ overflowWrap: 'anywhere' }}>
              {title}
            </Typography>
            {subtitle && (
              <Typography component="div" color="textSecondary" variant="body2" sx={{ my: 0.5 }}>
                {subtitle}
              </Typography>
            )}
          </Box>
        </Stack>
        {actions && (
          <Stack direction="row" sx={{ gap: 1, flexWrap: 'wrap' }}>
            {actions}
          </Stack>
        )}
      </Stack>
      {children}
    </Stack>
  );
}

interface PanelProps {
  readonly title?: string;
  readonly action?: ReactNode;
  readonly children: ReactNode;
  readonly sx?: SxProps;
}

export function Panel({ title, action, children, sx }: PanelProps) {
  const dense = useServices().app === 'staff';
  return (
    <Paper
      variant="outlined"
      component="section"
      aria-label={title}
      sx={{ p: dense ? 1.5 : { xs: 2, sm: 3 }, minWidth: 0, ...sx }}
    >
      {title && (
        <Stack
          direction="row"
          sx={{
            alignItems: 'center',
            justifyContent: 'space-between',
            flexWrap: 'wrap',
            gap: 1,
            mb: dense ? 1 : 1.5,
            // A field's label stands above its box.
            '&:has(+ form)': { mb: 2 },
          }}
        >
          <Typography variant="h2">{title}</Typography>
          {action}
        </Stack>
      )}
      {children}
    </Paper>
  );
}

/** Two columns on a wide screen, and one on a narrow one. */
export function Columns({
  children,
  ratio = [3, 2],
}: {
  children: ReactNode;
  ratio?: readonly [number, number];
}) {
  const wide = ratio.map((share) => `minmax(0, ${share}fr)`).join(' ');
  return (
    <Box
      sx={{
        display: 'grid',
        gap: 2,
        alignItems: 'start',
        gridTemplateColumns: { xs: 'minmax(0, 1fr)', md: wide },
      }}
    >
      {children}
    </Box>
  );
}
