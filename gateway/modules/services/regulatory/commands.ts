// What an officer does with transfers.
import type { BodyOf } from '#shared/contract/endpoint';
import { refusals } from '#shared/contract/refusal';
import type { RegimeContracts } from '#shared/modules/services/regulatory/contract';
import { DETAIL_NAMES, fieldOf } from '#shared/modules/services/regulatory/details';
import type { Regime } from '#shared/modules/compliance/due-diligence/regime';
import { regulatoryRefusals } from '#shared/modules/services/regulatory/transfer';
import type { CommandContext } from '#gateway/platform/commands/context';
import { getReport, lockTransfer, lockTransfers, reportingTerms, saveTransfer } from './store.js';
import { amend, exclude, include, otherRoleIn, withStep, type Transfer } from './transfer.js';

/** A change to what was reported makes the transfer due again, as a correction, with a new deadline. */
export async function amendTransfer(
  context: CommandContext,
  regime: Regime,
  id: string,
  input: BodyOf<RegimeContracts['amendTransfer']>,
): Promise<Transfer> {
  const transfer = await lockTransfer(context, regime, id, input.expectedVersion);
  const amended = amend(transfer, input.details, context, input.reason);
  const { tenant, today, deadlineFrom } = await reportingTerms(context);
  for (const field of ['payerBirthDate', 'payeeBirthDate', 'acceptedOn'] as const)
    if ((input.details[field] ?? '') > today && input.details[field] !== transfer.details[field])
      throw regulatoryRefusals.dayToCome({ detail: DETAIL_NAMES[field] });
  if (transfer.reportId === null) {
    // An officer who gives the other party a foreign country has said where the money came from.
    const saysAbroad = (['country', 'bankCountry'] as const)
      .map((part) => fieldOf(otherRoleIn(transfer), part))
      .some(
        (field) =>
          ![undefined, '', tenant.countryCode, transfer.details[field]].includes(input.details[field]),
      );
    return saveTransfer(context, transfer, {
      ...amended,
      originUnknown: transfer.originUnknown && !saysAbroad,
    });
  }
  const { receiptNo } = await getReport(context, regime, transfer.reportId);
  return saveTransfer(context, transfer, {
    ...amended,
    ...deadlineFrom(today),
    status: 'due',
    reportId: null,
    correctsReceiptNo: receiptNo,
  });
}

export async function handleTransfer(
  context: CommandContext,
  regime: Regime,
  id: string,
  input: BodyOf<RegimeContracts['handleTransfer']>,
): Promise<Transfer> {
  const transfer = await lockTransfer(context, regime, id, input.expectedVersion);
  const next = (input.action === 'exclude' ? exclude : include)(transfer, context, input.reason);
  return saveTransfer(context, transfer, {
    ...next,
    ...(await reportingTerms(context)).countdown(next.dueOn),
  });
}

export async function decideOrigin(
  context: CommandContext,
  regime: Regime,
  { ids, origin, countryCode, reason }: BodyOf<RegimeContracts['decideOrigin']>,
): Promise<{ count: number }> {
  const transfers = await lockTransfers(context, regime, ids);
  const { tenant } = await reportingTerms(context);
  if (origin === 'abroad' && countryCode === tenant.countryCode) throw regulatoryRefusals.originIsHome();
  const fromAbroad = (transfer: Transfer) => {
    const [country, bankCountry] = [
      fieldOf(otherRoleIn(transfer), 'country'),
      fieldOf(otherRoleIn(transfer), 'bankCountry'),
    ];
    const told = countryCode && {
      [country]: transfer.details[country] || countryCode,
      [bankCountry]: countryCode,
    };
    const details = { ...transfer.details, ...told };
    return withStep(transfer, 'included', context, `Crossed a border: ${reason}`, {
      details,
      originUnknown: false,
    });
  };
  for (const transfer of transfers) {
    if (!transfer.originUnknown) throw refusals.wrongStatus({ reference: transfer.referenceNo });
    const next =
      origin === 'abroad' ? fromAbroad(transfer) : exclude(transfer, context, `Domestic: ${reason}`);
    await saveTransfer(context, transfer, next);
  }
  return { count: transfers.length };
}
