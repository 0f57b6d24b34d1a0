import { z } from 'zod';
import { pendingChange } from '../administration/staff-changes.js';
import { endpoint } from '../../../contract/endpoint.js';
import { feed, filterOf, listEndpoint, search } from '../../../contract/feed.js';
import { byId, expectedVersion, id, listOf, text } from '../../../contract/fields.js';
import { defineRefusals, refusals } from '../../../contract/refusal.js';
import { moment, version } from '../../../contract/reply.js';
import { emailAddress, identityRefusals } from '../identity/contract.js';
import { LANGUAGES } from '../../../text/language.js';

export const memberRefusals = defineRefusals({
  alreadyMember: {
    status: 409,
    text: ['This person has already joined your company.', '该用户已加入您的公司。'],
    field: 'email',
  },
  alreadyInvited: {
    status: 409,
    text: ['An invitation has already been sent to this address.', '已向该邮箱发送过邀请。'],
    field: 'email',
  },
  youAreAMember: {
    status: 409,
    text: ['You already belong to this company, or have asked to.', '您已是该公司的成员或已提交申请。'],
  },
  invitationNotValid: {
    status: 422,
    text: ['This invitation is no longer valid. Ask for a new one.', '该邀请已失效，请申请重新邀请。'],
  },
  invitedSomeoneElse: {
    status: 422,
    text: [
      'This invitation is for {{email}}. Sign in with that account.',
      '该邀请发送给 {{email}}，请使用该账户登录。',
    ],
  },
  activationCodeNotValid: {
    status: 422,
    text: ['This activation code is wrong or has expired.', '激活码不正确或已过期。'],
    field: 'code',
  },
  accountOfOne: {
    status: 422,
    text: ['A personal account has only its holder.', '个人账户只能有一名持有人。'],
  },
  roleNeeded: {
    status: 422,
    text: ['Choose a role for this member.', '请为该成员选择角色。'],
    field: 'roleId',
  },
});

export const MEMBER_STATUSES = ['pending', 'active', 'inactive', 'removed'] as const;
export type MemberStatus = (typeof MEMBER_STATUSES)[number];

export const INVITATION_STATUSES = ['pending', 'accepted', 'withdrawn'] as const;
export type InvitationStatus = (typeof INVITATION_STATUSES)[number];

export const JOB_TITLES = [
  'president',
  'vicePresident',
  'marketingManager',
  'executiveAssistant',
  'cmo',
  'coo',
  'cto',
  'cfo',
  'other',
] as const;

const READERS = ['MANAGE.MEMBER:read', 'CLIENT-MANAGEMENT.COMPANY:read'] as const;
export const INVITERS = ['MANAGE.MEMBER:create', 'CLIENT-MANAGEMENT.COMPANY:update'] as const;
export const MEMBER_KEEPERS = ['MANAGE.MEMBER:update', 'CLIENT-MANAGEMENT.COMPANY:update'] as const;
export const MEMBER_REMOVERS = ['MANAGE.MEMBER:delete', 'CLIENT-MANAGEMENT.COMPANY:update'] as const;

export const membersFeed = feed({
  name: 'members',
  access: READERS,
  filter: filterOf({ companyId: id.optional(), search, status: listOf(z.enum(MEMBER_STATUSES)).optional() }),
  row: z.object({
    id: z.string(),
    userId: z.string(),
    companyId: z.string(),
    companyName: z.string(),
    category: z.enum(['enterprise', 'individual']),
    name: z.string(),
    email: z.string(),
    jobTitle: z.enum(JOB_TITLES).nullable(),
    roleId: z.string().nullable(),
    roleName: z.string().nullable(),
    status: z.enum(MEMBER_STATUSES),
    version,
    creationTime: moment,
    allowedActions: z.array(z.enum(['admit', 'change', 'activate', 'inactivate', 'remove'])),
  }),
});

export const invitationsFeed = feed({
  name: 'invitations',
  access: READERS,
  filter: filterOf({ companyId: id.optional(), status: listOf(z.enum(INVITATION_STATUSES)).optional() }),
  row: z.object({
    id: z.string(),
    companyId: z.string(),
    email: z.string(),
    roleName: z.string(),
    status: z.enum(INVITATION_STATUSES),
    invitedBy: z.string(),
    expiryTime: moment,
    creationTime: moment,
  }),
});

export const listMembers = listEndpoint(membersFeed, 'user/usercompanies', "Companies' members");
export const listInvitations = listEndpoint(
  invitationsFeed,
  'user/usercompanies/invitations',
  'Invitations to join a company',
);

