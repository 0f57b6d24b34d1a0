import { addDays } from '#shared/calendar/date';
import type { BodyOf } from '#shared/contract/endpoint';
import { refusals } from '#shared/contract/refusal';
import {
  debtChangeRefusals,
  type DebtChange,
  type decideDebtChange as decideCall,
} from '#shared/modules/money/bad-debts/contract';
import { describeMoney, money } from '#shared/money/money';
import type { CommandContext } from '#gateway/platform/commands/context';
import type { Figures } from '#gateway/platform/proposals/proposal';
import { getCompany } from '../../parties/clients/index.js';
import { todayOf } from '../../parties/tenants/index.js';
import { extendLoan, lockAccrued, minorIn, stopCharging } from '../credit/index.js';
import { debtChanges, impairmentOf, provideFor, writeOff } from '../funding/index.js';
import { findDebt, type Debt } from './queries.js';

const MAX_EXTENSION_DAYS = 364;

/** With its interest charged up to today. */
async function lockDebt(context: CommandContext, id: string): Promise<Debt> {
  const found = await findDebt(context, id);
  if (!found) throw refusals.notFound();
  await (found.kind === 'loan' ? lockAccrued(context, id) : context.lockCompany(found.companyId));
  return (await findDebt(context, id)) ?? found;
}

interface Plan {
  readonly summary: string;
  readonly figures: Figures;
  carryOut(): Promise<void>;
}

/** Refuses what cannot be done to the debt as it stands. */
async function planOf(context: CommandContext, debt: Debt, change: DebtChange): Promise<Plan> {
  const { id, currency, dueDate } = debt;
  const [{ providedMinor, writtenOffMinor }, today] = [
    await impairmentOf(context, debt),
    await todayOf(context),
  ];
  if (debt.minor === 0n || writtenOffMinor > 0n) throw debtChangeRefusals.debtNotOpen();

  if (change.action === 'provide') {
    const minor = minorIn(currency, 'amount', change.amount);
    return {
      summary: 'Provide for a debt',
      figures: { Provision: money(currency, minor), 'Loss now': money(currency, minor - providedMinor) },
      carryOut: () => provideFor(context, debt, minor),
    };
  }
  if (change.action === 'writeOff') {
    if (dueDate !== null && dueDate > today) throw debtChangeRefusals.loanNotDue();
    return {
      summary: 'Write off a debt',
      figures: { 'Loss now': money(currency, debt.minor - providedMinor) },
      async carryOut() {
        if (debt.kind === 'loan') await stopCharging(context, id);
        await writeOff(context, debt);
      },
    };
  }
  if (dueDate === null || (await getCompany(context, debt.companyId)).stoppedFor === 'declared')
    throw debtChangeRefusals.notExtendable();
  const latest = dueDate > today ? dueDate : today;
  const range = { from: addDays(latest, 1), to: addDays(latest, MAX_EXTENSION_DAYS) };
  if (change.dueDate < range.from || change.dueDate > range.to)
    throw debtChangeRefusals.extensionOutOfRange(range);
  return {
    summary: 'Extend a drawdown',
    figures: { 'Due now': dueDate, 'Due then': change.dueDate },
    carryOut: () => extendLoan(context, id, change.dueDate),
  };
}

export async function askDebtChange(context: CommandContext, id: string, change: DebtChange) {
  const debt = await lockDebt(context, id);
  if (await debtChanges.pending(context, id)) throw debtChangeRefusals.debtChangePending();
  const { summary, figures } = await planOf(context, debt, change);
  if (change.action === 'provide' && minorIn(debt.currency, 'amount', change.amount) > debt.minor)
    throw debtChangeRefusals.provisionTooHigh({ amount: describeMoney(debt) });
  const proposalId = await debtChanges.propose(context, {
    subjectId: id,
    companyId: debt.companyId,
    reference: debt.referenceNo ?? undefined,
    change,
    summary: `${summary}: ${change.reason}`,
    figures: { Owed: money(debt.currency, debt.minor), ...figures },
  });
  context.changed({ type: 'debt.changeAsked', id, staffOnly: true, after: change });
  return { id, proposalId };
}

export async function decideDebtChange(
  context: CommandContext,
  id: string,
  { proposalId, approve }: BodyOf<typeof decideCall>,
): Promise<Debt> {
  const debt = await lockDebt(context, id);
  if (approve) {
    const plan = await planOf(context, debt, await debtChanges.approve(context, id, proposalId));
    await plan.carryOut();
  } else {
    await debtChanges.reject(context, id, proposalId);
  }
  context.changed({ type: `debt.change${approve ? 'Approved' : 'Rejected'}`, id, staffOnly: true });
  return debt;
}
