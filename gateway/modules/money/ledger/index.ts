import {
  getBalance,
  listBalances,
  rebuildCheckpoints as rebuildCall,
} from '#shared/modules/money/ledger/contract';
import { companyActedFor } from '#gateway/platform/acting-for';
import { command, read, readList } from '#gateway/platform/http/route';
import type { Module } from '#gateway/platform/module';
import { answers } from './answers.js';
import { checkpointHouse, rebuildCheckpoints } from './house-balances.js';
import { balanceRows, presentWallet, walletOf } from './queries.js';
import { forgetVerified } from './verified.js';

export { bank, house, transfer, wallet, WALLET_KINDS } from './accounts.js';
export type { Account, HouseKind, Transfer } from './accounts.js';
export { booksAfter, reopenDaysAhead } from './ahead.js';
export { causeColumns, journalName } from './cause.js';
export type { Cause, CauseColumns, CauseKind, CauseSort, StepOf } from './cause.js';
export { closeApart, closedDayRows, closeDays, closingMids, holdBooks, reopenBooks } from './closed-days.js';
export { holdClosedDay, lastClosedDay, lastEndedDay, requireOpenDay } from './closed-days.js';
export {
  checkpointsAfter,
  followFromPostings,
  houseBalances,
  houseLedger,
  wholeLedger,
} from './house-balances.js';
export { lastVerified, movedAfter, NOTHING_VERIFIED, saveVerified, settledMarks } from './verified.js';
export { takeUnverifiedIds, unverifiedIds, type AccountSum, type Marks, type Verified } from './verified.js';
export { firstMoveInDay, requireValueDate, valuedBefore, valuedNoLaterThan } from './value-dates.js';
export { post } from './post.js';
export { finalDays } from './questions.js';
export { availableMinor, walletOf, walletsOf } from './queries.js';

export const ledgerModule: Module = {
  answers,
  feeds: [balanceRows],
  routes: [
    readList(balanceRows, listBalances),
    command(rebuildCall, async (context) => {
      await forgetVerified(context);
      return { discarded: await rebuildCheckpoints(context) };
    }),
    read(getBalance, async (context, { query: { companyId: named, currencyCode } }) => {
      const companyId = await companyActedFor(context, named);
      return presentWallet(companyId, currencyCode, await walletOf(context, companyId, currencyCode));
    }),
  ],
  schedules: [
    {
      name: 'checkpoint house balances',
      everyMs: 3_600_000,
      run: (runner, tenantId) => runner.runAsSystem(tenantId, 'checkpoint house balances', checkpointHouse),
    },
  ],
};
