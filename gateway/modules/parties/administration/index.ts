import { featureOf, FEATURES_OF, isOptional } from '#shared/access/families';
import * as roles from '#shared/modules/parties/administration/roles';
import * as changes from '#shared/modules/parties/administration/staff-changes';
import * as users from '#shared/modules/parties/administration/users';
import { nameOf } from '#shared/contract/endpoint';
import type { User } from '#gateway/platform/actor';
import type { CommandContext } from '#gateway/platform/commands/context';
import { lookIntoEachTenant } from '#gateway/platform/cross-tenant';
import { findRow, Selection } from '#gateway/platform/feeds/selection';
import { command, commandOn, read, readList, readOne } from '#gateway/platform/http/route';
import type { Module } from '#gateway/platform/module';
import { ABSENT } from '#gateway/platform/records/versions';
import { policyOf } from '../sign-in/index.js';
import { hasHadClient } from '../clients/index.js';
import {
  accountNamed,
  accountWithEmail,
  getAccount,
  getRole,
  updateAccount,
  userVersions,
} from '../identity/index.js';
import type { SecondPerson } from '../members/index.js';
import { tenantOf } from '../tenants/index.js';
import { isGuarded } from './client-access.js';
import { anyUserRows, clientUserRows, employeeRows, potentialUserRows, roleRows } from './queries.js';
import {
  createRole,
  describeRole,
  grantableRoles,
  removeRole,
  requireRoleVersion,
  switchFeature,
} from './roles.js';
import {
  approveChange,
  rejectChange,
  requestChange,
  staffChangeRows,
  type Request,
} from './second-person.js';
import { setSignInPolicy, signInSettings } from './sign-in-policy.js';
import { lockManaged } from './users.js';
import { unbindEmployee } from './visitors.js';

export { walletsOf } from './questions.js';
export { letIn } from './rescue.js';
export { createRole } from './roles.js';
export { requestChange } from './second-person.js';
export { planBinding } from './visitors.js';

export const secondPersonForMembers: SecondPerson = {
  isGuarded,
  request: (context, change) => requestChange(context, { kind: 'member', ...change }),
};

/** While it waits for a second person, the reply shows the account that it would make, as inactive. */
async function admit(context: CommandContext<User>, request: Request) {
  const { id, newcomer, pendingChangeId } = await requestChange(context, request);
  if (!newcomer) throw new Error('This change admits nobody');
  const account = await accountNamed(context, newcomer.username);
  if (account) return { ...(await findRow(context, anyUserRows, account.id)), pendingChangeId };
  return {
    ...newcomer,
    id,
    pendingChangeId,
    status: 'inactive' as const,
    phone: null,
    companies: [],
    factors: [],
    usesSingleSignOn: false,
    hasTemporaryPassword: false,
    lastSignInTime: null,
    version: ABSENT,
    creationTime: context.now.toISOString(),
    allowedActions: [],
  };
}

const roleRoutes = [
  readList(roleRows, roles.listRoles),
  readOne(roleRows, roles.getRole),
  read(roles.listGrantableRoles, (context, { query }) => grantableRoles(context, query.category)),
  commandOn(roleRows, roles.createRole, (context, { body }) => createRole(context, body)),
  commandOn(roleRows, roles.describeRole, (context, { params, body }) =>
    describeRole(context, params.id, body),
  ),
  command(roles.removeRole, (context, { params }) => removeRole(context, params.id)),
  read(roles.getRoleFeatures, async (context, { params }) => {
    const { category, permissions } = await getRole(context, params.id);
    return FEATURES_OF[category].map((feature) => ({
      feature,
      actions: permissions
        .filter((each) => featureOf(each) === feature)
        .map((each) => each.slice(feature.length + 1)),
    }));
  }),
  command(
    roles.setRoleFeatures,
    async (context, { params: { id }, body: { permissions, expectedVersion } }) => {
      await requireRoleVersion(context, id, expectedVersion);
      const { pendingChangeId } = await requestChange(context, {
        kind: 'permissions',
        roleId: id,
        permissions,
      });
      return { ...(await findRow(context, roleRows, id)), pendingChangeId };
    },
  ),
  read(roles.listFeatures, async (context, { params: { category } }) => {
    const { disabledFeatures } = (await tenantOf(context)).settings;
    return FEATURES_OF[category].map((feature) => ({
      feature,
      isOptional: isOptional(feature),
      isEnabled: !disabledFeatures.includes(feature),
    }));
  }),
  command(roles.switchFeature, (context, { body }) => switchFeature(context, body.feature, body.isEnabled)),
];

