import { Typography } from '@mui/material';
import type { ColDef } from 'ag-grid-community';
import * as calls from '#shared/modules/parties/administration/users';
import type { Factor } from '#shared/modules/parties/identity/contract';
import { useMay, useTenant } from '#console/platform/hooks/context';
import { useQuery } from '#console/platform/hooks/use-query';
import { useUrlFilter } from '#console/platform/hooks/use-url-filter';
import { FilterBar } from '#console/ui/FilterBar';
import { SelectInput } from '#console/ui/form/fields';
import { FormAction } from '#console/ui/FormAction';
import { columnsFor } from '#console/ui/grid/columns';
import { FeedGrid } from '#console/ui/grid/FeedGrid';
import { Page } from '#console/ui/Page';
import { StatusChip, type Tone } from '#console/ui/StatusChip';
import { useAside } from '#console/platform/hooks/use-loaded';
import { AddClientUser, AddEmployee } from './NewUsers';
import { NeedsSecondPerson } from './second-person';
import { UserActions, type User } from './UserActions';

const STATUS: Record<calls.UserStatus, { label: string; tone: Tone }> = {
  verified: { label: 'Verified', tone: 'good' },
  unverified: { label: 'Unverified', tone: 'attention' },
  inactive: { label: 'Inactive', tone: 'ended' },
};
const FACTORS: Record<Factor, string> = { authApp: 'App', sms: 'Text', email: 'E-mail' };
const POLICIES = { nobody: 'nobody', staff: 'all staff', everyone: 'all staff and clients' };

const column = columnsFor<User>();
const worked = (key: keyof User, header: string, text: (user: User) => string, rest?: ColDef<User>) =>
  column.text(key, header, { valueGetter: ({ data }) => data && text(data), ...rest });

const who = [
  column.text('name', 'Name', { minWidth: 130 }),
  column.text('username', 'Username', { minWidth: 120 }),
  column.name('email', 'E-mail'),
];
const status = column.custom(
  'status',
  'Status',
  (user) =>
    user.hasTemporaryPassword && user.status !== 'inactive' ? (
      <StatusChip tone="progress" label="Password sent" />
    ) : (
      <StatusChip {...STATUS[user.status]} />
    ),
  { minWidth: 136, valueGetter: ({ data }) => data && `${data.status} ${data.hasTemporaryPassword}` },
);
const access = [
  worked(
    'factors',
    'Two-step',
    ({ factors, usesSingleSignOn }) =>
      [...factors.map((factor) => FACTORS[factor]), ...(usesSingleSignOn ? ['Provider'] : [])].join(', ') ||
      'Off',
  ),
  column.moment('lastSignInTime', 'Last sign-in'),
  status,
  column.actions((user) => <UserActions user={user} />, 260),
];

const EMPLOYEE_COLUMNS = [
  ...who,
  worked('roleName', 'Role', (user) => `${user.roleName}${user.homeTenantId ? ', visiting' : ''}`, {
    minWidth: 140,
  }),
  ...access,
];
const CLIENT_COLUMNS = [
  ...who,
  worked('companies', 'Clients', ({ companies }) => companies.join(', '), { flex: 2, minWidth: 170 }),
  ...access,
];
const OPPORTUNITY_COLUMNS = [
  ...who,
  column.text('phone', 'Mobile', { minWidth: 130 }),
  worked('category', 'Wants', ({ category }) => (category === 'individual' ? 'Personal' : 'Business')),
  worked('companies', 'Waiting on', ({ companies }) => companies.join(', '), { flex: 2 }),
  column.moment('creationTime', 'Registered'),
  column.moment('lastSignInTime', 'Last sign-in'),
  status,
];

type UserFeed = typeof calls.employeesFeed | typeof calls.clientUsersFeed | typeof calls.potentialUsersFeed;

function UserGrid({ name, feed, columns }: { name: string; feed: UserFeed; columns: ColDef<User>[] }) {
  const url = useUrlFilter(calls.USER_STATUSES);
  return (
    <>
      <FilterBar url={url} labelOf={(each) => STATUS[each].label} />
      <FeedGrid
        name={name}
        feed={feed}
        filter={url.filter}
        columns={columns}
        serverSorts={['name', 'username']}
        empty="Nobody to show."
      />
    </>
  );
}

export function Employees() {
  const may = useMay();
  const policy = useAside(useQuery(calls.getSignInPolicy, {}));
  const { simulated } = useTenant();
  const actions = (
    <>
      {policy && may(calls.setSignInPolicy.access) && (
        <FormAction
          label="Two-step policy"
          title="Two-step verification"
          done="Saved"
          schema={calls.setSignInPolicy.body}
          defaults={policy}
          endpoint={calls.setSignInPolicy}
          input={(body) => ({ body: { ...body, expectedVersion: policy.version } })}
        >
          <SelectInput
            name="mfaRequiredFor"
            label="Required of"
            options={Object.entries(POLICIES)
              .filter(([value]) => simulated || value !== 'nobody')
              .map(([value, label]) => ({
                value,
                label: label.replace(/^./, (first) => first.toUpperCase()),
              }))}
          />
          <Typography color="textSecondary">
            Staff must set up an authenticator app before they do anything else. From their next sign-in,
            clients who have chosen no way get their codes by e-mail.
          </Typography>
        </FormAction>
      )}
      <AddEmployee />
    </>
  );
  return (
    <Page
      title="Staff"
      subtitle={policy && `Two-step verification is required of ${POLICIES[policy.mfaRequiredFor]}.`}
      actions={actions}
    >
      <NeedsSecondPerson value={policy?.needsSecondPerson ?? true}>
        <UserGrid name="Staff" feed={calls.employeesFeed} columns={EMPLOYEE_COLUMNS} />
      </NeedsSecondPerson>
    </Page>
  );
}

export function ClientUsers() {
  return (
    <Page title="Client users" actions={<AddClientUser />}>
      <UserGrid name="Client users" feed={calls.clientUsersFeed} columns={CLIENT_COLUMNS} />
    </Page>
  );
}

export function Opportunities() {
  return (
    <Page
      title="Customer opportunities"
      subtitle="People who have registered, and have no approved company yet."
    >
      <UserGrid name="Opportunities" feed={calls.potentialUsersFeed} columns={OPPORTUNITY_COLUMNS} />
    </Page>
  );
}
