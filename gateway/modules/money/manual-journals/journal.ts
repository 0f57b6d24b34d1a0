import type { CalendarDate } from '#shared/calendar/date';
import {
  JOURNAL_STEPS,
  journalRefusals,
  type JournalLine,
  type JournalStatus,
  type JournalStep,
} from '#shared/modules/money/manual-journals/contract';
import { least, money, parseMoney, type Money } from '#shared/money/money';
import type { TableOf } from '#gateway/platform/db/tables';
import { proposalStore } from '#gateway/platform/proposals/store';
import { proposesItself, stepsOf } from '#gateway/platform/proposals/watch';
import { lifecycle, type Tracked } from '#gateway/platform/records/lifecycle';
import { recordStore } from '#gateway/platform/records/record-store';
import { house, transfer, type Transfer } from '../ledger/index.js';

/** Stands where a company's id would, so that manual journals change one at a time and hold up nothing else. */
export const BOOKS_ID = 'ffffffff-ffff-ffff-ffff-fffffffffffe';

/** Its money is the sum of its debits. */
export interface ManualJournal extends Tracked<JournalStatus, JournalStep>, Money {
  readonly day: CalendarDate;
  readonly narration: string;
  readonly lines: JournalLine[];
  readonly reversesOn: CalendarDate | null;
  readonly hasReversedItself: boolean;
  readonly reversalOfId: string | null;
}

declare module '#gateway/platform/db/tables' {
  interface Tables {
    manualJournals: TableOf<ManualJournal, 'timeline' | 'lines'>;
  }
}

export const { can, advance, require } = lifecycle<ManualJournal>({
  proposed: { from: ['pendingApproval'] },
  redated: { from: ['pendingApproval'] },
  posted: { from: ['pendingApproval'], to: 'posted' },
  // An accrual that has been put right still reverses itself, and so does its reversal.
  reversedItself: { from: ['posted', 'reversed'] },
  reversed: { from: ['posted'], to: 'reversed' },
  rejected: { from: ['pendingApproval'], to: 'rejected' },
  withdrawn: { from: ['pendingApproval'], to: 'withdrawn' },
});

export const proposerIdOf = ({ timeline }: ManualJournal) => timeline[0]?.byId;

export const opposite = (lines: readonly JournalLine[]): JournalLine[] =>
  lines.map((line) => ({ ...line, side: line.side === 'debit' ? 'credit' : 'debit' }));

/** Each debit takes from the credits in their order: 70 and 30 against 60 and 40 make 60, 10 and 30. */
export function transfersOf(lines: readonly JournalLine[], currency: string): Transfer[] {
  const onSide = (side: JournalLine['side']) =>
    lines
      .filter((line) => line.side === side)
      .map(({ account, amount }) => ({ account: house(account), left: parseMoney(amount, currency).minor }));
  const credits = onSide('credit');
  return onSide('debit').flatMap((debit) =>
    credits.map((credit) => {
      const minor = least(debit.left, credit.left);
      debit.left -= minor;
      credit.left -= minor;
      return transfer(debit.account, credit.account, money(currency, minor));
    }),
  );
}

export const proposedJournals = proposalStore(['manualJournal'], {
  refusals: { made: journalRefusals.journalIsYours },
});

export const manualJournals = recordStore<ManualJournal>({
  table: 'manualJournals',
  topic: 'manualJournal',
  jsonColumns: ['lines'],
  staffOnlySteps: JOURNAL_STEPS,
  proposals: [
    proposesItself(proposedJournals, {
      rejectedBy: ['rejected', 'withdrawn'],
      waitOf: (journal) =>
        journal.status === 'pendingApproval'
          ? {
              companyId: null,
              madeBy: stepsOf(journal, 'proposed', 'redated'),
              summary: journal.narration,
              figures: { Amount: journal, Date: journal.day, 'Reverses on': journal.reversesOn },
            }
          : undefined,
    }),
  ],
});
