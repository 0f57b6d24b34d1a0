import { sightOf } from '#shared/access/sight';
import { verifyLedger } from '#shared/modules/money/ledger/contract';
import { amountOf } from '#shared/money/money';
import type { ReadContext } from '#gateway/platform/commands/context';
import { within, type Read } from '#gateway/platform/commands/in-slices';
import { preparedRead } from '#gateway/platform/http/route';
import type { Module } from '#gateway/platform/module';
import { houseBalances } from '../modules/money/ledger/index.js';
import { compareWithBanks } from '../modules/transfers/reconciliation/index.js';
import { balancesSeen } from './accounts-seen.js';
import { keptRevenueChecks } from './revenue.js';
import { WRONG_CHECKPOINT } from './verify-checks.js';
import { findAllLedgerProblems, problemsOf } from './verify-ledger.js';
import { RUNNING_SUM_CHECKS } from './verify-running-sums.js';
import { describeStranded, findStranded } from './verify-work/index.js';

/** Figures that are kept only to save summing. The books do not rest on them, so a closing does not wait for these. */
async function keptFigureProblems(read: Read): Promise<string[]> {
  const problems = await problemsOf(read, await read(keptRevenueChecks));
  for (const check of RUNNING_SUM_CHECKS) problems.push(...(await problemsOf(read, [check])));
  return problems;
}

async function checkBooks(read: Read) {
  const [ledger, kept] = [await findAllLedgerProblems(read), await keptFigureProblems(read)];
  const stranded = await read(findStranded);
  return {
    problems: [...ledger, ...kept, ...stranded.map(describeStranded)],
    hasWrongCheckpoints: ledger.some((problem) => problem.startsWith(WRONG_CHECKPOINT)),
    strandedRecords: stranded.length,
  };
}

/** Where the books disagree with themselves. */
export const findProblems = async (context: ReadContext) => (await checkBooks(within(context))).problems;

/** Each of its reads holds by itself, so it works while the gateway is live. */
export async function verify(read: Read) {
  const [books, banks] = [await checkBooks(read), await read(compareWithBanks)];
  return { ...books, banks, problems: [...books.problems, ...banks.flatMap(({ problems }) => problems)] };
}

export const verifyReport: Module = {
  routes: [
    preparedRead(
      verifyLedger,
      ({ read }) => verify(read),
      async (context, found) => ({
        ...found,
        houseBalances: balancesSeen(sightOf(context.actor), await houseBalances(context)).map((each) => ({
          account: each.kind,
          currencyCode: each.currency,
          balance: amountOf(each),
        })),
      }),
    ),
  ],
};
