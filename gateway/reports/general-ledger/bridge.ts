// From each of three other figures to the profit. Every line is worked out for itself, and only rounding is what is left.
import { classOf, isPostedAtClose, isUnrealised, isWorkedOut, type BookAccount } from '#shared/reports/chart';
import type { Books } from './book-days.js';
import type { RiskTerms, Standing } from './shapes.js';
import { sumOf } from '../sums.js';

type Step = readonly [id: string, name: string, minor: bigint];

const isRevenue = (account: BookAccount) => account.endsWith('Revenue');

export function bridgesOf(
  { opening, closing }: Pick<Books, 'opening' | 'closing'>,
  parts: readonly { account: BookAccount; minor: bigint }[],
  postedMinor: bigint,
) {
  const partOf = (counts: (account: BookAccount) => boolean) =>
    sumOf(parts, ({ account, minor }) => (counts(account) ? minor : 0n));
  const change = (of: (standing: Standing) => bigint) =>
    (closing ? of(closing) : 0n) - (opening ? of(opening) : 0n);
  const term = (name: keyof RiskTerms) => change(({ risk }) => risk.terms[name]);
  const bridge = (...steps: Step[]) => {
    const rounding = partOf(() => true) - sumOf(steps, ([, , minor]) => minor);
    return [...steps, ['rounding', 'Rounding', rounding] as const]
      .filter(([, , minor], index) => index === 0 || minor !== 0n)
      .map(([id, name, minor]) => ({ id, name, minor }));
  };

  const revenue = partOf(isRevenue);
  const beyondDealing: Step[] = [
    [
      'ownFunds',
      'Own funds held in other currencies',
      partOf((each) => isWorkedOut(each) && !isPostedAtClose(each)),
    ],
    [
      'otherIncome',
      'Other income',
      partOf((each) => classOf(each) === 'income' && !isRevenue(each) && !isWorkedOut(each)),
    ],
    ['costs', 'Bad debts, errors and other costs', partOf((each) => classOf(each) === 'expenses')],
  ];
  return {
    revenue: bridge(
      ['revenue', 'Revenue', revenue],
      ['trading', 'Realised trading profit', partOf((each) => each === 'tradingProfit')],
      [
        'revaluation',
        'Revaluation of open deals and the position',
        partOf((each) => isUnrealised(each) && isPostedAtClose(each)),
      ],
      ...beyondDealing,
    ),
    risk: bridge(
      ['risk', 'Change in total profit on Risk and hedging', term('risk')],
      ['discounting', 'Discounting of deals that settle later', term('discounting')],
      ['margins', 'Margins at the rates of the days that earned them', term('margins')],
      ['errors', 'Errors in deals that have yet to settle', term('errors')],
      ['lateCovers', 'Covers recorded or changed after their value date', term('lateCovers')],
      ['fees', 'Fees, interest and other revenue', revenue - change(({ risk }) => risk.earnedMinor)],
      ...beyondDealing,
      ['unexplained', 'Not explained: deals and their postings disagree', term('unexplained')],
    ),
    ledger: bridge(
      [
        'ledger',
        'Change in income less expenses on the trial balance',
        change((each) => each.ledgerProfitMinor) + postedMinor,
      ],
      [
        'unposted',
        'Trading profit and revaluation that day close has yet to post',
        partOf(isPostedAtClose) - postedMinor,
      ],
      ['capital', 'Capital held in other currencies', change((each) => each.capitalGainMinor)],
    ),
  };
}
