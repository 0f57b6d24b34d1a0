import { Box, ButtonBase, Stack, ToggleButton, ToggleButtonGroup, Typography } from '@mui/material';
import { useDispatch } from 'react-redux';
import { listDemoUsers } from '#shared/demo/contract';
import { DEMO_TENANT_KEY } from '#console/platform/api';
import { useServices, useTenant } from '#console/platform/hooks/context';
import { useQuery } from '#console/platform/hooks/use-query';
import { sessionRequested } from '#console/platform/state/session';
import { writeStored } from '#console/platform/storage';
import { Panel } from '#console/ui/Page';
import { WhenLoaded } from '#console/ui/States';
import { useIdentityText } from './messages';

const TILE = {
  display: 'block',
  textAlign: 'left',
  px: 1.5,
  py: 1,
  border: 1,
  borderColor: 'divider',
  borderRadius: '8px',
  '&:hover': { borderColor: 'primary.main' },
};

export function DemoUsers({
  onChoose,
}: {
  onChoose: (credentials: { username: string; password: string }) => void;
}) {
  const t = useIdentityText();
  const dispatch = useDispatch();
  const tenant = useTenant();
  const { credentials } = useServices();
  const demo = useQuery(listDemoUsers, {});

  function switchTenant(id: string) {
    credentials.leave();
    writeStored(sessionStorage, DEMO_TENANT_KEY, id);
    dispatch(sessionRequested());
  }

  return (
    <Panel title={t('demoUsers')}>
      <WhenLoaded loaded={demo}>
        {({ tenants, users, password }) => (
          <Stack spacing={1.5}>
            <Typography variant="body2" color="textSecondary">
              {t('demoHint')}
            </Typography>
            <ToggleButtonGroup
              exclusive
              fullWidth
              size="small"
              color="primary"
              aria-label={t('provider')}
              value={tenant.id}
              onChange={(_, id: string | null) => id && switchTenant(id)}
            >
              {tenants.map(({ id, name }) => (
                <ToggleButton key={id} value={id} sx={{ color: 'text.secondary' }}>
                  {name}
                </ToggleButton>
              ))}
            </ToggleButtonGroup>
            {(['clients', 'staff'] as const).map((group) => (
              <div key={group}>
                <Typography variant="body2" sx={{ fontWeight: 600, mb: 0.5 }}>
                  {t(group)}
                </Typography>
                <Box
                  sx={{
                    display: 'grid',
                    gap: 1,
                    gridTemplateColumns: 'repeat(auto-fill, minmax(130px, 1fr))',
                  }}
                >
                  {users
                    .filter((user) => (user.category === 'internal') === (group === 'staff'))
                    .map(({ username, name }) => (
                      <ButtonBase key={username} onClick={() => onChoose({ username, password })} sx={TILE}>
                        <Typography variant="body2" sx={{ fontWeight: 600 }}>
                          {username}
                        </Typography>
                        <Typography variant="body2" color="textSecondary">
                          {name}
                        </Typography>
                      </ButtonBase>
                    ))}
                </Box>
              </div>
            ))}
          </Stack>
        )}
      </WhenLoaded>
    </Panel>
  );
}
