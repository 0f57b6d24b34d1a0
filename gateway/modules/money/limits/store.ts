import type { ApprovalKind } from '#shared/modules/money/approvals/contract';
import type { CalendarDate } from '#shared/calendar/date';
import type { Money } from '#shared/money/money';
import type { CommandContext } from '#gateway/platform/commands/context';
import type { TableOf } from '#gateway/platform/db/tables';
import { versionsOf } from '#gateway/platform/records/versions';

/** Amounts are in AUD cents. Null sets no limit, or leaves the tenant's default. */
export interface LimitValues {
  readonly singleConversion: bigint | null;
  readonly singlePayment: bigint | null;
  readonly dailyTotal: bigint | null;
  readonly hedging: bigint | null;
  readonly maxUnrealisedLoss: bigint | null;
  readonly tenorDays: number | null;
  readonly initialMarginPercent: string | null;
}

export interface LimitHolder {
  readonly companyId: string;
  /** The company itself, or a user's membership of it. */
  readonly holderId: string;
  readonly setBy: 'staff' | 'company';
}

export interface LimitedItem {
  readonly companyId: string;
  readonly kind: ApprovalKind;
  readonly audMinor: bigint;
  /** Whose own limits bind it. Null once an approver has taken it on. */
  readonly userId: string | null;
  /** It stays open for a while, and counts against the hedging limit until it ends. */
  readonly unsettled: boolean;
  /** The client's own money does not pay for it as it is booked. */
  readonly unfunded?: boolean;
  /** What a payment or a batch would take out of the wallet, which must still cover any debt. */
  readonly paysOut?: readonly Money[];
  /** A dealer confirms that the client has authorised it, which lifts the company's single limit and no other. */
  readonly clientAuthorised?: boolean;
  /** It binds the company, but is left out of the usage that the client sees. */
  readonly hidden?: boolean;
}

declare module '#gateway/platform/db/tables' {
  interface Tables {
    limits: TableOf<LimitHolder & LimitValues>;
    limitUsage: TableOf<{
      subjectId: string;
      companyId: string;
      userId: string | null;
      kind: ApprovalKind;
      day: CalendarDate;
      audMinor: bigint;
      unsettled: boolean;
      hidden: boolean;
    }>;
  }
}

/** Of a company's or a member's limits, whoever set them. Using them does not move it. */
export const limitVersions = versionsOf('limits');

export async function setLimits(
  context: CommandContext,
  holder: LimitHolder,
  values: Partial<LimitValues>,
  expectedVersion?: number,
): Promise<void> {
  const { tx } = context;
  await context.lockCompany(holder.companyId);
  await limitVersions.advance(context, holder.holderId, expectedVersion);
  const before = await tx
    .selectFrom('limits')
    .selectAll()
    .where((where) => where.and(holder))
    .executeTakeFirst();
  const after = await tx
    .insertInto('limits')
    .values({ ...holder, ...values })
    .onConflict((conflict) => conflict.columns(['holderId', 'setBy']).doUpdateSet({ ...holder, ...values }))
    .returningAll()
    .executeTakeFirstOrThrow();
  context.changed({ type: 'limit.changed', id: holder.holderId, ownerId: holder.companyId, before, after });
}
