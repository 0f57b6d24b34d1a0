// A day's postings, as the general ledger takes them in.
import { partition } from 'es-toolkit/array';
import { isMonetary } from '#shared/reports/chart';
import { added, shared } from '../sums.js';
import type { Valuer } from '../valuation/index.js';
import type { Movement, Standing } from './shapes.js';

type Undated = Omit<Movement, 'day'>;

const NO_BUSINESS = { pair: null, product: null, dealer: null, source: null };

const summed = (movements: readonly Undated[]) =>
  added(movements, ['account', 'pair', 'product', 'dealer', 'currency', 'source'], ['minor']);

/** The ledger has one account for providers. In each currency, its balance is an asset or else a liability. */
function owedToProviders(balances: Standing['balances'], movements: readonly Undated[]): Undated[] {
  const owed = balances.filter(({ account }) => account === 'owedToProviders');
  const all = [...owed, ...[...balances, ...movements].filter(({ account }) => account === 'provider')];
  const toMove = [
    ...added(all, ['currency'], ['minor']).filter(({ minor }) => minor > 0n),
    ...owed.map(({ currency, minor }) => ({ currency, minor: -minor })),
  ];
  return toMove.flatMap(({ currency, minor }): Undated[] => [
    { ...NO_BUSINESS, account: 'owedToProviders', currency, minor },
    { ...NO_BUSINESS, account: 'provider', currency, minor: -minor },
  ]);
}

/** Profit or capital in a currency with no rate waits for its first, or all its worth would then look like a gain. */
export function businessOf(before: Standing | undefined, postings: readonly Movement[], valuer: Valuer) {
  const all = [...(before?.waiting ?? []), ...postings];
  const [movements, waiting] = partition(
    summed([...all, ...owedToProviders(before?.balances ?? [], all)]),
    ({ account, currency }) => isMonetary(account) || valuer.hasRate(currency),
  );
  return {
    movements: shared(
      movements,
      ({ account, currency }) => account + currency,
      (each) => valuer.worthOf(each),
    ),
    waiting,
  };
}
