import { z } from 'zod';
import { endpoint } from '../../../contract/endpoint.js';
import { feed, filterOf, listEndpoint, search } from '../../../contract/feed.js';
import { byId, listOf, optionalText } from '../../../contract/fields.js';
import { defineRefusals } from '../../../contract/refusal.js';
import { moment } from '../../../contract/reply.js';

export const staffChangeRefusals = defineRefusals({
  ownStaffChange: {
    status: 403,
    text: [
      'Someone else must approve this: not the person who asked, and nobody whom it concerns.',
      '须由他人批准：申请人和涉及的人员均不能批准。',
    ],
  },
  staffChangeDecided: { status: 409, text: ['This has already been decided.', '该申请已处理。'] },
  staffChangeOutdated: {
    status: 409,
    text: [
      'The people or the role have changed since this was asked, so it would no longer do what it shows. Reject it, and have it asked again.',
      '提出申请后相关人员或角色已有变动，请拒绝后重新申请。',
    ],
  },
});

/** Whoever can approve a client is among them, so a tenant with a client has a second person. */
export const STAFF_CHANGE_APPROVERS = [
  'SYSTEM-SETTING.USER:update',
  'SENIOR-MANAGEMENT.COMPANY-APPROVAL:update',
  'COMPLIANCE.COMPANY-APPROVAL:update',
] as const;

const OTHER_MAKERS = [
  'SYSTEM-SETTING.ROLE:update',
  'CLIENT-MANAGEMENT.USER:create',
  'CLIENT-MANAGEMENT.COMPANY:update',
] as const;

export const STAFF_CHANGE_STATUSES = ['pending', 'approved', 'rejected', 'withdrawn'] as const;
export type StaffChangeStatus = (typeof STAFF_CHANGE_STATUSES)[number];

/** In the reply of a call that may need a second person. */
export const pendingChange = {
  pendingChangeId: z
    .string()
    .nullable()
    .meta({ description: 'Set when it waits for a second person, under `tenant/staffchanges`' }),
};

export const staffChangesFeed = feed({
  name: 'staffChanges',
  access: [...STAFF_CHANGE_APPROVERS, 'SYSTEM-SETTING.USER:read', ...OTHER_MAKERS],
  filter: filterOf({ search, status: listOf(z.enum(STAFF_CHANGE_STATUSES)).optional() }),
  row: z.object({
    id: z.string(),
    summary: z.string(),
    /** Permissions. */
    gains: z.array(z.string()),
    losses: z.array(z.string()),
    status: z.enum(STAFF_CHANGE_STATUSES),
    proposedBy: z.string(),
    decidedBy: z.string().nullable(),
    note: z.string().nullable(),
    creationTime: moment,
    allowedActions: z.array(z.enum(['approve', 'reject', 'withdraw'])),
  }),
});

export const listStaffChanges = listEndpoint(
  staffChangesFeed,
  'tenant/staffchanges',
  "Staff's changes to anyone's access that need, or needed, a second person",
);

export const approveStaffChange = endpoint({
  method: 'PUT',
  path: 'tenant/staffchanges/approve/{id}',
  summary: "Approve another person's change to someone's access, which takes effect at once",
  access: STAFF_CHANGE_APPROVERS,
  params: byId,
  reply: staffChangesFeed.row,
  refusals: Object.values(staffChangeRefusals),
});

export const rejectStaffChange = endpoint({
  method: 'PUT',
  path: 'tenant/staffchanges/reject/{id}',
  summary: 'Reject a change, or withdraw your own',
  access: [...STAFF_CHANGE_APPROVERS, 'SYSTEM-SETTING.USER:create', ...OTHER_MAKERS],
  params: byId,
  body: z.object({ reason: optionalText(200).optional() }),
  reply: staffChangesFeed.row,
  refusals: [staffChangeRefusals.staffChangeDecided],
});