const { alreadyMember, alreadyInvited, invitationNotValid } = memberRefusals;
const { lastAdmin, cannotGrant, cannotChangeOwnAccess } = identityRefusals;

export const checkInvitee = endpoint({
  method: 'POST',
  path: 'user/usercompanies/validateemail',
  summary: 'Where an address stands, before inviting it',
  access: INVITERS,
  body: z.object({ companyId: id.optional(), email: emailAddress }),
  reply: z.object({
    standing: z.enum(['registered', 'notRegistered', 'notVerified', 'alreadyMember', 'alreadyInvited']),
  }),
});

export const invite = endpoint({
  method: 'POST',
  path: 'user/usercompanies/invite',
  summary: 'Mail a link with which to join, in a role',
  access: INVITERS,
  body: z.object({
    companyId: id.optional(),
    email: emailAddress,
    roleId: id,
    language: z.enum(LANGUAGES).optional(),
  }),
  reply: invitationsFeed.row,
  refusals: [alreadyMember, alreadyInvited, cannotGrant, memberRefusals.accountOfOne],
});

const onInvitation = {
  method: 'PUT',
  access: INVITERS,
  params: byId,
  reply: invitationsFeed.row,
  refusals: [refusals.wrongStatus],
} as const;

export const reinvite = endpoint({
  ...onInvitation,
  path: 'user/usercompanies/reinvite/{id}',
  summary: 'Mail a new link. The old one stops working',
});
export const withdrawInvitation = endpoint({
  ...onInvitation,
  path: 'user/usercompanies/withdraw/{id}',
  summary: 'Withdraw an invitation',
});

const withToken = z.object({ token: text(100) });

export const readInvitation = endpoint({
  method: 'POST',
  path: 'user/usercompanies/validatecode',
  summary: "What an invitation's token offers",
  access: 'public',
  body: withToken,
  reply: z.object({
    companyName: z.string(),
    category: z.enum(['enterprise', 'individual']),
    email: z.string(),
    roleName: z.string(),
    invitedBy: z.string(),
  }),
  refusals: [invitationNotValid],
});

export const acceptInvitation = endpoint({
  method: 'POST',
  path: 'user/usercompanies/accept',
  summary: 'Join the company, and switch to it. Having the token verifies your address',
  access: 'signedIn',
  body: withToken,
  reply: z.null(),
  refusals: [invitationNotValid, memberRefusals.invitedSomeoneElse],
});

export const createActivationCode = endpoint({
  method: 'POST',
  path: 'user/usercompanies/activationcode',
  summary: 'A code with which one person can ask to join. It is shown this once',
  access: INVITERS,
  body: z.object({ companyId: id.optional() }),
  reply: z.object({ code: z.string(), expiryTime: moment }),
  refusals: [memberRefusals.accountOfOne],
});

export const joinWithCode = endpoint({
  method: 'POST',
  path: 'user/usercompanies/join',
  summary: 'Ask to join with an activation code. An Admin then admits you, in a role',
  access: 'signedIn',
  body: z.object({ code: text(30) }),
  reply: z.object({ companyName: z.string() }),
  refusals: [
    memberRefusals.activationCodeNotValid,
    memberRefusals.youAreAMember,
    identityRefusals.emailNotVerified,
  ],
});

const onMember = {
  method: 'PUT',
  access: MEMBER_KEEPERS,
  params: byId,
  reply: membersFeed.row,
  refusals: [lastAdmin, cannotGrant, cannotChangeOwnAccess, refusals.wrongStatus],
} as const;

const memberOrPending = membersFeed.row.extend(pendingChange);

export const changeMember = endpoint({
  ...onMember,
  path: 'user/usercompanies/{id}',
  summary: "Change a member's role or job title. When staff give more, it waits for a second person",
  reply: memberOrPending,
  body: z.object({ roleId: id.optional(), jobTitle: z.enum(JOB_TITLES).nullish(), expectedVersion }),
});

export const activateMember = endpoint({
  ...onMember,
  path: 'user/usercompanies/activate/{id}',
  summary:
    'Admit a pending member in a role, or bring back an inactive one. When staff ask, it waits for a second person',
  reply: memberOrPending,
  body: z.object({ roleId: id.optional() }),
});

export const inactivateMember = endpoint({
  ...onMember,
  path: 'user/usercompanies/inactivate/{id}',
  summary: "Suspend a member's access, at once",
});

export const removeMember = endpoint({
  ...onMember,
  method: 'DELETE',
  path: 'user/usercompanies/{id}',
  summary: 'Remove a member, or decline a pending one',
  access: MEMBER_REMOVERS,
});
