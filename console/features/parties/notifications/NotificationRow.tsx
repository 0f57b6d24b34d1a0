import { ListItemButton, ListItemText } from '@mui/material';
import { Link } from 'react-router-dom';
import { usePathTo } from '#console/platform/app-definition';
import { useFormat } from '#console/platform/hooks/use-format';
import type { Notification } from '#console/platform/state/live';
import { useLanguage } from '#console/platform/text';

export function NotificationRow({
  notification,
  onFollow,
}: {
  notification: Notification;
  onFollow: (id: string) => void;
}) {
  const [language, format, pathTo] = [useLanguage(), useFormat(), usePathTo()];
  const { id, text, linkKind, linkId, read, creationTime } = notification;
  return (
    <ListItemButton
      dense
      component={Link}
      to={pathTo(linkKind, linkId)}
      onClick={() => onFollow(id)}
      sx={{ borderTop: 1, borderColor: 'divider' }}
    >
      <ListItemText
        primary={text[language]}
        secondary={format.shortMoment(creationTime)}
        slotProps={{ primary: { sx: { fontWeight: read ? 400 : 650, overflowWrap: 'anywhere' } } }}
      />
    </ListItemButton>
  );
}
