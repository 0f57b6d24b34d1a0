// Bank details that someone other than an Admin has changed, and that wait for one.
import { z } from 'zod';
import { approvalRefusals, APPROVERS } from '../../money/approvals/contract.js';
import { endpoint } from '../../../contract/endpoint.js';
import { feed, filterOf, listEndpoint } from '../../../contract/feed.js';
import { byId, expectedVersion, id, text } from '../../../contract/fields.js';
import { moment, timelineOf } from '../../../contract/reply.js';
import {
  beneficiariesFeed,
  beneficiaryRefusals,
  PAYEE_CHECK_RESULTS,
  shownDetails,
  updateBeneficiary,
} from './contract.js';

export const CHANGE_STATUSES = ['pendingApproval', 'approved', 'rejected', 'withdrawn'] as const;
export const CHANGE_STEPS = ['created', 'approved', 'rejected', 'withdrawn', 'replaced'] as const;
export type ChangeStatus = (typeof CHANGE_STATUSES)[number];
export type ChangeStep = (typeof CHANGE_STEPS)[number];

const change = z.object({
  id: z.string(),
  referenceNo: z.string(),
  status: z.enum(CHANGE_STATUSES),
  /** A `lookAlike` is a new beneficiary, and its `before` is the saved one whose name it shares. */
  kind: z.enum(['edit', 'lookAlike']),
  beneficiaryId: z.string(),
  /** Numbers are whole for whoever may decide it now, and masked for anyone else. */
  before: shownDetails,
  after: shownDetails,
  /** Another beneficiary, for which an edited name or nickname could be taken. */
  resembles: z.string().nullable(),
  /** Of the new details. */
  payeeCheck: z.enum(PAYEE_CHECK_RESULTS),
  checkedName: z.string().nullable(),
  /** Some of the payments and batches that are on their way to the old details. It cannot be approved until they end. */
  inProgress: z.array(
    z.object({ kind: z.enum(['payment', 'batch']), id: z.string(), referenceNo: z.string() }),
  ),
  companyId: z.string(),
  companyName: z.string(),
  userName: z.string(),
  creationTime: moment,
  version: z.number(),
  timeline: timelineOf(CHANGE_STEPS),
  allowedActions: z.array(z.enum(['approve', 'reject', 'withdraw'])),
});

export const beneficiaryChangesFeed = feed({
  name: 'beneficiaryChanges',
  access: [...beneficiariesFeed.access, 'RISK.PAYMENT:read'],
  filter: filterOf({ companyId: id.optional() }),
  row: change,
});

const PATH = 'company/beneficiarychanges';
const onChange = { method: 'PUT', params: byId, reply: change } as const;

export const listBeneficiaryChanges = listEndpoint(
  beneficiaryChangesFeed,
  PATH,
  'List the changes of bank details that needed an Admin',
);

export const getBeneficiaryChange = endpoint({
  ...onChange,
  method: 'GET',
  path: `${PATH}/{id}`,
  summary: 'One change of bank details, with the old beside the new',
  access: beneficiaryChangesFeed.access,
});

export const approveBeneficiaryChange = endpoint({
  ...onChange,
  path: `${PATH}/approval/{id}`,
  summary: 'Put changed bank details in force',
  access: APPROVERS.beneficiary,
  body: z.object({ expectedVersion }),
  refusals: [...Object.values(approvalRefusals), beneficiaryRefusals.beneficiaryInUse],
});

export const rejectBeneficiaryChange = endpoint({
  ...onChange,
  path: `${PATH}/reject/{id}`,
  summary: 'Keep the old bank details. A look-alike beneficiary is removed',
  access: APPROVERS.beneficiary,
  body: z.object({ reason: text(200), expectedVersion }),
  refusals: Object.values(approvalRefusals),
});

export const withdrawBeneficiaryChange = endpoint({
  ...onChange,
  path: `${PATH}/withdraw/{id}`,
  summary: 'Withdraw a change that still waits',
  access: updateBeneficiary.access,
  body: z.object({ expectedVersion }),
});
