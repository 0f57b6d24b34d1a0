import MenuIcon from '@mui/icons-material/Menu';
import { Box, Drawer, IconButton, Stack, Typography } from '@mui/material';
import { useState } from 'react';
import { Outlet } from 'react-router-dom';
import { LanguageSwitch } from '#console/features/parties/identity/LanguageSwitch';
import { Debts } from '#console/features/money/ledger/Debts';
import { NotificationBell } from '#console/features/parties/notifications/NotificationBell';
import { Legal } from '#console/features/parties/tenants/Legal';
import { useProfile } from '#console/platform/hooks/context';
import { Brand } from '#console/ui/Brand';
import { AccountMenu } from './AccountMenu';
import { ConnectionBanner, SimulatedLabel } from './Banners';
import { useShellText } from './messages';
import { SideMenu } from './SideMenu';

const HEADER_HEIGHT = 60;
const MENU_WIDTH = 264;

export function ClientShell() {
  const t = useShellText();

  const { company } = useProfile();
  const [isMenuOpen, setMenuOpen] = useState(false);
  const close = () => setMenuOpen(false);

  return (
    <>
      <Box
        component="header"
        sx={{
          position: 'sticky',
          top: 0,
          zIndex: 'appBar',
          bgcolor: 'background.paper',
          borderBottom: 1,
          borderColor: 'divider',
        }}
      >
        <Stack
          direction="row"
          sx={{ alignItems: 'center', height: HEADER_HEIGHT, px: { xs: 1, md: 2.5 }, gap: 0.5 }}
        >
          <IconButton
            aria-label={t('menu')}
            onClick={() => setMenuOpen(true)}
            sx={{ display: { md: 'none' } }}
          >
            <MenuIcon />
          </IconButton>
          <Brand />
          <Typography
            noWrap
            color="textSecondary"
            sx={{ flex: 1, ml: { md: 2 }, visibility: { xs: 'hidden', md: 'visible' } }}
          >
            {company?.category === 'enterprise' && company.name}
          </Typography>
          <Box sx={{ display: { xs: 'none', sm: 'block' } }}>
            <SimulatedLabel />
          </Box>
          <LanguageSwitch />
          <NotificationBell />
          <AccountMenu />
        </Stack>
        <ConnectionBanner />
      </Box>
      <Stack direction="row" sx={{ alignItems: 'flex-start' }}>
        {/* The side menu gives way to the drawer's, so that each count is followed once. */}
        <Box
          sx={{
            display: { xs: 'none', md: 'block' },
            width: MENU_WIDTH,
            flexShrink: 0,
            p: 1,
            position: 'sticky',
            top: HEADER_HEIGHT,
            maxHeight: `calc(100vh - ${HEADER_HEIGHT}px)`,
            overflowY: 'auto',
          }}
        >
          {!isMenuOpen && <SideMenu />}
        </Box>
        {isMenuOpen && (
          <Drawer open onClose={close} slotProps={{ paper: { sx: { width: MENU_WIDTH + 30 } } }}>
            <SideMenu onNavigate={close} />
          </Drawer>
        )}
        <Box
          component="main"
          sx={{ flex: 1, minWidth: 0, maxWidth: 1160, mx: 'auto', p: { xs: 2, md: 3.5 } }}
        >
          <Box sx={{ display: { sm: 'none' }, mb: 1.5 }}>
            <SimulatedLabel />
          </Box>
          <Debts />
          <Outlet />
          <Box component="footer" sx={{ mt: 5 }}>
            <Legal />
          </Box>
        </Box>
      </Stack>
    </>
  );
}
