import { listApprovals } from '#shared/modules/money/approvals/contract';
import { readList } from '#gateway/platform/http/route';
import type { Module } from '#gateway/platform/module';
import { approvalRows } from './queries.js';

export { mayDecide, mayDecideRequest, memberRequestOn, type MemberRequest } from './queries.js';
export {
  adminsOf,
  decideApproval,
  isAdminOf,
  requestApproval,
  requireMayDecide,
  requireNotRaised,
  withdrawApproval,
} from './requests.js';

export const approvalsModule: Module = {
  feeds: [approvalRows],
  routes: [readList(approvalRows, listApprovals)],
};
