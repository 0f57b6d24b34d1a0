import type { CommandContext } from '#gateway/platform/commands/context';
import { tenantOf } from '../../../parties/tenants/index.js';
import type { BankCredit } from '../../bank-formats/index.js';
import { advance, isInWallet, isUnderReview } from '../deposit.js';
import { withNews } from '../origin.js';
import { deposits } from '../store.js';
import { screenAgain } from './admit.js';

/** The bank tells again of a credit that is in the books, and may now say where it came from. Its account stays as it was. */
export async function learnOrigin(context: CommandContext, credit: BankCredit): Promise<void> {
  const { tx } = context;
  const line = await tx
    .selectFrom('bankCredits')
    .selectAll()
    .where('bankReference', '=', credit.bankReference)
    .executeTakeFirst();
  const payerDetails = line && withNews(line, credit, (await tenantOf(context)).countryCode);
  if (!payerDetails) return;
  const { id, referenceNo, depositId, status } = line;
  if (depositId !== null && (status === 'matched' || status === 'allocated')) {
    const deposit = await deposits.lock(context, depositId);
    const told = { ...advance(deposit, 'bankReported', context), payerDetails };
    await deposits.update(
      context,
      deposit,
      isInWallet(told) || isUnderReview(told) ? await screenAgain(context, told) : told,
    );
  }
  await tx
    .updateTable('bankCredits')
    .set({ payerDetails: JSON.stringify(payerDetails) })
    .where('id', '=', id)
    .execute();
  context.changed({ type: 'bankCredit.traced', id, staffOnly: true, after: { referenceNo, payerDetails } });
}
