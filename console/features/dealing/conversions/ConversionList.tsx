import type { FilterOf } from '#shared/contract/feed';
import { conversionsFeed } from '#shared/modules/dealing/conversions/contract';
import { usePathTo } from '#console/platform/app-definition';
import { showMoney, useFormat } from '#console/platform/hooks/use-format';
import { ListRow, LiveList } from '#console/ui/LiveList';
import { useConversionText } from './messages';
import { ConversionStatusChip } from './status';

export function ConversionList({ filter }: { filter: FilterOf<typeof conversionsFeed> }) {
  const [t, format, pathTo] = [useConversionText(), useFormat(), usePathTo()];
  return (
    <LiveList feed={conversionsFeed} filter={filter} empty={t('none')}>
      {(conversion) => (
        <ListRow
          to={pathTo('conversion', conversion.id)}
          flag={conversion.buyCurrencyCode}
          title={`${conversion.sellCurrencyCode} → ${conversion.buyCurrencyCode}${conversion.type === 'spot' ? '' : ` · ${t(`product.${conversion.type}`)}`}`}
          subtitle={`${conversion.type === 'spot' && !conversion.settledOn ? format.day(conversion.creationTime) : format.date(conversion.settledOn ?? conversion.settlementDate)} · ${t('for', { amount: showMoney(conversion.sellAmount, conversion.sellCurrencyCode) })}`}
          amount={showMoney(conversion.buyAmount, conversion.buyCurrencyCode)}
          status={<ConversionStatusChip status={conversion.status} />}
        />
      )}
    </LiveList>
  );
}
