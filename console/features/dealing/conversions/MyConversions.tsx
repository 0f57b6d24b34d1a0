import type { FilterOf } from '#shared/contract/feed';
import { CONVERSION_STATUSES, conversionsFeed } from '#shared/modules/dealing/conversions/contract';
import { usePathTo } from '#console/platform/app-definition';
import { showMoney, useFormat } from '#console/platform/hooks/use-format';
import { useUrlFilter } from '#console/platform/hooks/use-url-filter';
import { FilterBar } from '#console/ui/FilterBar';
import { ListRow, LiveList } from '#console/ui/LiveList';
import { Page, Panel } from '#console/ui/Page';
import { ScreenButton } from '#console/ui/ScreenLink';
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
          subtitle={`${conversion.type === 'spot' ? format.day(conversion.creationTime) : format.date(conversion.settlementDate)} · ${t('for', { amount: showMoney(conversion.sellAmount, conversion.sellCurrencyCode) })}`}
          amount={showMoney(conversion.buyAmount, conversion.buyCurrencyCode)}
          status={<ConversionStatusChip status={conversion.status} />}
        />
      )}
    </LiveList>
  );
}

export function MyConversions() {
  const t = useConversionText();
  const url = useUrlFilter(CONVERSION_STATUSES);
  return (
    <Page
      title={t('conversions')}
      actions={
        <ScreenButton to="convert" variant="contained">
          {t('convert')}
        </ScreenButton>
      }
    >
      <FilterBar ranged="withValueDate" url={url} labelOf={(status) => t(`status.${status}`)} />
      <Panel>
        <ConversionList filter={{ ...url.filter, ...url.ranges }} />
      </Panel>
    </Page>
  );
}
