import NotificationsNoneOutlined from '@mui/icons-material/NotificationsNoneOutlined';
import {
  Badge,
  Box,
  Button,
  IconButton,
  ListItemButton,
  ListItemText,
  Popover,
  Stack,
  Typography,
} from '@mui/material';
import { useState } from 'react';
import { Link } from 'react-router-dom';
import { markNotificationsRead } from '#shared/notifications/contract';
import { usePathTo } from '#console/platform/app-definition';
import { askForDesktopNotices } from '#console/platform/attention';
import { useAppState, useServices } from '#console/platform/hooks/context';
import { useCommand } from '#console/platform/hooks/use-command';
import { useFormat } from '#console/platform/hooks/use-format';
import { defineText, useLanguage } from '#console/platform/text';
import { Empty } from '#console/ui/States';

const useText = defineText('notifications', {
  title: ['Notifications', '通知'],
  open: ['Notifications, {{unread}} unread', '通知，{{unread}} 条未读'],
  markAll: ['Mark all as read', '全部标为已读'],
  none: ['Nothing yet. News of your money appears here.', '暂无通知。资金动态将显示在这里。'],
});

export function NotificationBell() {
  const t = useText();
  const [language, format, pathTo] = [useLanguage(), useFormat(), usePathTo()];
  const { app } = useServices();
  const notifications = useAppState((state) => state.live.notifications);
  const markRead = useCommand(markNotificationsRead);
  const [anchor, setAnchor] = useState<HTMLElement | null>(null);
  const unread = notifications.filter((each) => !each.read).length;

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
      <IconButton aria-label={t('open', { unread })} onClick={(event) => show(event.currentTarget)}>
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
            <Typography variant="h2">{t('title')}</Typography>
            <Button disabled={unread === 0} onClick={() => markRead.run({ body: {} })}>
              {t('markAll')}
            </Button>
          </Stack>
          {notifications.length === 0 && <Empty>{t('none')}</Empty>}
          {notifications.map(({ id, text, linkKind, linkId, read, creationTime }) => (
            <ListItemButton
              key={id}
              dense
              component={Link}
              to={pathTo(linkKind, linkId)}
              onClick={() => follow(id)}
              sx={{ borderTop: 1, borderColor: 'divider' }}
            >
              <ListItemText
                primary={text[language]}
                secondary={format.shortMoment(creationTime)}
                slotProps={{ primary: { sx: { fontWeight: read ? 400 : 650 } } }}
              />
            </ListItemButton>
          ))}
        </Box>
      </Popover>
    </>
  );
}
