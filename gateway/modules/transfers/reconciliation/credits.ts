import { omit } from 'es-toolkit/object';
import { money } from '#shared/money/money';
import type { ReadContext } from '#gateway/platform/commands/context';
import { UNNAMED_PAYER, type BankCredit } from '../bank-formats/index.js';
import { isReported, particularsOf } from '../deposits/index.js';
import type { Line } from './store.js';
import { bankIdOf, textOf } from './wording.js';

export type Worded = Pick<Line, 'details' | 'reference' | 'description'>;

export function payerOn(line: Worded) {
  const { party, retold, structuredReference = '' } = line.details;
  return {
    paymentReference: textOf({ reference: structuredReference, description: textOf(line) }),
    payerAccount: party && { bankCode: party.bankCode, accountNumber: party.accountNumber },
    payerDetails: retold ?? (party && omit(party, ['accountNumber'])),
  };
}

/** The line, as deposits know a bank's word. */
export function creditOn(line: Line): BankCredit {
  return {
    bankReference: line.bankReference,
    amount: money(line.currency, line.minor),
    payerName: line.counterparty || UNNAMED_PAYER,
    ...payerOn(line),
    creditedTo: line.details.creditedTo,
    accountId: line.accountId,
    valueDate: line.day,
  };
}

/** It keeps the bank's own reference if that is free, so that a later notice of it is known for a repeat. */
export async function newCreditOn(context: ReadContext, line: Line): Promise<BankCredit> {
  const isTaken = bankIdOf(line) === '' || (await isReported(context, line.bankReference));
  return { ...creditOn(line), bankReference: isTaken ? `LINE-${line.id}` : line.bankReference };
}

export const saidBy = (line: Line) => ({
  ...particularsOf(creditOn(line)),
  nature: line.details.nature,
  itemCount: line.details.itemCount,
});
