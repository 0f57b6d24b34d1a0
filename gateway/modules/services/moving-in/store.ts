import type { MoveKind } from '#shared/modules/services/moving-in/columns';
import {
  MOVE_APPROVERS,
  moveInRefusals,
  movesFeed,
  type MoveStatus,
} from '#shared/modules/services/moving-in/contract';
import { may, type User } from '#gateway/platform/actor';
import type { TableOf } from '#gateway/platform/db/tables';
import { feedSource } from '#gateway/platform/feeds/source';
import { mayApprove, objectionTo, type Waiting } from '#gateway/platform/proposals/proposal';
import { proposalStore } from '#gateway/platform/proposals/store';
import { whichOf } from '#gateway/platform/records/lifecycle';

export interface MoveRow {
  readonly line: number;
  /** Amounts and dates are in their plain forms once they have been read. */
  readonly values: Readonly<Record<string, string>>;
  readonly clientName: string;
  readonly errors: string[];
  readonly warning?: string;
}

export interface Move {
  readonly id: string;
  readonly referenceNo: string;
  readonly kind: MoveKind;
  readonly status: MoveStatus;
  readonly fileName: string;
  readonly rows: MoveRow[];
  readonly rowCount: number;
  readonly totals: { currencyCode: string; amount: string }[];
  readonly uploadedBy: string;
  readonly decidedBy: string | null;
  readonly reason: string | null;
  readonly createdAt: Date;
}

declare module '#gateway/platform/db/tables' {
  interface Tables {
    moves: TableOf<Move, 'rows' | 'totals'>;
    movedItems: TableOf<{ kind: MoveKind; key: string; moveId: string; companyId: string }>;
  }
}

export const uploadedMoves = proposalStore(['movedClients', 'movedRecords'], {
  refusals: { made: moveInRefusals.uploadedByYou },
});

/** The uploader may take a file back, but never approve it. */
export function actionsOn(kind: MoveKind, proposal: Waiting | null, user: User) {
  const decides = proposal !== null && MOVE_APPROVERS[kind].every((permission) => may(user, [permission]));
  return whichOf({
    approve: decides && mayApprove(proposal, user),
    reject: decides || objectionTo(proposal, user) === 'made',
  });
}

export const moveRows = feedSource({
  feed: movesFeed,
  scope: 'tenant',
  topics: ['move'],
  query(tx, { status }) {
    const query = tx
      .selectFrom('moves')
      .select(['id', 'seq', 'referenceNo', 'kind', 'status', 'fileName', 'rowCount', 'totals'])
      .select([
        'uploadedBy',
        'decidedBy',
        'reason',
        'createdAt',
        uploadedMoves.column('moves.id').as('proposal'),
      ]);
    return status ? query.where('status', 'in', status) : query;
  },
  present: (move, viewer) => ({
    ...move,
    creationTime: move.createdAt.toISOString(),
    allowedActions: actionsOn(move.kind, move.proposal, viewer),
  }),
});
