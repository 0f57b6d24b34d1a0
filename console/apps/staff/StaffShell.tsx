import DarkModeOutlined from '@mui/icons-material/DarkModeOutlined';
import LightModeOutlined from '@mui/icons-material/LightModeOutlined';
import VolumeOffOutlined from '@mui/icons-material/VolumeOffOutlined';
import VolumeUpOutlined from '@mui/icons-material/VolumeUpOutlined';
import { Box, IconButton, Stack, Tooltip, Typography } from '@mui/material';
import { useDispatch } from 'react-redux';
import { Outlet } from 'react-router-dom';
import { NotificationBell } from '#console/features/parties/notifications/NotificationBell';
import { askForDesktopNotices } from '#console/platform/attention';
import { useAppState, useIsLive, useProfile } from '#console/platform/hooks/context';
import { preferencesChanged } from '#console/platform/state/display';
import { Brand } from '#console/ui/Brand';
import { StatusChip } from '#console/ui/StatusChip';
import { AccountMenu } from '../shell/AccountMenu';
import { ConnectionBanner, SimulatedLabel } from '../shell/Banners';
import { SideMenu } from '../shell/SideMenu';
import { Finder } from './Finder';

const MENU_WIDTH = 216;

function DeskSwitches() {
  const dispatch = useDispatch();
  const { staffTheme, sound } = useAppState((state) => state.display.preferences);
  const otherTheme = staffTheme === 'dark' ? 'light' : 'dark';

  function toggleSound() {
    if (!sound) askForDesktopNotices();
    dispatch(preferencesChanged({ sound: !sound }));
  }

  return (
    <>
      <Tooltip title={`Turn sound and desktop notices ${sound ? 'off' : 'on'}`}>
        <IconButton onClick={toggleSound}>{sound ? <VolumeUpOutlined /> : <VolumeOffOutlined />}</IconButton>
      </Tooltip>
      <Tooltip title={`Use the ${otherTheme} theme`}>
        <IconButton onClick={() => dispatch(preferencesChanged({ staffTheme: otherTheme }))}>
          {staffTheme === 'dark' ? <LightModeOutlined /> : <DarkModeOutlined />}
        </IconButton>
      </Tooltip>
    </>
  );
}

export function StaffShell() {
  const { name, role } = useProfile();
  const isLive = useIsLive();
  return (
    <Stack sx={{ height: '100vh', minWidth: 900 }}>
      <Stack
        component="header"
        direction="row"
        sx={{
          alignItems: 'center',
          gap: 1,
          px: 2,
          minHeight: 48,
          bgcolor: 'background.paper',
          borderBottom: 1,
          borderColor: 'divider',
        }}
      >
        <Box sx={{ width: MENU_WIDTH - 8, flexShrink: 0 }}>
          <Brand />
        </Box>
        <Finder />
        <Box sx={{ flex: 1 }} />
        <SimulatedLabel />
        <StatusChip tone={isLive ? 'good' : 'bad'} label={isLive ? 'Live' : 'Offline'} />
        <DeskSwitches />
        <NotificationBell />
        <Typography variant="body2" color="textSecondary" noWrap>
          {name} · {role.name}
        </Typography>
        <AccountMenu />
      </Stack>
      <ConnectionBanner />
      <Stack direction="row" sx={{ flex: 1, minHeight: 0 }}>
        <Box
          sx={{
            width: MENU_WIDTH,
            flexShrink: 0,
            overflowY: 'auto',
            bgcolor: 'background.paper',
            borderRight: 1,
            borderColor: 'divider',
          }}
        >
          <SideMenu />
        </Box>
        <Stack component="main" sx={{ flex: 1, minWidth: 0, p: 2, overflowY: 'auto' }}>
          <Outlet />
        </Stack>
      </Stack>
    </Stack>
  );
}
