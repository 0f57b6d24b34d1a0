import { addDays, lastDayOfMonth } from '#shared/calendar/date';
import { dateIn } from '#shared/calendar/zone';
import type { ManualAccount } from '#shared/modules/money/manual-journals/contract';
import { approveJournal, proposeJournal } from '../../modules/money/manual-journals/index.js';
import type { DemoPart } from '../part.js';
import type { Stage } from '../stage.js';

interface Entry {
  readonly narration: string;
  readonly debit: ManualAccount;
  readonly credit: ManualAccount;
  readonly amount: string;
  readonly reversesNextMonth?: true;
}

function propose(stage: Stage, { narration, debit, credit, amount, reversesNextMonth }: Entry) {
  return stage.as('treasury', (context) => {
    const date = dateIn(stage.tenant.timeZone, context.now);
    return proposeJournal(context, {
      date,
      narration,
      currencyCode: stage.tenant.baseCurrency,
      reversesOn: reversesNextMonth && addDays(lastDayOfMonth(date), 1),
      lines: [
        { account: debit, side: 'debit', amount, description: '' },
        { account: credit, side: 'credit', amount, description: '' },
      ],
    });
  });
}

export const monthEndDemo: DemoPart = {
  async firstThing(stage) {
    const { id } = await propose(stage, {
      narration: 'Audit fee for the month, not yet invoiced',
      debit: 'otherExpenses',
      credit: 'accruals',
      amount: '1500',
      reversesNextMonth: true,
    });
    await stage.as('admin', (context) => approveJournal(context, id));
  },

  async today(stage) {
    await propose(stage, {
      narration: 'Market data used and not yet invoiced',
      debit: 'otherExpenses',
      credit: 'accruals',
      amount: '640',
    });
  },
};
