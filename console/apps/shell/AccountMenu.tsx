import { Avatar, Box, Divider, IconButton, Menu, MenuItem, Typography } from '@mui/material';
import { useState } from 'react';
import { useDispatch } from 'react-redux';
import { Link } from 'react-router-dom';
import { useProfile, useTenant } from '#console/platform/hooks/context';
import { signOutRequested } from '#console/platform/state/session';
import { useShellText } from './messages';
import { ClientSwitches, TenantSwitches } from './Switches';

export function AccountMenu() {
  const t = useShellText();
  const dispatch = useDispatch();
  const { name, email, company, role } = useProfile();
  const { simulated } = useTenant();
  const [anchor, setAnchor] = useState<HTMLElement | null>(null);
  const close = () => setAnchor(null);
  const initials = name
    .split(' ')
    .map((word) => word.charAt(0))
    .join('')
    .slice(0, 2);

  return (
    <>
      <IconButton
        aria-label={`${t('account')}: ${name}`}
        aria-haspopup="menu"
        size="small"
        onClick={(event) => setAnchor(event.currentTarget)}
      >
        <Avatar sx={{ width: 30, height: 30, fontSize: 12, fontWeight: 700, bgcolor: 'primary.main' }}>
          {initials}
        </Avatar>
      </IconButton>
      <Menu open={anchor !== null} anchorEl={anchor} onClose={close}>
        <Box component="li" role="presentation" sx={{ px: 2, py: 1 }}>
          <Typography sx={{ fontWeight: 600 }}>{name}</Typography>
          <Typography variant="body2" color="textSecondary">
            {role.isCustomer ? company?.name : role.name}
          </Typography>
          <Typography variant="body2" color="textSecondary">
            {email}
          </Typography>
        </Box>
        <Divider component="li" />
        {(['profile', 'security', 'preference'] as const).map((page) => (
          <MenuItem key={page} component={Link} to={`/account-setting/${page}`} onClick={close}>
            {t(page)}
          </MenuItem>
        ))}
        {role.isCustomer ? <ClientSwitches onChosen={close} /> : <TenantSwitches />}
        <Divider component="li" />
        {simulated && (
          <MenuItem component={Link} to="/login">
            {t('switchUser')}
          </MenuItem>
        )}
        <MenuItem onClick={() => dispatch(signOutRequested('asked'))}>{t('signOut')}</MenuItem>
      </Menu>
    </>
  );
}
