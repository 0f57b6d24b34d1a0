import { nameOf } from '#shared/contract/endpoint';
import { closeDay, listClosedDays, reopenDay } from '#shared/reports/books';
import * as contract from '#shared/reports/general-ledger';
import type { Period } from '#shared/reports/period';
import { giveClosingRate } from '#shared/reports/valuation';
import type { ReadContext } from '#gateway/platform/commands/context';
import { command, commandOn, read, readList, streamed } from '#gateway/platform/http/route';
import type { Module, Platform } from '#gateway/platform/module';
import { closedDayRows, reopenBooks } from '../../modules/money/ledger/index.js';
import { closingMarketOn, giveRate } from '../valuation/index.js';
import { accountCodesOf, presentAccountCodes, setAccountCodes } from './account-codes.js';
import { balanceSheetOf } from './balance-sheet.js';
import { booksAhead, booksOf, discardDays, keepEndedDays } from './book-days.js';
import { closeBooks } from './day-close.js';
import { journalFile, linesOf, xeroPeriodsOf } from './journal.js';
import { profitOf } from './profit.js';

export { accountCodesOf } from './account-codes.js';
export { booksOf, discardDays, keepDays, keepEndedDays, type Books } from './book-days.js';
export { bridgesOf } from './bridge.js';
export { closeBooks } from './day-close.js';
export { nextDay } from './day.js';
export { factsOf, SOURCE_OF_JOURNAL } from './facts.js';
export { bookedIn, firstDayOf } from './first-day.js';
export { facts, movement, standing } from './shapes.js';
export type { BookDay, Facts, Movement, Standing } from './shapes.js';

const journalOf = async (context: ReadContext, period: Period) => ({
  ...(await booksOf(context, period)),
  ...(await accountCodesOf(context)),
});

export function generalLedger({ runner }: Platform): Module {
  return {
    answers: [booksAhead],
    feeds: [closedDayRows],
    schedules: [keepEndedDays],
    routes: [
      read(contract.getProfit, (context, { query }) => profitOf(context, query, query.by)),
      read(contract.getBalanceSheet, (context, { query }) => balanceSheetOf(context, query.day)),
      read(contract.getJournalLines, async (context, { query }) => {
        const journal = await journalOf(context, query);
        return { ...journal.basis, lines: linesOf(journal), xeroPeriods: xeroPeriodsOf(journal) };
      }),
      streamed(contract.downloadJournal, async (call, { query }) => {
        const journal = await call.read((context) => journalOf(context, query));
        const action = nameOf(contract.downloadJournal);
        await runner.audit(call.tenantId, { actor: call.actor, action, outcome: 'done', details: query });
        return journalFile(journal, query);
      }),
      read(contract.getAccountCodes, presentAccountCodes),
      command(contract.setAccountCodes, async (context, { body }) => {
        await setAccountCodes(context, body);
        return presentAccountCodes(context);
      }),
      command(giveClosingRate, async (context, { body }) => {
        await giveRate(context, body);
        await discardDays(context, body.day);
        return closingMarketOn(context, body.day);
      }),
      readList(closedDayRows, listClosedDays),
      commandOn(closedDayRows, closeDay, (context, { body }) => closeBooks(context, body.day)),
      commandOn(closedDayRows, reopenDay, (context, { params, body }) =>
        reopenBooks(context, params.id, body.reason),
      ),
    ],
  };
}
