import { z } from 'zod';
import type { Permission } from '../../../access/permissions.js';
import { endpoint } from '../../../contract/endpoint.js';
import { feed, filterOf, listEndpoint } from '../../../contract/feed.js';
import { byId, listOf, text } from '../../../contract/fields.js';
import { defineRefusals } from '../../../contract/refusal.js';
import { decimal, moment } from '../../../contract/reply.js';
import { MOVE_KINDS, type MoveKind } from './columns.js';

export const MAX_MOVE_ROWS = 2000;

export const moveInRefusals = defineRefusals({
  moveFileUnusable: {
    status: 400,
    text: ['{{name}} cannot be used: {{cause}}.', '无法使用 {{name}}：{{cause}}。'],
    field: 'files',
  },
  moveHasErrors: {
    status: 422,
    text: ['Nothing was brought in. {{problem}}', '未导入任何内容。{{problem}}'],
  },
  uploadedByYou: {
    status: 422,
    text: ['Someone else must approve a file that you uploaded.', '您上传的文件须由他人审批。'],
  },
});

export const MOVE_STATUSES = ['pendingApproval', 'completed', 'rejected'] as const;
export type MoveStatus = (typeof MOVE_STATUSES)[number];

export const MOVE_UPLOADERS = ['CASH-MANAGEMENT.ADMIN:create'] as const;
const [COMPLIANCE, FINANCE] = ['COMPLIANCE.COMPANY-APPROVAL:update', 'CASH-MANAGEMENT.ADMIN:update'] as const;

/** A file's approver needs all of these: to approve such files, and to set the same thing by hand. */
export const MOVE_APPROVERS = {
  clients: [COMPLIANCE],
  ratings: [COMPLIANCE],
  classes: [COMPLIANCE, 'COMPLIANCE.DERIVATIVES:update'],
  owners: [COMPLIANCE],
  margins: [FINANCE, 'CLIENT-MANAGEMENT.SETTING:update'],
  limits: [FINANCE, 'CLIENT-SERVICE.LIMIT:update'],
  balances: [FINANCE],
  debts: [FINANCE],
  beneficiaries: [FINANCE],
  forwards: [FINANCE],
} as const satisfies Record<MoveKind, readonly Permission[]>;

export const isForCompliance = (kind: MoveKind) => MOVE_APPROVERS[kind][0] === COMPLIANCE;

const totals = z.array(z.object({ currencyCode: z.string(), amount: decimal }));
const rows = z.array(
  z.object({
    line: z.number(),
    clientName: z.string(),
    values: z.record(z.string(), z.string()),
    errors: z.array(z.string()),
    warning: z.string().optional(),
  }),
);

export const movesFeed = feed({
  name: 'moves',
  access: ['CASH-MANAGEMENT.ADMIN:read', 'COMPLIANCE.COMPANY-APPROVAL:read'],
  filter: filterOf({ status: listOf(z.enum(MOVE_STATUSES)).optional() }),
  row: z.object({
    id: z.string(),
    referenceNo: z.string(),
    kind: z.enum(MOVE_KINDS),
    status: z.enum(MOVE_STATUSES),
    fileName: z.string(),
    rowCount: z.number(),
    /** The balances or debts, or what the forwards sell. */
    totals,
    uploadedBy: z.string(),
    decidedBy: z.string().nullable(),
    reason: z.string().nullable(),
    creationTime: moment,
    allowedActions: z.array(z.enum(['approve', 'reject'])),
  }),
});

export const listMoves = listEndpoint(movesFeed, 'company/moves', 'Files brought in from another system');

const reading = z.object({
  kind: z.enum(MOVE_KINDS),
  dateOrder: z.enum(['dayFirst', 'monthFirst']).optional(),
});

export const previewMove = endpoint({
  method: 'POST',
  path: 'company/moves/preview',
  summary: 'Read a file from another system, with the errors of each row. It stores nothing',
  access: MOVE_UPLOADERS,
  uploads: ['csv', 'xlsx'],
  query: reading,
  reply: z.object({ rows, totals, unusedColumns: z.array(z.string()) }),
  refusals: [moveInRefusals.moveFileUnusable],
});

export const submitMove = endpoint({
  method: 'POST',
  path: 'company/moves',
  summary: 'Send a file with no errors for approval',
  access: MOVE_UPLOADERS,
  uploads: previewMove.uploads,
  query: reading,
  reply: movesFeed.row,
  refusals: [moveInRefusals.moveFileUnusable, moveInRefusals.moveHasErrors],
});

export const listMoveRows = endpoint({
  method: 'GET',
  path: 'company/moves/{id}/rows',
  summary: "A file's rows, as they were read",
  access: movesFeed.access,
  params: byId,
  reply: rows,
});

export const approveMove = endpoint({
  method: 'PUT',
  path: 'company/moves/approve/{id}',
  summary: 'Bring in every row, or none. The uploader cannot',
  access: [COMPLIANCE, FINANCE],
  params: byId,
  reply: movesFeed.row,
  refusals: [moveInRefusals.uploadedByYou, moveInRefusals.moveHasErrors],
});

export const rejectMove = endpoint({
  method: 'PUT',
  path: 'company/moves/reject/{id}',
  summary: 'Set a waiting file aside',
  access: approveMove.access,
  params: byId,
  body: z.object({ reason: text(200) }),
  reply: movesFeed.row,
});
