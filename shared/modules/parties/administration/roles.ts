import { z } from 'zod';
import { endpoint } from '../../../contract/endpoint.js';
import { feed, filterOf, listEndpoint } from '../../../contract/feed.js';
import { byId, expectedVersion, id, optionalText, text } from '../../../contract/fields.js';
import { defineRefusals } from '../../../contract/refusal.js';
import { identityRefusals, ROLE_CATEGORIES } from '../identity/contract.js';
import { pendingChange } from './staff-changes.js';

export const roleRefusals = defineRefusals({
  roleNameTaken: { status: 409, text: ['Another role has this name.', '已有同名角色。'], field: 'name' },
  roleFixed: {
    status: 422,
    text: [
      '{{name}} is built in, and cannot be changed or removed.',
      '{{name}} 为内置角色，不能修改或删除。',
    ],
  },
  roleHasSubRoles: {
    status: 422,
    text: ['A role with sub-roles cannot be removed.', '含有子角色的角色不能删除。'],
  },
  roleInUse: {
    status: 422,
    text: [
      'People hold this role, or are invited to it. Move them first.',
      '仍有用户或邀请使用该角色，请先调整。',
    ],
  },
  unknownPermission: {
    status: 422,
    text: [
      '{{permission}} is not a permission of this kind of role.',
      '{{permission}} 不属于此类角色的权限。',
    ],
    field: 'permissions',
  },
  beyondParent: {
    status: 422,
    text: [
      'A sub-role cannot hold {{permission}}, which {{parent}} lacks.',
      '子角色不能拥有 {{parent}} 所没有的 {{permission}}。',
    ],
    field: 'permissions',
  },
  featureEssential: { status: 422, text: ['This feature cannot be turned off.', '该功能不能关闭。'] },
});

const category = z.enum(ROLE_CATEGORIES);
const permissions = z
  .array(text(80))
  .max(1000)
  .meta({ example: ['DASHBOARD:read'] });
const READERS = ['SYSTEM-SETTING.ROLE:read'] as const;
export const ROLE_EDITORS = ['SYSTEM-SETTING.ROLE:update'] as const;
export const ROLE_CREATORS = ['SYSTEM-SETTING.ROLE:create'] as const;
export const ROLE_REMOVERS = ['SYSTEM-SETTING.ROLE:delete'] as const;

export const rolesFeed = feed({
  name: 'roles',
  access: READERS,
  filter: filterOf({ category: category.optional() }),
  row: z.object({
    id: z.string(),
    name: z.string(),
    description: z.string(),
    category,
    isCustomer: z.boolean(),
    parentId: z.string().nullable(),
    parentName: z.string().nullable(),
    permissions: z.array(z.string()),
    fixed: z.boolean(),
    holders: z.number(),
    version: z.number(),
    allowedActions: z.array(z.enum(['edit', 'remove'])),
  }),
});

const { row: reply } = rolesFeed;
const { cannotGrant, cannotChangeOwnAccess } = identityRefusals;
const { roleFixed, roleNameTaken, unknownPermission, beyondParent } = roleRefusals;

export const listRoles = listEndpoint(rolesFeed, 'user/roles', 'Roles, with their permissions');
export const getRole = endpoint({
  method: 'GET',
  path: 'user/roles/{id}',
  summary: 'One role',
  access: READERS,
  params: byId,
  reply,
});

export const listGrantableRoles = endpoint({
  method: 'GET',
  path: 'user/roles/grantable',
  summary: 'The roles of a family that you may give to someone',
  access: ['MANAGE.MEMBER:read', 'CLIENT-MANAGEMENT.COMPANY:read', 'SYSTEM-SETTING.USER:read'],
  query: z.object({ category }),
  reply: z.array(z.object({ id: z.string(), name: z.string(), description: z.string() })),
});

export const createRole = endpoint({
  method: 'POST',
  path: 'user/roles',
  summary: "Create a role. A sub-role starts with its parent's permissions, unless it is given its own",
  access: ROLE_CREATORS,
  body: z.object({
    category,
    name: text(60),
    description: optionalText(256).optional(),
    parentId: id.nullish(),
    permissions: permissions.optional(),
  }),
  reply,
  refusals: [roleNameTaken, unknownPermission, beyondParent, cannotGrant],
});

export const describeRole = endpoint({
  method: 'PUT',
  path: 'user/roles/{id}',
  summary: 'Rename or describe a role',
  access: ROLE_EDITORS,
  params: byId,
  body: z.object({ name: text(60), description: optionalText(256), expectedVersion }),
  reply,
  refusals: [roleNameTaken, roleFixed, cannotGrant],
});

export const removeRole = endpoint({
  method: 'DELETE',
  path: 'user/roles/{id}',
  summary: 'Remove a role that nobody holds',
  access: ROLE_REMOVERS,
  params: byId,
  reply: z.null(),
  refusals: [roleFixed, roleRefusals.roleHasSubRoles, roleRefusals.roleInUse, cannotGrant],
});

export const getRoleFeatures = endpoint({
  method: 'GET',
  path: 'user/rolefeatures/{id}',
  summary: "Each feature of the role's family, with the actions that the role holds",
  access: READERS,
  params: byId,
  reply: z.array(z.object({ feature: z.string(), actions: z.array(z.string()) })),
});

export const setRoleFeatures = endpoint({
  method: 'PUT',
  path: 'user/rolefeatures/{id}',
  summary:
    "Replace a role's permissions. Its sub-roles lose whatever it loses. If employees gain by it, it waits for a second person",
  access: ROLE_EDITORS,
  params: byId,
  body: z.object({ permissions, expectedVersion }),
  reply: reply.extend(pendingChange),
  refusals: [roleFixed, unknownPermission, beyondParent, cannotGrant, cannotChangeOwnAccess],
});

const feature = z.object({ feature: z.string(), isOptional: z.boolean(), isEnabled: z.boolean() });

export const listFeatures = endpoint({
  method: 'GET',
  path: 'application/features/{category}',
  summary: "A family's features, and whether the tenant offers each",
  access: READERS,
  params: z.object({ category }),
  reply: z.array(feature),
});

export const switchFeature = endpoint({
  method: 'PUT',
  path: 'application/features',
  summary: 'Offer a feature to clients, or stop offering it. Staff can still act for them',
  access: ['SYSTEM-SETTING.TENANT:update'],
  body: z.object({ feature: text(80), isEnabled: z.boolean() }),
  reply: z.null(),
  refusals: [roleRefusals.featureEssential],
});
