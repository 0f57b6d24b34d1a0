import { featureOf, FEATURES_OF, isOptional } from '#shared/access/families';
import * as roles from '#shared/administration/roles';
import * as users from '#shared/administration/users';
import { nameOf } from '#shared/contract/endpoint';
import { lookIntoEachTenant } from '#gateway/platform/cross-tenant';
import { Selection } from '#gateway/platform/feeds/selection';
import { command, commandOn, read, readList, readOne } from '#gateway/platform/http/route';
import type { Module } from '#gateway/platform/module';
import { accountNamed, accountWithEmail, getAccount, getRole } from '../identity/index.js';
import { tenantOf } from '../tenants/index.js';
import { anyUserRows, clientUserRows, employeeRows, potentialUserRows, roleRows } from './queries.js';
import {
  createRole,
  describeRole,
  grantableRoles,
  removeRole,
  setPermissions,
  switchFeature,
} from './roles.js';
import { changeUser, createClientUser, createEmployee, resetUser, setSignInPolicy } from './users.js';
import { bindEmployee, unbindEmployee } from './visitors.js';

export { createRole } from './roles.js';
export { bindEmployee } from './visitors.js';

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
  commandOn(roleRows, roles.setRoleFeatures, (context, { params, body }) =>
    setPermissions(context, params.id, body.permissions, body.expectedVersion),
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
  commandOn(anyUserRows, users.createEmployee, (context, { body }) => createEmployee(context, body)),
  commandOn(anyUserRows, users.createClientUser, (context, { body }) => createClientUser(context, body)),
  commandOn(anyUserRows, users.changeUser, async (context, { params: { id }, body }) => {
    // Deactivating a visitor must take their cross-tenant grant away too.
    if (body.isActive === false && (await getAccount(context, id)).homeUserId)
      await unbindEmployee(context, id);
    return changeUser(context, id, body);
  }),
  command(users.assignRole, async (context, { body: { userIds, roleId } }) => {
    for (const id of userIds) await changeUser(context, id, { roleId });
    return null;
  }),
  command(users.resetEmployee, (context, { body }) => resetUser(context, 'staff', body)),
  command(users.resetClientUser, (context, { body }) => resetUser(context, 'client', body)),
  commandOn(anyUserRows, users.bindEmployee, (context, { body }) => bindEmployee(context, body)),
  commandOn(anyUserRows, users.unbindEmployee, (context, { body }) => unbindEmployee(context, body.userId)),
  read(users.getSignInPolicy, async (context) => (await tenantOf(context)).settings),
  command(users.setSignInPolicy, (context, { body }) => setSignInPolicy(context, body)),
];

export const administrationModule: Module = {
  feeds: [roleRows, employeeRows, clientUserRows, potentialUserRows],
  routes: [...roleRoutes, ...userRoutes],
};
