// Something that waits for a second person, and the rule of who that person can be.
import type { Objection, ProposalKind } from '#shared/access/proposals';
import { amountOf, type Money } from '#shared/money/money';
import type { Actor } from '../actor.js';
import type { TableOf } from '../db/tables.js';

/** A member's request is for its company's Admins, so it is in no employee's inbox. */
export type AnyKind = ProposalKind | 'memberRequest';

/** It is `replaced` when its subject is edited, and `moot` when its subject moves on without it. */
export type Ending = 'approved' | 'rejected' | 'withdrawn' | 'replaced' | 'moot';

/** By user id. */
export type Barred = Readonly<Record<string, Objection>>;

interface Figure {
  readonly label: string;
  readonly value: string;
  readonly currencyCode: string | null;
}

/** It is never edited, and a subject has at most one of a kind pending. */
export interface Proposal<Change = object> {
  readonly id: string;
  readonly kind: AnyKind;
  readonly subjectId: string;
  /** The subject's, as its maker left it. */
  readonly subjectVersion: number | null;
  readonly companyId: string | null;
  readonly reference: string | null;
  /** What approving applies. It is empty when the subject itself is what waits. */
  readonly change: Change;
  readonly summary: string;
  readonly figures: Figure[];
  /** Null for the system. */
  readonly makerId: string | null;
  readonly maker: string;
  /** Its maker is among them. */
  readonly barred: Barred;
  /** When set, only these roles can approve it. */
  readonly roleIds: readonly string[] | null;
  readonly status: 'pending' | Ending;
  readonly decidedById: string | null;
  readonly decidedBy: string | null;
  readonly decidedAt: Date | null;
  readonly note: string | null;
  readonly createdAt: Date;
}

declare module '../db/tables.js' {
  interface Tables {
    proposals: TableOf<Proposal, 'change' | 'figures' | 'barred'>;
  }
}

type Terms = Pick<Proposal, 'barred' | 'roleIds'>;

/** A pending proposal, as its subject's commands and rows see it. */
export type Waiting<Change = object> = Change &
  Terms & { readonly id: string; readonly byId: string | null; readonly by: string };

/** One person has one id in a tenant, whether they sign in to it, visit it or use an API key. */
export function objectionTo(proposal: Terms | null, actor: Actor): Objection | undefined {
  if (!proposal || actor.kind === 'system') return undefined;
  const { barred, roleIds } = proposal;
  return barred[actor.id] ?? (roleIds && !roleIds.includes(actor.roleId) ? 'role' : undefined);
}

/** For `allowedActions`. The permission is the contract's business. */
export const mayApprove = (proposal: Terms | null, actor: Actor) =>
  proposal !== null && objectionTo(proposal, actor) === undefined;

export const barring = (userIds: readonly (string | null)[], objection: Objection): Barred =>
  Object.fromEntries(userIds.filter((id) => id !== null).map((id) => [id, objection]));

/** By label. Those without a value are left out. */
export type Figures = Readonly<Record<string, Money | string | number | null | undefined>>;

export function listOfFigures(figures: Figures = {}): Figure[] {
  return Object.entries(figures).flatMap(([label, value]): Figure[] => {
    if (value === null || value === undefined || value === '') return [];
    return typeof value === 'object'
      ? [{ label, value: amountOf(value), currencyCode: value.currency }]
      : [{ label, value: String(value), currencyCode: null }];
  });
}