const userRoutes = [
  readList(employeeRows, users.listEmployees),
  readList(clientUserRows, users.listClientUsers),
  readList(potentialUserRows, users.listPotentialUsers),
  command(users.listEmployeesOfAllTenants, async (context, { query }) => {
    const selection = new Selection(employeeRows, context.actor, query);
    const lists = await lookIntoEachTenant(
      context,
      nameOf(users.listEmployeesOfAllTenants),
      async ({ id: tenantId, name: tenantName }) =>
        (await selection.page(context.tx, query.limit)).map((user) => ({
          ...employeeRows.present(user, context.actor),
          tenantId,
          tenantName,
        })),
    );
    return lists.flat();
  }),
  read(users.checkNewUser, async (context, { body }) => ({
    usernameAvailable: !(await accountNamed(context, body.username)),
    emailAvailable: !(await accountWithEmail(context, body.email)),
  })),
  command(users.createEmployee, (context, { body }) => admit(context, { kind: 'employee', ...body })),
  command(users.createClientUser, (context, { body }) => admit(context, { kind: 'clientUser', ...body })),
  command(users.changeUser, async (context, { params: { id }, body }) => {
    const { name, isActive, roleId, expectedVersion } = body;
    await lockManaged(context, id);
    await userVersions.advance(context, id, expectedVersion);
    // The rest may wait for a second person, and so announce nothing.
    context.changed({ type: 'user.edited', id });
    // Deactivating a visitor must take their cross-tenant grant away too.
    if (isActive === false && (await getAccount(context, id)).homeUserId) await unbindEmployee(context, id);
    // The name goes first, since a second person is shown it.
    await updateAccount(context, id, 'changed', { name });
    const { pendingChangeId } = await requestChange(context, {
      kind: 'access',
      userIds: [id],
      isActive,
      roleId,
    });
    return { ...(await findRow(context, anyUserRows, id)), pendingChangeId };
  }),
  command(users.assignRole, (context, { body }) =>
    requestChange(context, { kind: 'access', ...body }).then(() => null),
  ),
  command(users.resetEmployee, (context, { body }) =>
    requestChange(context, { kind: 'reset', audience: 'staff', ...body }).then(() => null),
  ),
  command(users.resetClientUser, (context, { body }) =>
    requestChange(context, { kind: 'reset', audience: 'client', ...body }).then(() => null),
  ),
  command(users.bindEmployee, (context, { body }) => admit(context, { kind: 'binding', ...body })),
  commandOn(anyUserRows, users.unbindEmployee, (context, { body }) => unbindEmployee(context, body.userId)),
  read(users.getSignInPolicy, async (context) => ({
    ...(await signInSettings.read(context)),
    mfaRequiredFor: await policyOf(context),
    needsSecondPerson: await hasHadClient(context),
  })),
  command(users.setSignInPolicy, (context, { body }) => setSignInPolicy(context, body)),
];

const changeRoutes = [
  readList(staffChangeRows, changes.listStaffChanges),
  commandOn(staffChangeRows, changes.approveStaffChange, (context, { params }) =>
    approveChange(context, params.id),
  ),
  commandOn(staffChangeRows, changes.rejectStaffChange, (context, { params, body }) =>
    rejectChange(context, params.id, body.reason),
  ),
];

export const administrationModule: Module = {
  feeds: [roleRows, employeeRows, clientUserRows, potentialUserRows, staffChangeRows],
  routes: [...roleRoutes, ...userRoutes, ...changeRoutes],
};
