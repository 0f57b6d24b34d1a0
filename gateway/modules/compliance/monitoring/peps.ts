// Public office is no offence. A match with a politically exposed person asks for a review, and holds nothing.
import type { Hit } from '#shared/modules/compliance/monitoring/contract';
import type { CommandContext } from '#gateway/platform/commands/context';
import { mayBeSameParty } from '../screening/index.js';
import type { Alert } from './alert.js';
import { raiseAlert } from './commands/raise.js';

type Subject = Pick<Alert, 'companyId' | 'clientName' | 'subjectKind' | 'subjectId' | 'subjectReferenceNo'>;

export const isPep = ({ entry }: Hit) => entry.isPep === true;

/** One who is under review, or was confirmed, is not raised again when the list changes its words. */
export async function reviewPeps(
  context: CommandContext,
  subject: Subject,
  found: readonly Hit[],
): Promise<void> {
  if (found.length === 0) return;
  await context.lockCompany(subject.companyId);
  const earlier = await context.tx
    .selectFrom('alerts')
    .select('hits')
    .where((where) => where.and({ subjectId: subject.subjectId, queue: 'retrospective' }))
    .where('status', 'in', ['open', 'escalated'])
    .execute();
  const raised = earlier.flatMap(({ hits }) => hits);
  const hits = found.filter(
    (hit) => !raised.some((each) => mayBeSameParty({ ...each, entryHash: hit.entryHash }, hit)),
  );
  const counterpartyName = hits[0]?.party.name;
  if (counterpartyName)
    await raiseAlert(context, { ...subject, queue: 'retrospective', hits, counterpartyName });
}
