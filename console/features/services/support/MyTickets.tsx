import { ListItemButton, ListItemText } from '@mui/material';
import { Link } from 'react-router-dom';
import { myTicketsFeed, TICKET_STATUSES } from '#shared/modules/services/support/contract';
import { usePathTo } from '#console/platform/app-definition';
import { useFormat } from '#console/platform/hooks/use-format';
import { useUrlFilter } from '#console/platform/hooks/use-url-filter';
import { FilterBar } from '#console/ui/FilterBar';
import { LiveList } from '#console/ui/LiveList';
import { Page, Panel } from '#console/ui/Page';
import { ScreenButton } from '#console/ui/ScreenLink';
import { useSupportText } from './messages';
import { TicketStatusChip } from './ticket';

export function MyTickets() {
  const [t, format, pathTo, url] = [
    useSupportText(),
    useFormat(),
    usePathTo(),
    useUrlFilter(TICKET_STATUSES),
  ];
  return (
    <Page
      title={t('support')}
      subtitle={t('supportHint')}
      actions={
        <ScreenButton to="newTicket" variant="contained">
          {t('newTicket')}
        </ScreenButton>
      }
    >
      <FilterBar url={url} labelOf={(status) => t(`status.${status}`)} />
      <Panel>
        <LiveList feed={myTicketsFeed} filter={url.filter} empty={t('none')}>
          {({ id, subject, referenceNo, updatedAt, status }) => (
            <ListItemButton
              component={Link}
              to={pathTo('ticket', id)}
              sx={{ gap: 1.5, px: 1, mx: -1, borderRadius: 1 }}
            >
              <ListItemText
                primary={subject}
                secondary={`${referenceNo} · ${format.shortMoment(updatedAt)}`}
                slotProps={{ primary: { sx: { fontWeight: 600, overflowWrap: 'anywhere' } } }}
              />
              <TicketStatusChip status={status} />
            </ListItemButton>
          )}
        </LiveList>
      </Panel>
    </Page>
  );
}
