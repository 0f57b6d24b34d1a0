import { Box, Stack, Tab, Tabs, Typography } from '@mui/material';
import type { ReactNode } from 'react';
import { Link } from 'react-router-dom';
import { Page, Panel } from '#console/ui/Page';
import { useAccountText } from './messages';

const TABS = ['profile', 'security', 'preference'] as const;

export function SettingsPage({ tab, children }: { tab: (typeof TABS)[number]; children: ReactNode }) {
  const t = useAccountText();
  return (
    <Box sx={{ maxWidth: 760 }}>
      <Page title={t('settings')}>
        <Tabs value={tab} variant="scrollable">
          {TABS.map((each) => (
            <Tab key={each} value={each} label={t(each)} component={Link} to={`/account-setting/${each}`} />
          ))}
        </Tabs>
        {children}
      </Page>
    </Box>
  );
}

/** A page with one short task. */
export function TaskPage({
  children,
  ...page
}: {
  title: string;
  subtitle?: string;
  back?: boolean;
  children: ReactNode;
}) {
  return (
    <Box sx={{ maxWidth: 520 }}>
      <Page {...page}>
        <Panel>
          <Stack spacing={2}>{children}</Stack>
        </Panel>
      </Page>
    </Box>
  );
}

/** A setting, how it stands, and the buttons that change it. */
export function SettingRow({
  label,
  value,
  children,
}: {
  label: ReactNode;
  value: ReactNode;
  children?: ReactNode;
}) {
  return (
    <Stack
      direction="row"
      sx={{
        alignItems: 'center',
        flexWrap: 'wrap',
        gap: 1,
        py: 1.25,
        '& + &': { borderTop: 1, borderColor: 'divider' },
      }}
    >
      <Box sx={{ flex: '1 1 180px', minWidth: 0, overflowWrap: 'anywhere' }}>
        <Typography component="div" sx={{ fontWeight: 600 }}>
          {label}
        </Typography>
        <Typography component="div" variant="body2" color="textSecondary">
          {value}
        </Typography>
      </Box>
      <Stack
        direction="row"
        sx={{ gap: 1, flexWrap: 'wrap', alignItems: 'center', '&:empty': { display: 'none' } }}
      >
        {children}
      </Stack>
    </Stack>
  );
}
