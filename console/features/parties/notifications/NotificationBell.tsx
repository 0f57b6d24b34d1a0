import NotificationsNoneOutlined from '@mui/icons-material/NotificationsNoneOutlined';
import { Badge, Box, Button, IconButton, Popover, Stack, Typography } from '@mui/material';
import { useState } from 'react';
import { Link } from 'react-router-dom';
import { markNotificationsRead } from '#shared/modules/parties/notifications/contract';

import { askForDesktopNotices } from '#console/platform/attention';
import { useAppState, useServices } from '#console/platform/hooks/context';
import { useCommand } from '#console/platform/hooks/use-command';
import { Empty } from '#console/ui/States';
import { useAside } from '#console/platform/hooks/use-loaded';
import { WhenLoaded } from '#console/ui/States';
import { useNotificationText } from './messages';
import { NotificationRow } from './NotificationRow';

export function NotificationBell() {
  const t = useNotificationText();
  const { app } = useServices();
  const notifications = useAppState((state) => state.live.notifications);
  const markRead = useCommand(markNotificationsRead);
  const [anchor, setAnchor] = useState<HTMLElement | null>(null);
  const unread = useAside(notifications)?.filter((each) => !each.read).length;

  function show(button: HTMLElement) {
    setAnchor(button);
    // Browsers let a page ask only in answer to a click.
    if (app === 'staff') askForDesktopNotices();
  }

  function follow(id: string) {
    setAnchor(null);
    void markRead.run({ body: { ids: [id] } });
  }

  return (
    <>
      <IconButton
        aria-label={unread === undefined ? t('title') : t('open', { unread })}
        onClick={(event) => show(event.currentTarget)}
      >
        <Badge
          badgeContent={unread}
          max={9}
          color="primary"
          overlap="circular"
          slotProps={{ badge: { sx: { height: 16, minWidth: 16, px: 0.5, fontSize: 10 } } }}
        >
          <NotificationsNoneOutlined />
        </Badge>
      </IconButton>
      <Popover
        open={anchor !== null}
        anchorEl={anchor}
        onClose={() => setAnchor(null)}
        anchorOrigin={{ vertical: 'bottom', horizontal: 'right' }}
        transformOrigin={{ vertical: 'top', horizontal: 'right' }}
      >
        <Box sx={{ width: 380, maxWidth: '100%', maxHeight: 560 }}>
          <Stack
            direction="row"
            sx={{ alignItems: 'center', justifyContent: 'space-between', pl: 2, pr: 1, py: 1 }}
          >
            <Typography variant="h2" sx={{ flex: 1 }}>
              {t('title')}
            </Typography>
            <Button component={Link} to="/notifications" onClick={() => setAnchor(null)} sx={{ px: 1 }}>
              {t('seeAll')}
            </Button>
            <Button disabled={!unread} onClick={() => markRead.run({ body: {} })}>
              {t('markAll')}
            </Button>
          </Stack>
          <WhenLoaded loaded={notifications} rows={3}>
            {(rows) =>
              rows.length === 0 ? (
                <Empty>{t('none')}</Empty>
              ) : (
                rows.map((notification) => (
                  <NotificationRow key={notification.id} notification={notification} onFollow={follow} />
                ))
              )
            }
          </WhenLoaded>
        </Box>
      </Popover>
    </>
  );
}
