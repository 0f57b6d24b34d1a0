import { randomUUID } from 'node:crypto';
import { setImmediate as nextTurn } from 'node:timers/promises';
import { chunk } from 'es-toolkit/array';
import {
  batchRefusals,
  isSetAside,
  MAX_LEFT_OUT_NAMED,
  type BatchTotal,
  type previewBatch as previewCall,
  type submitBatch as submitCall,
} from '#shared/modules/transfers/batches/contract';
import type { ParsedInputOf, ReplyOf } from '#shared/contract/endpoint';
import { foretold, refusalIn } from '#shared/contract/refusal';
import { money } from '#shared/money/money';
import { ownCompanyId, type User } from '#gateway/platform/actor';
import type { CommandContext, ReadContext } from '#gateway/platform/commands/context';
import { insertAll } from '#gateway/platform/db/sets';
import { newReference } from '#gateway/platform/records/reference';
import { isAdminOf, requestApproval } from '../../../money/approvals/index.js';
import { lockActiveCompany } from '../../../money/funding/index.js';
import {
  claimLimits,
  releaseUsage,
  requireCompanyLimits,
  userBreachOf,
} from '../../../money/limits/index.js';
import { advance, totalsOf, type Batch } from '../batch.js';
import { errorsOf } from '../read-row.js';
import { reviewBatch, type PaidRow } from '../review.js';
import { batches, type BatchItem } from '../store.js';
import type { Upload } from '../upload.js';
import { fund, limitedItemOf } from './fund.js';

const ITEMS_PER_INSERT = 200;

const totalsIn = (rows: readonly PaidRow[]): BatchTotal[] =>
  totalsOf(rows.map(({ payment: { currency, minor }, feeMinor }) => ({ currency, minor, feeMinor })));

/** A row that gives a saved name another account is a change of bank details, which only an Admin makes. */
async function changesDetails(context: ReadContext<User>, rows: readonly PaidRow[]): Promise<boolean> {
  return (
    rows.some((row) => row.resembles) && !(await isAdminOf(context, 'batch', ownCompanyId(context.actor)))
  );
}

export async function previewBatch(
  context: ReadContext<User>,
  upload: Upload,
): Promise<ReplyOf<typeof previewCall>> {
  const { actor } = context;
  const { columns, conventions } = upload.file;
  const { rows, paid, sameFile, beingChecked, digest } = await reviewBatch(context, upload);
  const totals = totalsIn(paid);
  const item = limitedItemOf(context, ownCompanyId(actor), totals, actor.id);
  const breach = await userBreachOf(context, item);
  const needsAdmin = await changesDetails(context, paid);
  return {
    columns: [...columns],
    mapping: conventions.mapping,
    dateOrder: conventions.dateOrder ?? null,
    datesAmbiguous: rows.some((row) => row.isDateAmbiguous && !isSetAside(row)),
    rows: rows.map((row) => ({
      errors: errorsOf(row, actor.language),
      invalidFields: [...row.problems.keys()],
      ...row.values,
      ...row,
    })),
    totals,
    needsApproval: breach !== undefined || needsAdmin,
    changesDetails: needsAdmin,
    refusal: foretold(await refusalIn(requireCompanyLimits(context, item)), actor.language),
    repeats: sameFile,
    beingChecked,
    digest,
  };
}

async function insertItems(context: CommandContext, batch: Batch, rows: readonly PaidRow[]): Promise<void> {
  const items = batch.totals.flatMap(({ currencyCode: currency, holdId }) =>
    rows
      .filter(({ payment }) => payment.currency === currency)
      .map(({ line, feeMinor, payment: { minor, beneficiary, purpose }, ...row }) => {
        const { isNewBeneficiary, payeeCheck, checkedName, changedDetails, duplicateOf, repeatsLine } = row;
        const details: BatchItem['details'] = {
          ...{ beneficiary, purpose, isNewBeneficiary },
          ...{ payeeCheck, checkedName, changedDetails, duplicateOf, repeatsLine },
        };
        return {
          batchId: batch.id,
          holdId,
          currency,
          feeMinor,
          line,
          minor,
          details,
        };
      }),
  );
  for (const some of chunk(items, ITEMS_PER_INSERT)) {
    await insertAll(context.tx, { table: 'batchItems', rows: some });
    await nextTurn();
  }
}

type Options = Pick<ParsedInputOf<typeof submitCall>['query'], 'allowRepeat' | 'quoteIds' | 'expectedDigest'>;

/** The rows to pay and those left out, or why none can be paid. */
async function payable(
  context: CommandContext<User>,
  upload: Upload,
  { allowRepeat, expectedDigest }: Options,
) {
  const { rows, paid, sameFile, beingChecked, digest } = await reviewBatch(context, upload, allowRepeat);
  const faulty = rows.filter((row) => !row.payment && !isSetAside(row));
  if (faulty[0])
    throw batchRefusals.batchHasErrors({
      count: faulty.length,
      first: errorsOf(faulty[0], context.actor.language).join(' '),
    });
  if (beingChecked > 0) throw batchRefusals.payeesBeingChecked({ count: beingChecked });
  if ((expectedDigest ?? digest) !== digest) throw batchRefusals.changedSincePreview();

  const leftOut = rows.filter((row) => row.leftOut.length > 0);
  if (paid.length > 0) return { paid, leftOut };
  const repeated = leftOut.find((row) => row.leftOut.includes('repeat'))?.duplicateOf;
  if (repeated) throw batchRefusals.batchRepeated({ reference: sameFile ?? repeated.referenceNo });
  throw batchRefusals.everyRowLeftOut();
}

export async function submitBatch(
  context: CommandContext<User>,
  upload: Upload,
  options: Options,
): Promise<Batch> {
  const { actor } = context;
  const { id: companyId } = await lockActiveCompany(context, ownCompanyId(actor));
  const { paid, leftOut } = await payable(context, upload, options);
  const draft: Batch = {
    id: randomUUID(),
    companyId,
    referenceNo: newReference('BT'),
    status: 'pendingApproval',
    fileName: upload.file.name,
    fingerprint: upload.file.fingerprint,
    totals: totalsIn(paid).map((total) => ({ ...total, holdId: randomUUID() })),
    leftOutCount: leftOut.length,
    leftOut: leftOut
      .slice(0, MAX_LEFT_OUT_NAMED)
      .map(({ line, values, leftOut, duplicateOf, repeatsLine, payeeCheck }) => ({
        beneficiaryName: values.beneficiaryName.slice(0, 140),
        ...{ line, leftOut, duplicateOf, repeatsLine, payeeCheck },
      })),
    createdById: actor.id,
    createdBy: actor.name,
    timeline: [],
    createdAt: context.now,
  };
  const created = advance(draft, 'created', context);
  const item = limitedItemOf(context, companyId, draft.totals, actor.id);
  const breach = await claimLimits(context, draft.id, item);
  const waits = breach !== undefined || (await changesDetails(context, paid));
  if (waits) {
    // Its approver claims the limits.
    await releaseUsage(context, draft.id);
    const amount = money('AUD', item.audMinor);
    await requestApproval(context, {
      kind: 'batch',
      record: created,
      subject: draft.fileName,
      amount,
      breach,
    });
  }

  const batch = await batches.insert(
    context,
    waits ? created : await fund(context, created, options.quoteIds),
  );
  await insertItems(context, batch, paid);
  return batch;
}
