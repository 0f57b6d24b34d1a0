import { MEMBER_STATUSES, membersFeed } from '#shared/modules/parties/members/contract';
import { useUrlFilter } from '#console/platform/hooks/use-url-filter';
import { FilterBar } from '#console/ui/FilterBar';
import { columnsFor } from '#console/ui/grid/columns';
import { FeedGrid } from '#console/ui/grid/FeedGrid';
import { Page } from '#console/ui/Page';
import { ScreenLink } from '#console/ui/ScreenLink';
import { MemberActions, MemberStatus, type Member } from './MemberActions';
import { useMemberText } from './messages';

const column = columnsFor<Member>();

const COLUMNS = [
  column.name('name', 'Name'),
  column.name('email', 'E-mail'),
  column.custom(
    'companyName',
    'Client',
    ({ companyId, companyName }) => (
      <ScreenLink to="company" id={companyId} query={{ tab: 'members' }}>
        {companyName}
      </ScreenLink>
    ),
    { flex: 2, minWidth: 200 },
  ),
  column.text('roleName', 'Role'),
  column.custom('status', 'Status', ({ status }) => <MemberStatus status={status} />, { minWidth: 130 }),
  column.actions((member) => <MemberActions member={member} />, 300),
];

export function MemberGrid() {
  const t = useMemberText();
  const url = useUrlFilter(MEMBER_STATUSES, ['pending', 'active', 'inactive']);
  return (
    <Page back title="Clients' members">
      <FilterBar url={url} labelOf={(status) => t(status)} />
      <FeedGrid
        name="Members"
        feed={membersFeed}
        filter={url.filter}
        columns={COLUMNS}
        serverSorts={['name', 'companyName']}
        empty="No members to show."
      />
    </Page>
  );
}
