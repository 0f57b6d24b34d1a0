import {
  CONVERSION_STATUSES,
  CONVERSION_TYPES,
  conversionsFeed,
} from '#shared/modules/dealing/conversions/contract';
import { useUrlFilter } from '#console/platform/hooks/use-url-filter';
import { FilterBar } from '#console/ui/FilterBar';
import { labelsOf, ListExport } from '#console/ui/ListExport';
import { Page, Panel } from '#console/ui/Page';
import { ScreenButton } from '#console/ui/ScreenLink';
import { useConversionText } from './messages';
import { ConversionList } from './ConversionList';

const COLUMNS = [
  'referenceNo',
  'creationTime',
  'type',
  'status',
  'sellCurrencyCode',
  'sellAmount',
  'buyCurrencyCode',
  'buyAmount',
  'exchangeRate',
  'settlementDate',
  'settledOn',
  'userName',
  'comment',
] as const;

export function MyConversions() {
  const t = useConversionText();
  const url = useUrlFilter(CONVERSION_STATUSES);
  return (
    <Page
      title={t('conversions')}
      actions={
        <>
          <ListExport
            title={t('conversions')}
            feed={conversionsFeed}
            filter={{ ...url.filter, ...url.ranges }}
            columns={COLUMNS}
            labels={{
              status: labelsOf(url.statuses, (status) => t(`status.${status}`)),
              type: labelsOf(CONVERSION_TYPES, (type) => t(`product.${type}`)),
            }}
          />
          <ScreenButton to="convert" variant="contained">
            {t('convert')}
          </ScreenButton>
        </>
      }
    >
      <FilterBar ranged="withValueDate" url={url} labelOf={(status) => t(`status.${status}`)} />
      <Panel>
        <ConversionList filter={{ ...url.filter, ...url.ranges }} />
      </Panel>
    </Page>
  );
}
