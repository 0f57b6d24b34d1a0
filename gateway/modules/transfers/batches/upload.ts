import type { BatchChanges, BatchReading, LeftOutReason } from '#shared/modules/transfers/batches/contract';
import { createBeneficiary } from '#shared/modules/transfers/beneficiaries/contract';
import { dateIn } from '#shared/calendar/zone';
import { may, ownCompanyId } from '#gateway/platform/actor';
import type { FileContent } from '#gateway/platform/files/file';
import type { Reader } from '#gateway/platform/http/route';
import { mapInTurns } from '#gateway/platform/turns';
import { AddressBook, detailsFrom, type ManyPayeeChecks, type PayeeCheck } from '../beneficiaries/index.js';
import { tenantOf } from '../../parties/tenants/index.js';
import { readBatchFile, type BatchFile } from './read-file.js';

export interface Upload {
  readonly file: BatchFile;
  readonly changes: BatchChanges;
  /** The answers so far about its new payees. Undefined when there is no provider to ask. */
  readonly checks: ReadonlyMap<string, PayeeCheck> | undefined;
}

/** By line, the rows that are as if they were not in the file, so that their errors stop nothing. */
export function setAsideIn({ rows }: BatchFile, { leaveOut = [], confirmHidden }: BatchChanges) {
  const confirmed = new Set(confirmHidden);
  const hidden = rows.filter(({ line, isHidden }) => isHidden && !confirmed.has(line));
  return new Map<number, LeftOutReason>([
    ...hidden.map(({ line }) => [line, 'hidden'] as const),
    ...leaveOut.map((line) => [line, 'byHand'] as const),
  ]);
}

/** The slow work, which no transaction waits for: reading the file, and asking banks about its new payees. */
export async function receiveBatch(
  { actor, tenantId, read }: Reader,
  { files, query, body: changes }: { files: readonly FileContent[]; query: BatchReading; body: BatchChanges },
  payeeChecks?: ManyPayeeChecks,
): Promise<Upload> {
  const today = await read(async (context) => dateIn((await tenantOf(context)).timeZone, context.now));
  const file = await readBatchFile(files, query, changes, { today, language: actor.language });
  if (!payeeChecks || !may(actor, createBeneficiary.access)) return { file, changes, checks: undefined };

  const book = await read((context) => AddressBook.of(context, ownCompanyId(actor), { withNames: false }));
  const leftOut = setAsideIn(file, changes);
  const unsaved = await mapInTurns(file.rows, ({ line, payment }) => {
    const payee = payment && !leftOut.has(line) && detailsFrom(payment.beneficiary);
    return payee && !book.saved(payee) ? [payee] : [];
  });
  return { file, changes, checks: await payeeChecks.of(tenantId, unsaved.flat()) };
}
