import type { MoveKind } from '#shared/modules/services/moving-in/columns';
import { MOVE_APPROVERS, movesFeed, type MoveStatus } from '#shared/modules/services/moving-in/contract';
import { may, type User } from '#gateway/platform/actor';
import type { TableOf } from '#gateway/platform/db/tables';
import { feedSource } from '#gateway/platform/feeds/source';
import { whichOf } from '#gateway/platform/records/lifecycle';

export interface MoveRow {
  readonly line: number;
  /** Amounts and dates are in their plain forms once they have been read. */
  readonly values: Readonly<Record<string, string>>;
  readonly clientName: string;
  readonly errors: string[];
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
  readonly uploadedById: string;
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

export const approverOf = (kind: MoveKind) => MOVE_APPROVERS[kind === 'clients' ? 'clients' : 'others'];

/** The uploader may take a file back, but never approve it. */
export function actionsOn(
  { kind, status, uploadedById }: Pick<Move, 'kind' | 'status' | 'uploadedById'>,
  user: User,
) {
  const [waits, decides, isOwn] = [
    status === 'pendingApproval',
    may(user, [approverOf(kind)]),
    uploadedById === user.id,
  ];
  return whichOf({ approve: waits && decides && !isOwn, reject: waits && (decides || isOwn) });
}

export const moveRows = feedSource({
  feed: movesFeed,
  scope: 'tenant',
  topics: ['move'],
  query(tx, { status }) {
    const query = tx
      .selectFrom('moves')
      .select(['id', 'seq', 'referenceNo', 'kind', 'status', 'fileName', 'rowCount', 'totals'])
      .select(['uploadedById', 'uploadedBy', 'decidedBy', 'reason', 'createdAt']);
    return status ? query.where('status', 'in', status) : query;
  },
  present: (move, viewer) => ({
    ...move,
    creationTime: move.createdAt.toISOString(),
    allowedActions: actionsOn(move, viewer),
  }),
});
