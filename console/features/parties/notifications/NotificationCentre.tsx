import { Button } from '@mui/material';
import { Link } from 'react-router-dom';
import { markNotificationsRead, notificationsFeed } from '#shared/modules/parties/notifications/contract';
import { useCommand } from '#console/platform/hooks/use-command';
import { useUrlFilter } from '#console/platform/hooks/use-url-filter';
import { FilterBar } from '#console/ui/FilterBar';
import { LiveList } from '#console/ui/LiveList';
import { Page, Panel } from '#console/ui/Page';
import { useNotificationText } from './messages';
import { NotificationRow } from './NotificationRow';

export function NotificationCentre() {
  const [t, markRead, url] = [
    useNotificationText(),
    useCommand(markNotificationsRead),
    useUrlFilter(['unread', 'read'] as const),
  ];
  const actions = (
    <>
      <Button component={Link} to="/account-setting/preference">
        {t('byMail')}
      </Button>
      <Button variant="outlined" loading={markRead.pending} onClick={() => markRead.run({ body: {} })}>
        {t('markAll')}
      </Button>
    </>
  );
  return (
    <Page title={t('title')} actions={actions}>
      <FilterBar url={url} labelOf={t} />
      <Panel sx={{ '& li:first-of-type > a': { borderTop: 0 } }}>
        <LiveList feed={notificationsFeed} filter={url.filter} empty={t('none')}>
          {(notification) => (
            <NotificationRow
              notification={notification}
              onFollow={(id) => markRead.run({ body: { ids: [id] } })}
            />
          )}
        </LiveList>
      </Panel>
    </Page>
  );
}
