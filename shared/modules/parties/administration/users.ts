import { z } from 'zod';
import { accountRefusals } from '../sign-in/refusals.js';
import { endpoint } from '../../../contract/endpoint.js';
import { feed, filterOf, listEndpoint, search } from '../../../contract/feed.js';
import { byId, expectedVersion, id, listOf, text } from '../../../contract/fields.js';
import { defineRefusals } from '../../../contract/refusal.js';
import { moment, version } from '../../../contract/reply.js';
import {
  emailAddress,
  FACTORS,
  identityRefusals,
  personName,
  ROLE_CATEGORIES,
  username,
} from '../identity/contract.js';
import { MFA_REQUIREMENTS } from '../identity/settings.js';
import { pendingChange } from './staff-changes.js';

export const userRefusals = defineRefusals({
  noSuchEmployee: {
    status: 422,
    text: [
      'That tenant has no active employee with this username and address.',
      '该租户没有与此用户名和邮箱匹配的在职员工。',
    ],
  },
  alreadyBound: { status: 409, text: ['This person already has a role here.', '该用户在本租户已有角色。'] },
  staffNeedFactor: {
    status: 422,
    text: ['Staff always need a second factor.', '员工必须使用两步验证。'],
    field: 'mfaRequiredFor',
  },
  ownFactorFirst: {
    status: 422,
    text: [
      'Turn on two-step verification for yourself first, so that you cannot be locked out.',
      '请先为自己开启两步验证，以免无法登录。',
    ],
  },
});

export const USER_STATUSES = ['verified', 'unverified', 'inactive'] as const;
export type UserStatus = (typeof USER_STATUSES)[number];

export const STAFF_CREATORS = ['SYSTEM-SETTING.USER:create'] as const;
export const STAFF_KEEPERS = ['SYSTEM-SETTING.USER:update'] as const;
export const CLIENT_USER_KEEPERS = ['CLIENT-MANAGEMENT.USER:update'] as const;

const filter = filterOf({ search, status: listOf(z.enum(USER_STATUSES)).optional() });

const user = z.object({
  id: z.string(),
  username: z.string(),
  name: z.string(),
  email: z.string(),
  phone: z.string().nullable(),
  category: z.enum(ROLE_CATEGORIES),
  status: z.enum(USER_STATUSES),
  roleId: z.string().nullable(),
  roleName: z.string().nullable(),
  /** For a visitor, the tenant that employs them. */
  homeTenantId: z.string().nullable(),
  companies: z.array(z.string()),
  factors: z.array(z.enum(FACTORS)),
  usesSingleSignOn: z.boolean(),
  hasTemporaryPassword: z.boolean(),
  lastSignInTime: moment.nullable(),
  version,
  creationTime: moment,
  allowedActions: z.array(z.enum(['change', 'reset', 'unbind'])),
});

export const employeesFeed = feed({
  name: 'employees',
  access: ['SYSTEM-SETTING.USER:read'],
  filter,
  row: user,
});
export const clientUsersFeed = feed({
  name: 'clientUsers',
  access: ['CLIENT-MANAGEMENT.USER:read'],
  filter,
  row: user,
});
export const potentialUsersFeed = feed({
  name: 'potentialUsers',
  access: ['CLIENT-MANAGEMENT.CUSTOMER-OPPORTUNITY:read'],
  filter,
  row: user,
});

export const listEmployees = listEndpoint(employeesFeed, 'tenant/users/internal', 'The staff');
export const listClientUsers = listEndpoint(clientUsersFeed, 'user/users', "Clients' users");
export const listPotentialUsers = listEndpoint(
  potentialUsersFeed,
  'user/potentialusers',
  'Registered users with no approved company',
);

export const listEmployeesOfAllTenants = endpoint({
  method: 'GET',
  path: 'user/users/alltenant',
  summary: 'The staff of your tenant, and of each that you are granted',
  access: employeesFeed.access,
  query: filter,
  reply: z.array(user.extend({ tenantId: z.string(), tenantName: z.string() })),
});

const { usernameTaken, emailInUse, cannotGrant, wrongRole, cannotChangeOwnAccess, lastAdministrator } =
  identityRefusals;
const userOrPending = user.extend(pendingChange);
const newUser = z.object({ name: personName, username, email: emailAddress, roleId: id });

export const checkNewUser = endpoint({
  method: 'POST',
  path: 'tenant/users/creationCheck',
  summary: 'Whether a username and an address are free',
  access: ['SYSTEM-SETTING.USER:create', 'CLIENT-MANAGEMENT.USER:create'],
  body: newUser.pick({ username: true, email: true }),
  reply: z.object({ usernameAvailable: z.boolean(), emailAvailable: z.boolean() }),
});

