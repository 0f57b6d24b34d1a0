import { chunk, groupBy } from 'es-toolkit/array';
import { sql } from 'kysely';
import { SYSTEM } from '#gateway/platform/actor';
import type { CommandContext, ReadContext } from '#gateway/platform/commands/context';
import { forEachSet, isOutage, SET_SIZE, type Job } from '#gateway/platform/jobs/job';
import { isLegible } from '../../bank-formats/index.js';
import {
  addBeneficiaries,
  beneficiariesOf,
  detailsFrom,
  giveTown,
  isSamePayee,
  newBeneficiary,
  unpaidChangesOf,
  type Beneficiary,
} from '../../beneficiaries/index.js';
import { createFromBatch } from '../../payments/index.js';
import { advance, can, type Batch } from '../batch.js';
import { batches, type BatchItem } from '../store.js';

/** The event by which a batch that has more rows to prepare takes its next turn. */
const MORE_TO_PREPARE = 'batch.partlyPrepared';

/** Each item with its beneficiary. A payee that is not saved is added once, however many rows name it. */
async function withBeneficiaries(context: CommandContext, companyId: string, items: readonly BatchItem[]) {
  const numbers = items.map(({ details }) => details.beneficiary.accountNumber);
  const saved = groupBy(await beneficiariesOf(context, companyId, numbers), (each) => each.accountNumber);
  const added: Beneficiary[] = [];
  const found = items.map((item) => {
    const {
      beneficiary: given,
      payeeCheck = 'notChecked',
      checkedName = null,
      changedDetails = null,
    } = item.details;
    const payee = detailsFrom(given);
    const known = [...(saved[given.accountNumber] ?? []), ...added].find(
      (each) => each.accountNumber === given.accountNumber && isSamePayee(each, payee),
    );
    const beneficiary =
      known ??
      newBeneficiary(context, companyId, given, { payeeCheck, checkedName, lastChange: changedDetails });
    if (!known) added.push(beneficiary);
    return { item, beneficiary };
  });
  await addBeneficiaries(context, added);
  return found;
}

/** Each takes its money out of the batch's hold, and is then screened like any other payment. */
async function makePayments(
  context: CommandContext,
  batch: Batch,
  items: readonly BatchItem[],
): Promise<void> {
  const found = await withBeneficiaries(context, batch.companyId, items);
  const changes = await unpaidChangesOf(
    context,
    found.map(({ beneficiary }) => beneficiary),
  );
  const towns = new Map<string, string>();
  const orders = [];
  for (const { item, beneficiary: saved } of found) {
    const { details, holdId, feeMinor, currency, minor } = item;
    const beneficiary = { ...saved, city: towns.get(saved.id) ?? saved.city };
    const beneficiaryCity = isLegible(beneficiary.city) ? undefined : details.beneficiary.city;
    await giveTown(context, batch.companyId, saved.id, beneficiaryCity);
    if (beneficiaryCity) towns.set(saved.id, beneficiaryCity);
    orders.push({
      holdId,
      feeMinor,
      amount: { currency, minor },
      beneficiary,
      changedDetails: changes.get(saved.id),
      purpose: { ...details.purpose, beneficiaryCity },
    });
    // Only the first payment to changed details is marked.
    changes.delete(saved.id);
  }

  const ids = (await createFromBatch(context, batch, orders)).map(({ id }) => id);
  const lines = items.map(({ line }) => line);
  await sql`
    update batch_items set payment_id = (${ids}::uuid[])[array_position(${lines}::int[], line)]
    where batch_id = ${batch.id} and line = any(${lines}::int[])`.execute(context.tx);
}

const unprepared = ({ tx }: ReadContext, batchId: string) =>
  tx.selectFrom('batchItems').where('batchId', '=', batchId).where('paymentId', 'is', null).orderBy('line');

/** Turns these rows into payments, or else the next set, after which it asks for another turn. */
async function prepareRows(context: CommandContext, id: string, lines?: readonly number[]): Promise<void> {
  const batch = await batches.lock(context, id);
  if (!can(batch, 'prepared')) return;
  const waiting = unprepared(context, id).selectAll();
  const items = await (lines ? waiting.where('line', 'in', lines) : waiting.limit(SET_SIZE)).execute();
  if (items.length > 0) await makePayments(context, batch, items);

  if (!(await unprepared(context, id).select('line').limit(1).executeTakeFirst()))
    await batches.update(context, batch, advance(batch, 'prepared', context));
  else if (!lines) context.changed({ type: MORE_TO_PREPARE, id, ownerId: batch.companyId });
}

export const prepareBatch: Job = {
  name: 'prepare batch',
  queue: 'bulk',
  on: ['batch.funded', MORE_TO_PREPARE],
  async perform(runner, tenantId, { id }) {
    const { name } = prepareBatch;
    try {
      await runner.runAsSystem(tenantId, name, (context) => prepareRows(context, id));
    } catch (error) {
      if (isOutage(error)) throw error;
      // A row that fails would be first in every later set, so this turn prepares all the others and then fails for it.
      const left = await runner.read(tenantId, SYSTEM, (context) =>
        unprepared(context, id).select('line').execute(),
      );
      if (left.length === 0) throw error;
      const sets = chunk(
        left.map(({ line }) => line),
        SET_SIZE,
      );
      await forEachSet(runner, tenantId, name, sets, (context, lines) => prepareRows(context, id, lines));
    }
  },
};
