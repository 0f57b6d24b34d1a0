// The month worked out again from a pack's own markets, deals, journals and trades. It reads nothing else.
import { setImmediate as nextTurn } from 'node:timers/promises';
import { describeMoney, money, parseMoney, type Money } from '#shared/money/money';
import { WALLET_KINDS } from '../../../modules/money/ledger/index.js';
import { nextDay, type BookDay, type Standing } from '../../general-ledger/index.js';
import { added } from '../../sums.js';
import type { PackFacts } from './format.js';
import type { Tally } from './listings.js';

export interface Results {
  readonly days: readonly BookDay[];
  readonly closing: Standing | undefined;
  /** The profit that day close posted to the ledger. */
  readonly postedMinor: bigint;
}

export async function recompute(facts: PackFacts, tally: Tally): Promise<Results> {
  const given = {
    deals: facts.deals,
    movements: [...tally.movements.values()],
    trades: [...facts.earlierTrades, ...tally.trades.values()],
  };
  const days = [];
  let closing = facts.opening ?? undefined;
  for (const market of facts.markets) {
    const { book, standing } = await nextDay(closing, market, given);
    days.push(book);
    closing = standing;
    await nextTurn();
  }
  return { days, closing, postedMinor: tally.postedMinor };
}

/** Where the reconciliations do not start from the balances that the journals lead to. */
function untiedBalances({ banks, clients }: PackFacts, { closing }: Results): string[] {
  function compare(what: string, stated: readonly Money[], accounts: readonly string[], sign: bigint) {
    const computed = (closing?.balances ?? [])
      .filter(({ account }) => accounts.includes(account))
      .map(({ currency, minor }) => money(currency, -sign * minor));
    return added([...stated, ...computed], ['currency'], ['minor']).map(
      (excess) => `${what} differ by ${describeMoney(excess)} from what the journals lead to.`,
    );
  }
  const cash = banks.map(({ ledger, currencyCode }) => parseMoney(ledger, currencyCode));
  const wallets = clients.map(({ owed, currencyCode }) => parseMoney(owed, currencyCode));
  return [
    ...compare("The bank accounts' ledger balances", cash, ['bank'], -1n),
    ...compare("The clients' balances", wallets, WALLET_KINDS, 1n),
  ];
}

function untiedJournals({ manualJournals }: PackFacts, { manualLines }: Tally): string[] {
  const stated = manualJournals.flatMap(({ referenceNo, currencyCode: currency, lines }) =>
    lines.map(({ account, side, amount }) => {
      const { minor } = parseMoney(amount, currency);
      return { referenceNo, account, currency, minor: side === 'debit' ? minor : -minor };
    }),
  );
  const excesses = added([...manualLines, ...stated], ['referenceNo', 'account', 'currency'], ['minor']);
  return [...new Set(excesses.map(({ referenceNo }) => referenceNo))].map(
    (referenceNo) => `manual-journals.csv: ${referenceNo} is not what journals.csv says that it posted.`,
  );
}

/** No day's sums would take such a row in. */
function strayDays({ markets }: PackFacts, { days }: Tally): string[] {
  return [...days]
    .filter((day) => !markets.some((market) => market.day === day))
    .map((day) => `A journal or a trade is dated ${day}, which is not one of the pack's days.`);
}

/** Where one part of a pack contradicts another. */
export const untied = (facts: PackFacts, tally: Tally, results: Results): string[] => [
  ...untiedBalances(facts, results),
  ...untiedJournals(facts, tally),
  ...strayDays(facts, tally),
];
