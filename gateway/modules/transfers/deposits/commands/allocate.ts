// The two ways out of suspense: to a client, or back to the payer. Each takes two people.
import type { BodyOf } from '#shared/contract/endpoint';
import { refusals } from '#shared/contract/refusal';
import type * as calls from '#shared/modules/transfers/deposits/contract';
import { depositRefusals } from '#shared/modules/transfers/deposits/contract';
import { describeMoney, money } from '#shared/money/money';
import type { CommandContext, ReadContext } from '#gateway/platform/commands/context';
import { getCompany } from '../../../parties/clients/index.js';
import { collect, meetRequests, moveHolds } from '../../../money/funding/index.js';
import { house, post, transfer, wallet } from '../../../money/ledger/index.js';
import { advance, type BankLine } from '../bank-line.js';
import { advance as advanceDeposit, wasConfirmedNear, type Deposit } from '../deposit.js';
import { tellClient, tellSettlement } from '../notices.js';
import { allocations } from '../proposals.js';
import { draftRefund } from '../refund.js';
import { bankLines, deposits, refunds } from '../store.js';
import { holdWhileTicketed } from './hold-credited.js';
import { awaitingLine, depositFor, takeLine } from './receive.js';

/** Only a deposit that is simply credited can be corrected to another amount. */
function requireFit(deposit: Deposit, line: BankLine, companyId: string): Deposit {
  const isAmountRight =
    (deposit.arrivedMinor ?? line.minor) === line.minor ||
    (deposit.status === 'completed' && deposit.refundedMinor === 0n);
  if (
    deposit.companyId !== companyId ||
    deposit.currency !== line.currency ||
    deposit.bankReference !== null ||
    deposit.method === 'directDebit' ||
    !isAmountRight
  )
    throw depositRefusals.depositDoesNotFit({ reference: deposit.referenceNo });
  return deposit;
}

/** Staff may have credited this very money by hand, to anyone. Returns the note that records the person's word. */
async function requireNotConfirmedByHand(
  { tx }: ReadContext,
  line: BankLine,
  separateMoney = false,
): Promise<string> {
  const sameAmount = await tx
    .selectFrom('deposits')
    .selectAll()
    .where((where) => where.and({ currency: line.currency, arrivedMinor: line.minor }))
    .where('bankReference', 'is', null)
    .execute();
  const reference = sameAmount.find((deposit) => wasConfirmedNear(deposit, line.createdAt))?.referenceNo;
  if (reference === undefined) return '';
  if (!separateMoney) throw depositRefusals.mayBeCountedTwice({ reference });
  return ` (separate from ${reference})`;
}

export async function proposeAllocation(
  context: CommandContext,
  id: string,
  input: BodyOf<typeof calls.proposeAllocation>,
): Promise<BankLine> {
  const { companyId, depositId, separateMoney } = input;
  const line = await bankLines.lock(context, id, input.expectedVersion);
  await getCompany(context, companyId);
  const chosen =
    depositId === undefined
      ? depositFor(
          (await awaitingLine(context, companyId, line.currency)).filter(
            (each) => !separateMoney || each.arrivedMinor === null,
          ),
          line,
        )
      : await deposits.get(context, depositId);
  const deposit = chosen && requireFit(chosen, line, companyId);
  const isCredited = deposit !== undefined && deposit.arrivedMinor !== null;
  const note =
    input.reason + (isCredited ? '' : await requireNotConfirmedByHand(context, line, separateMoney));
  await tellSettlement(
    context,
    'The allocation of {{amount}} ({{reference}}) needs a second person',
    line,
    'suspense',
  );
  return bankLines.update(context, line, {
    ...advance(line, 'proposed', context, note),
    clientId: companyId,
    depositId: deposit?.id ?? null,
  });
}

/** Brings a deposit that staff confirmed to the amount that the bank says arrived. */
async function correct(context: CommandContext, deposit: Deposit, arrivedMinor: bigint): Promise<Deposit> {
  const { id, companyId, currency } = deposit;
  const adjustedMinor = arrivedMinor - deposit.minor;
  const cause = { kind: 'deposit', id, step: 'adjusted' } as const;
  // A hold on the old amount is taken again for the new one, before anything else can claim the money.
  const freed = await moveHolds(context, id, 'released');
  if (adjustedMinor < 0n)
    await collect(context, cause, { companyId, amount: money(currency, -adjustedMinor), to: house('bank') });
  else
    await post(context, cause, [
      transfer(house('bank'), wallet(companyId, 'available'), money(currency, adjustedMinor)),
    ]);
  const adjusted = {
    ...advanceDeposit(deposit, 'adjusted', context, describeMoney(money(currency, arrivedMinor))),
    minor: arrivedMinor,
    arrivedMinor,
    adjustedMinor,
  };
  const next = await holdWhileTicketed(context, adjusted);
  for (const each of new Set([currency, ...freed])) await meetRequests(context, companyId, each);
  await tellClient(context, next, 'adjusted');
  return deposits.update(context, deposit, next);
}

export async function approveAllocation(
  context: CommandContext,
  id: string,
  expectedVersion?: number,
): Promise<BankLine> {
  const { clientId, referenceNo } = await bankLines.get(context, id);
  if (clientId === null) throw refusals.wrongStatus({ reference: referenceNo });
  await context.lockCompany(clientId);
  const line = await bankLines.lock(context, id, expectedVersion);
  const allocated = advance(line, 'allocated', context);
  if (line.clientId !== clientId) throw refusals.changedSinceRead();
  await allocations.approve(context, id);

  let known =
    line.depositId === null
      ? undefined
      : requireFit(await deposits.get(context, line.depositId), line, clientId);
  if (known && known.arrivedMinor !== null) {
    // The confirmation and the line each debited the bank account, so one of them is undone.
    await post(context, { kind: 'bankCredit', id, step: 'duplicate' }, [
      transfer(house('suspense'), house('bank'), line),
    ]);
    if (known.arrivedMinor !== line.minor) known = await correct(context, known, line.minor);
  }
  const deposit = await takeLine(context, line, clientId, known, { from: house('suspense') });
  return bankLines.update(context, line, { ...allocated, depositId: deposit.id });
}

export async function declineAllocation(
  context: CommandContext,
  id: string,
  input: BodyOf<typeof calls.declineAllocation>,
): Promise<BankLine> {
  const line = await bankLines.lock(context, id, input.expectedVersion);
  return bankLines.update(context, line, {
    ...advance(line, 'declined', context, input.reason),
    clientId: null,
    depositId: null,
  });
}

export async function returnFromSuspense(
  context: CommandContext,
  id: string,
  input: BodyOf<typeof calls.returnFromSuspense>,
): Promise<BankLine> {
  const line = await bankLines.lock(context, id, input.expectedVersion);
  const returning = advance(line, 'returnRequested', context, input.reason);
  const reason = input.reason + (await requireNotConfirmedByHand(context, line, input.separateMoney));
  const refund = await refunds.insert(context, draftRefund('suspense', line, { ...line, reason }, context));
  await tellSettlement(
    context,
    'The return of {{amount}} ({{reference}}) needs a second person',
    refund,
    'refund',
  );
  return bankLines.update(context, line, returning);
}
