import { amountOf, money } from '#shared/money/money';
import { baseOf, counterOf } from '#shared/money/pair';
import { positionsFeed } from '#shared/treasury/contract';
import { feedSource } from '#gateway/platform/feeds/source';

export const positionRows = feedSource({
  feed: positionsFeed,
  scope: 'tenant',
  topics: ['trade'],
  totals: true,
  query: (tx) =>
    tx
      .selectFrom('trades')
      .select(({ fn }) => [
        'pair as id',
        fn.min('seq').as('seq'),
        fn.count<bigint>('dealId').distinct().filterWhere('companyId', 'is not', null).as('deals'),
        fn.sum<string>('baseMinor').as('base'),
        fn.sum<string>('counterMinor').as('counter'),
        fn.sum<string>('baseSpreadMinor').as('baseSpread'),
        fn.sum<string>('counterSpreadMinor').as('counterSpread'),
      ])
      .groupBy('pair'),
  present({ id, deals, base, counter, baseSpread, counterSpread }) {
    const inBase = (minor: string) => amountOf(money(baseOf(id), BigInt(minor)));
    const inCounter = (minor: string) => amountOf(money(counterOf(id), BigInt(minor)));
    return {
      id,
      currencyPair: id,
      deals: Number(deals),
      baseAmount: inBase(base),
      counterAmount: inCounter(counter),
      baseSpread: inBase(baseSpread),
      counterSpread: inCounter(counterSpread),
    };
  },
});
