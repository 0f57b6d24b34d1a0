import { randomUUID } from 'node:crypto';
import type { CalendarDate } from '#shared/calendar/date';
import { drawdownRefusals } from '#shared/modules/money/credit/contract';
import { describeMoney, money, type Money } from '#shared/money/money';
import type { CommandContext, ReadContext } from '#gateway/platform/commands/context';
import { newReference } from '#gateway/platform/records/reference';
import { requireNoDebt } from '../../funding/index.js';
import { house, post, transfer, wallet } from '../../ledger/index.js';
import { todayOf } from '../../../parties/tenants/index.js';
import { accrue, advance, debtOf, totalOwedOn, type Loan } from '../loan.js';
import { tellOfLoan } from '../notices.js';
import { addEntry, findFacility, loans, openLoansOf } from '../store.js';

export interface DrawRequest {
  readonly companyId: string;
  readonly amount: Money;
  /** Without one, the longest that the facility allows. */
  readonly tenorWeeks?: number | null;
  /** When the money is spent, if not today. */
  readonly settlementDate?: CalendarDate | null;
}

/** The debt that this would make, or the reason that it cannot be drawn. */
export async function planDrawdown(
  context: ReadContext,
  { companyId, amount, tenorWeeks, settlementDate }: DrawRequest,
) {
  const facility = await findFacility(context, companyId);
  if (!facility) throw drawdownRefusals.noCreditConfig();
  const { currency, maxTenorWeeks } = facility;
  const [today, open] = [await todayOf(context), await openLoansOf(context, companyId)];
  await requireNoDebt(context, companyId);
  if (facility.status === 'frozen') throw drawdownRefusals.facilityFrozen();
  if (open.some((loan) => loan.dueDate < today)) throw drawdownRefusals.facilityInArrears();
  if (amount.currency !== currency) throw drawdownRefusals.facilityCurrency({ currency });
  const weeks = tenorWeeks ?? maxTenorWeeks;
  if (weeks > maxTenorWeeks) throw drawdownRefusals.creditTenorExceeded({ weeks: maxTenorWeeks });

  const debt = debtOf(
    facility,
    amount.minor,
    weeks,
    settlementDate && settlementDate > today ? settlementDate : today,
    today,
  );
  const leftMinor = open.reduce((left, loan) => left - loan.principalOwed, facility.limitMinor);
  const describe = (minor: bigint) => describeMoney(money(currency, minor > 0n ? minor : 0n));
  if (debt.principalOwed > leftMinor)
    throw drawdownRefusals.creditLimitExceeded({
      amount: describe(debt.principalOwed),
      available: describe(leftMinor),
    });
  return { debt, maxTenorWeeks };
}

/** Its margin, fee and interest, if it is repaid on its due date. */
export async function costOfDrawdown(context: ReadContext, request: DrawRequest): Promise<Money> {
  const { debt } = await planDrawdown(context, request);
  return money(debt.currency, totalOwedOn(accrue(debt, debt.dueDate)) - debt.drawnMinor);
}

/** Lends the amount into the wallet. The caller must reserve it for the conversion at once, in the same transaction. */
export async function drawDown(
  context: CommandContext,
  conversionId: string,
  request: DrawRequest,
): Promise<Loan> {
  const { companyId, amount } = request;
  await context.lockCompany(companyId);
  const { debt } = await planDrawdown(context, request);
  const draft: Loan = {
    ...debt,
    id: randomUUID(),
    companyId,
    conversionId,
    referenceNo: newReference('LN'),
    status: 'active',
    timeline: [],
    createdAt: context.now,
  };
  const loan = await loans.insert(context, advance(draft, 'drawn', context));
  await addEntry(context, 'drawdown', null, loan);
  await post(context, { kind: 'loan', id: loan.id, step: 'drawn' }, [
    transfer(house('loans'), wallet(companyId, 'available'), amount),
    transfer(house('loans'), house('globalRevenue'), money(loan.currency, loan.marginMinor)),
    transfer(house('loans'), house('feeRevenue'), money(loan.currency, loan.feeMinor)),
  ]);
  await tellOfLoan(context, loan, 'drawn');
  return loan;
}
