import { Typography } from '@mui/material';
import * as calls from '#shared/modules/parties/administration/staff-changes';
import type { RowOf } from '#shared/contract/feed';
import { useUrlFilter } from '#console/platform/hooks/use-url-filter';
import { ConfirmAction } from '#console/ui/ConfirmAction';
import { Fact, Facts } from '#console/ui/Facts';
import { FilterBar } from '#console/ui/FilterBar';
import { columnsFor } from '#console/ui/grid/columns';
import { FeedGrid } from '#console/ui/grid/FeedGrid';
import { Page } from '#console/ui/Page';
import { StatusChip, type Tone } from '#console/ui/StatusChip';
import { describePermissions } from './feature-names';

type Change = RowOf<typeof calls.staffChangesFeed>;

const STATUS: Record<calls.StaffChangeStatus, { label: string; tone: Tone }> = {
  pending: { label: 'Waiting', tone: 'attention' },
  approved: { label: 'Approved', tone: 'good' },
  rejected: { label: 'Rejected', tone: 'ended' },
  withdrawn: { label: 'Withdrawn', tone: 'ended' },
};

function Permissions({ label, permissions }: { label: string; permissions: readonly string[] }) {
  if (permissions.length === 0) return null;
  return (
    <div>
      <Typography variant="body2" color="textSecondary">
        {label}
      </Typography>
      <Typography
        component="ul"
        variant="body2"
        tabIndex={0}
        aria-label={label}
        sx={{ m: 0, pl: 2.5, maxHeight: 220, overflowY: 'auto' }}
      >
        {describePermissions(permissions).map((line) => (
          <li key={line}>{line}</li>
        ))}
      </Typography>
    </div>
  );
}

function Decision({
  change: { id, summary, proposedBy, gains, losses, allowedActions },
}: {
  change: Change;
}) {
  const isOwn = allowedActions.includes('withdraw');
  return (
    <>
      {allowedActions.includes('approve') && (
        <ConfirmAction
          label="Approve"
          title="Approve this change"
          done="Approved"
          tone="main"
          endpoint={calls.approveStaffChange}
          input={() => ({ params: { id } })}
        >
          <Typography sx={{ overflowWrap: 'anywhere' }}>{summary}.</Typography>
          <Facts>
            <Fact label="Asked by">{proposedBy}</Fact>
          </Facts>
          <Permissions label="Gains" permissions={gains} />
          <Permissions label="Loses" permissions={losses} />
          <Typography color="textSecondary">
            Check with the person themselves, and that the address is theirs. Whoever controls two accounts
            can move money alone.
          </Typography>
        </ConfirmAction>
      )}
      {(isOwn || allowedActions.includes('reject')) && (
        <ConfirmAction
          label={isOwn ? 'Withdraw' : 'Reject'}
          title={isOwn ? 'Withdraw this change' : 'Reject this change'}
          done={isOwn ? 'Withdrawn' : 'Rejected'}
          tone="danger"
          reason="optional"
          endpoint={calls.rejectStaffChange}
          input={(reason) => ({ params: { id }, body: { reason } })}
        >
          <Typography sx={{ overflowWrap: 'anywhere' }}>{summary}.</Typography>
        </ConfirmAction>
      )}
    </>
  );
}

const column = columnsFor<Change>();
const COLUMNS = [
  column.moment('creationTime', 'Asked'),
  column.text('summary', 'Change', { flex: 4, minWidth: 300 }),
  column.text('proposedBy', 'Asked by', { minWidth: 110 }),
  column.custom('status', 'Status', ({ status }) => <StatusChip {...STATUS[status]} />, { minWidth: 120 }),
  column.text('decidedBy', 'Decided by', {
    minWidth: 120,
    valueGetter: ({ data }) => [data?.decidedBy, data?.note].filter(Boolean).join(': '),
  }),
  column.actions((change) => <Decision change={change} />, 190),
];

export function StaffChanges() {
  const url = useUrlFilter(calls.STAFF_CHANGE_STATUSES);
  return (
    <Page
      title="Staff changes"
      subtitle="Adding an employee or a client's user, raising a role, or turning off an employee's second factor takes a second person."
    >
      <FilterBar url={url} labelOf={(each) => STATUS[each].label} />
      <FeedGrid
        name="Staff changes"
        feed={calls.staffChangesFeed}
        filter={url.filter}
        columns={COLUMNS}
        empty="No changes to show."
      />
    </Page>
  );
}
