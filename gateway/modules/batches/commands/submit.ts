import { randomUUID } from 'node:crypto';
import {
  batchRefusals,
  type BatchReading,
  type BatchTotal,
  type previewBatch as previewCall,
  type submitBatch as submitCall,
} from '#shared/batches/contract';
import { tradeDateAt } from '#shared/calendar/zone';
import type { ParsedInputOf, ReplyOf } from '#shared/contract/endpoint';
import { money, parseMoney } from '#shared/money/money';
import { ownCompanyId, type User } from '#gateway/platform/actor';
import type { CommandContext, ReadContext } from '#gateway/platform/commands/context';
import type { FileContent } from '#gateway/platform/files/file';
import { newReference } from '#gateway/platform/records/reference';
import { requestApproval } from '../../approvals/index.js';
import { lockActiveCompany } from '../../clients/index.js';
import { bookConversion } from '../../conversions/index.js';
import { reserveFunds } from '../../funding/index.js';
import { audMinorOf, claimLimits, userBreachOf, type LimitedItem } from '../../limits/index.js';
import { advance, totalsOf, type Batch } from '../batch.js';
import { readBatchFile, type BatchFile } from '../read-file.js';
import { errorsOf } from '../read-row.js';
import { batches, earlierBatchOf } from '../store.js';

const ITEMS_PER_INSERT = 500;

/** A batch is tested on its total. */
export function limitedItemOf(
  context: ReadContext,
  companyId: string,
  totals: readonly BatchTotal[],
  userId: string | null,
): LimitedItem {
  const audMinor = totals.reduce(
    (sum, { amount, currencyCode }) => sum + audMinorOf(context, parseMoney(amount, currencyCode)),
    0n,
  );
  return { companyId, userId, kind: 'payment', audMinor, unsettled: false };
}

function totalsIn(file: BatchFile): BatchTotal[] {
  return totalsOf(
    file.rows.flatMap(({ payment, feeMinor }) =>
      payment ? { currency: payment.currency, minor: payment.minor, feeMinor } : [],
    ),
  );
}

export async function previewBatch(
  context: ReadContext<User>,
  files: readonly FileContent[],
  reading: BatchReading,
): Promise<ReplyOf<typeof previewCall>> {
  const { actor } = context;
  const companyId = ownCompanyId(actor);
  const file = await readBatchFile(context, files, reading);
  const totals = totalsIn(file);
  return {
    columns: [...file.columns],
    mapping: file.conventions.mapping,
    dateOrder: file.conventions.dateOrder ?? null,
    datesAmbiguous: file.rows.some((row) => row.isDateAmbiguous),
    rows: file.rows.map((row) => ({
      errors: errorsOf(row, actor.language),
      invalidFields: [...row.problems.keys()],
      ...row.values,
      ...row,
    })),
    totals,
    needsApproval:
      (await userBreachOf(context, limitedItemOf(context, companyId, totals, actor.id))) !== undefined,
    repeats: await earlierBatchOf(context, companyId, file.fingerprint),
  };
}

/** Books the quotes from the wallet and holds every currency's total, or refuses and does neither. */
export async function fund(
  context: CommandContext<User>,
  batch: Batch,
  quoteIds: readonly string[] = [],
): Promise<Batch> {
  for (const quoteId of quoteIds) {
    const conversion = await bookConversion(context, {
      quoteId,
      settlementType: 'eWallet',
      comment: batch.referenceNo,
    });
    if (conversion.status === 'pendingApproval') throw batchRefusals.conversionAboveLimit();
  }
  for (const { holdId, total, currencyCode } of batch.totals) {
    await reserveFunds(context, {
      companyId: batch.companyId,
      ownerKind: 'batch',
      ownerId: holdId,
      amount: parseMoney(total, currencyCode),
      dueDate: tradeDateAt(context.now),
    });
  }
  return advance(batch, 'funded', context);
}

async function insertItems(context: CommandContext, batch: Batch, file: BatchFile): Promise<void> {
  const items = batch.totals.flatMap(({ currencyCode: currency, holdId }) => {
    return file.rows.flatMap(({ line, payment, feeMinor, isNewBeneficiary }) => {
      if (payment?.currency !== currency) return [];
      return {
        batchId: batch.id,
        holdId,
        currency,
        feeMinor,
        line,
        minor: payment.minor,
        details: JSON.stringify({
          beneficiary: payment.beneficiary,
          purpose: payment.purpose,
          isNewBeneficiary,
        }),
      };
    });
  });
  for (let start = 0; start < items.length; start += ITEMS_PER_INSERT) {
    await context.tx
      .insertInto('batchItems')
      .values(items.slice(start, start + ITEMS_PER_INSERT))
      .execute();
  }
}

export async function submitBatch(
  context: CommandContext<User>,
  files: readonly FileContent[],
  query: ParsedInputOf<typeof submitCall>['query'],
): Promise<Batch> {
  const { actor, now } = context;
  const file = await readBatchFile(context, files, query);
  const faulty = file.rows.filter((row) => !row.payment);
  if (faulty[0])
    throw batchRefusals.batchHasErrors({
      count: faulty.length,
      first: errorsOf(faulty[0], actor.language).join(' '),
    });

  const { id: companyId } = await lockActiveCompany(context, ownCompanyId(actor));
  const earlier = await earlierBatchOf(context, companyId, file.fingerprint);
  if (earlier && !query.allowRepeat) throw batchRefusals.batchRepeated({ reference: earlier });

  const draft: Batch = {
    id: randomUUID(),
    companyId,
    referenceNo: newReference('BT'),
    status: 'pendingApproval',
    fileName: file.name,
    fingerprint: file.fingerprint,
    totals: totalsIn(file).map((total) => ({ ...total, holdId: randomUUID() })),
    createdById: actor.id,
    createdBy: actor.name,
    timeline: [],
    createdAt: now,
  };
  const created = advance(draft, 'created', context);
  const item = limitedItemOf(context, companyId, draft.totals, actor.id);
  const breach = await claimLimits(context, draft.id, item);
  if (breach)
    await requestApproval(context, {
      kind: 'batch',
      record: created,
      subject: file.name,
      amount: money('AUD', item.audMinor),
      breach,
    });

  const batch = await batches.insert(
    context,
    breach ? created : await fund(context, created, query.quoteIds),
  );
  await insertItems(context, batch, file);
  return batch;
}
