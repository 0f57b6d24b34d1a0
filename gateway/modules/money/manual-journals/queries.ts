import { sql } from 'kysely';
import { addDays, type CalendarDate } from '#shared/calendar/date';
import * as contract from '#shared/modules/money/manual-journals/contract';
import { amountOf } from '#shared/money/money';
import { may } from '#gateway/platform/actor';
import { contains } from '#gateway/platform/db/search';
import { feedSource } from '#gateway/platform/feeds/source';
import { mayApprove } from '#gateway/platform/proposals/proposal';
import { stepsOf } from '#gateway/platform/proposals/watch';
import { whichOf } from '#gateway/platform/records/lifecycle';
import { can, proposedJournals, proposerIdOf } from './journal.js';

type Relative = { id: string; referenceNo: string } | null;
const RELATIVE = sql`select jsonb_build_object('id', r.id, 'referenceNo', r.reference_no) from manual_journals as r`;

export const journalRows = feedSource({
  feed: contract.manualJournalsFeed,
  scope: 'tenant',
  topics: ['manualJournal', 'closedDay'],
  // A closing, or a reversal, changes what can be done with other journals.
  totals: true,
  sorts: { staff: { date: 'day' } },
  query(tx, { status, search }) {
    let query = tx
      .selectFrom('manualJournals as m')
      .selectAll('m')
      .select([
        sql<Relative>`(${RELATIVE} where r.id = m.reversal_of_id)`.as('reversalOf'),
        sql<Relative>`(${RELATIVE} where r.reversal_of_id = m.id and r.status not in ('rejected', 'withdrawn'))`.as(
          'reversal',
        ),
        sql<CalendarDate | null>`(select max(day) from closed_days where reopened_by is null)`.as('closedTo'),
        proposedJournals.column('m.id').as('proposal'),
      ]);
    if (status) query = query.where('m.status', 'in', status);
    return search ? query.where(contains(['m.referenceNo', 'm.narration'], search)) : query;
  },
  present(journal, viewer) {
    const [makes, decides] = [contract.proposeJournal, contract.approveJournal].map(({ access }) =>
      may(viewer, access),
    ) as [boolean, boolean];
    const [waits, isOwn] = [can(journal, 'posted'), proposerIdOf(journal) === viewer.id];
    const isClosed = (day: CalendarDate) => journal.closedTo !== null && day <= journal.closedTo;
    const needsNewDate = waits && isClosed(journal.day);
    return {
      ...journal,
      date: journal.day,
      amount: amountOf(journal),
      currencyCode: journal.currency,
      needsNewDate,
      proposedBy: journal.timeline[0]?.by ?? null,
      approvedBy: stepsOf(journal, 'posted')[0]?.by ?? null,
      creationTime: journal.createdAt.toISOString(),
      version: journal.timeline.length,
      timeline: [...journal.timeline],
      allowedActions: whichOf({
        approve: decides && !needsNewDate && mayApprove(journal.proposal, viewer),
        reject: waits && decides && !isOwn,
        withdraw: waits && isOwn && (makes || decides),
        redate: waits && makes,
        reverse:
          makes &&
          can(journal, 'reversed') &&
          journal.reversal === null &&
          !(journal.reversesOn !== null && isClosed(addDays(journal.reversesOn, -1))),
      }),
    };
  },
});
