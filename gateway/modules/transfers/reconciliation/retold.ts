// One credit often comes twice, as a notice or a bare report and then in a full statement. Either may be the one with its origin.
import { sql } from 'kysely';
import type { CommandContext } from '#gateway/platform/commands/context';
import { reaction } from '#gateway/platform/jobs/job';
import { tenantOf } from '../../parties/tenants/index.js';
import type { BankCredit } from '../bank-formats/index.js';
import { detailsOfPayer, learnOrigin, withNews } from '../deposits/index.js';
import { creditOn, payerOn, type Worded } from './credits.js';

const RETOLD = 'reconciliation.retold';

type Told = Pick<BankCredit, 'payerAccount' | 'payerDetails' | 'paymentReference'>;

/** Keeps on a known line what another word of it adds. */
export async function retell(
  context: CommandContext,
  line: Worded & { id: string },
  told: Told,
): Promise<void> {
  const known = payerOn(line);
  const retold = withNews(
    { ...known, payerDetails: detailsOfPayer(known) },
    told,
    (await tenantOf(context)).countryCode,
  );
  if (!retold) return;
  await context.tx
    .updateTable('statementLines')
    .set({ details: sql`details || ${JSON.stringify({ retold })}::jsonb` })
    .where('id', '=', line.id)
    .execute();
  context.changed({ type: RETOLD, id: line.id, staffOnly: true });
}

/** For a line whose money a notice has already brought in. */
export async function followNotice(context: CommandContext, line: Worded & { id: string }): Promise<void> {
  if (withNews({}, payerOn(line), (await tenantOf(context)).countryCode))
    context.changed({ type: RETOLD, id: line.id, staffOnly: true });
}

/** A job of its own, since it locks the client. */
export const passOnOrigin = reaction("learn a payer's origin", [RETOLD], async (context, id) => {
  const line = await context.tx
    .selectFrom('statementLines')
    .selectAll()
    .where('id', '=', id)
    .executeTakeFirstOrThrow();
  if (line.creditReference !== null)
    await learnOrigin(context, { ...creditOn(line), bankReference: line.creditReference });
});