export const createEmployee = endpoint({
  method: 'POST',
  path: 'tenant/users/internal',
  summary:
    'Add an employee, who is mailed a temporary password. With a client, a second person approves first',
  access: STAFF_CREATORS,
  body: newUser,
  reply: userOrPending,
  refusals: [usernameTaken, emailInUse, cannotGrant, wrongRole],
});

export const createClientUser = endpoint({
  method: 'POST',
  path: 'tenant/users/client',
  summary:
    "Add a user to a client. They are mailed a temporary password, and the client's Admins are told. Unless the client has had neither users nor money, a second person approves first",
  access: ['CLIENT-MANAGEMENT.USER:create'],
  body: newUser.extend({ companyId: id }),
  reply: userOrPending,
  refusals: [usernameTaken, emailInUse, wrongRole],
});

export const changeUser = endpoint({
  method: 'PUT',
  path: 'user/users/{id}',
  summary:
    "Rename, deactivate or reactivate a user, or change an employee's role. What gives an employee more waits for a second person",
  access: [...STAFF_KEEPERS, ...CLIENT_USER_KEEPERS],
  params: byId,
  body: z.object({
    name: personName.optional(),
    isActive: z.boolean().optional(),
    roleId: id.optional(),
    expectedVersion,
  }),
  reply: userOrPending,
  refusals: [cannotGrant, wrongRole, cannotChangeOwnAccess, lastAdministrator],
});

export const assignRole = endpoint({
  method: 'PUT',
  path: 'user/v2/userroles/batch',
  summary:
    'Give several employees the same role, all or none. If it raises any, it waits for a second person',
  access: STAFF_KEEPERS,
  body: z.object({ userIds: z.array(id).min(1).max(200), roleId: id }),
  reply: z.null(),
  refusals: changeUser.refusals,
});

export const resetEmployee = endpoint({
  method: 'POST',
  path: 'tenant/users/internal/resetpwd',
  summary:
    'Mail an employee a temporary password, end their sign-ins and lift their lock-out. With `clearSecondFactors`, it waits for a second person',
  access: STAFF_KEEPERS,
  body: z.object({ userId: id, clearSecondFactors: z.boolean().optional() }),
  reply: z.null(),
  refusals: [cannotGrant, cannotChangeOwnAccess, accountRefusals.keptAtHome],
});

export const resetClientUser = endpoint({
  ...resetEmployee,
  path: 'tenant/users/client/resetpwd',
  summary: "Mail a client's user a temporary password, end their sign-ins and lift their lock-out",
  access: CLIENT_USER_KEEPERS,
});

export const bindEmployee = endpoint({
  method: 'POST',
  path: 'tenant/users/internal/bind',
  summary:
    "Give another tenant's employee a role here. They switch to this tenant from their own sign-in. With a client, a second person approves first",
  access: STAFF_CREATORS,
  body: z.object({
    tenantId: text(60),
    username,
    email: emailAddress,
    roleId: id,
    withCrossTenantGrant: z
      .boolean()
      .optional()
      .meta({ description: 'They may also use `crossTenantId` here, with the role that they hold at home' }),
  }),
  reply: userOrPending,
  refusals: [userRefusals.noSuchEmployee, userRefusals.alreadyBound, cannotGrant, wrongRole],
});

export const unbindEmployee = endpoint({
  method: 'POST',
  path: 'tenant/users/internal/unbind',
  summary: "End a visitor's access to this tenant",
  access: STAFF_KEEPERS,
  body: z.object({ userId: id }),
  reply: user,
  refusals: [cannotGrant, cannotChangeOwnAccess],
});

const signInPolicy = z.object({ mfaRequiredFor: z.enum(MFA_REQUIREMENTS) });

export const getSignInPolicy = endpoint({
  method: 'GET',
  path: 'tenant/users/mfapolicy',
  summary: 'Who must use a second factor',
  access: employeesFeed.access,
  reply: signInPolicy.extend({
    /** From the tenant's first active client on, giving staff more takes two people. */
    needsSecondPerson: z.boolean(),
    version,
  }),
});

export const setSignInPolicy = endpoint({
  method: 'PUT',
  path: 'tenant/users/mfapolicy',
  summary: 'Choose who must use a second factor. Only the demo can leave staff out',
  access: ['SYSTEM-SETTING.TENANT:update'],
  body: signInPolicy.extend({ expectedVersion }),
  reply: signInPolicy.extend({ version }),
  refusals: [userRefusals.ownFactorFirst, userRefusals.staffNeedFactor],
});
