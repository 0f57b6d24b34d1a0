import { customersFeed } from '#shared/modules/parties/customers/contract';
import type { RowOf } from '#shared/contract/feed';
import { usePathTo } from '#console/platform/app-definition';
import { useUrlFilter } from '#console/platform/hooks/use-url-filter';
import { FilterBar } from '#console/ui/FilterBar';
import { ListExport } from '#console/ui/ListExport';
import { ListRow, LiveList } from '#console/ui/LiveList';
import { Page, Panel } from '#console/ui/Page';
import { ScreenButton } from '#console/ui/ScreenLink';
import { StatusChip } from '#console/ui/StatusChip';
import { useCustomerText } from './messages';

export function Readiness({ missingProofs }: Pick<RowOf<typeof customersFeed>, 'missingProofs'>) {
  const t = useCustomerText();
  return missingProofs.length === 0 ? (
    <StatusChip tone="good" label={t('ready')} />
  ) : (
    <StatusChip tone="attention" label={t('incomplete')} />
  );
}

const COLUMNS = [
  'name',
  'natureOfBusiness',
  'countryCode',
  'address',
  'city',
  'postcode',
  'creationTime',
] as const;

export function Customers() {
  const [t, pathTo, url] = [useCustomerText(), usePathTo(), useUrlFilter()];
  return (
    <Page
      title={t('title')}
      subtitle={t('subtitle')}
      actions={
        <>
          <ListExport
            title={t('title')}
            feed={customersFeed}
            filter={{ search: url.filter.search, sort: 'name' }}
            columns={COLUMNS}
          />
          <ScreenButton to="addCustomer" variant="contained">
            {t('add')}
          </ScreenButton>
        </>
      }
    >
      <FilterBar url={url} />
      <Panel>
        <LiveList feed={customersFeed} filter={{ search: url.filter.search, sort: 'name' }} empty={t('none')}>
          {({ id, name, type, natureOfBusiness, countryCode, missingProofs }) => (
            <ListRow
              to={pathTo('customer', id)}
              flag={countryCode}
              title={name}
              subtitle={`${t(type)} · ${natureOfBusiness}`}
              status={<Readiness missingProofs={missingProofs} />}
            />
          )}
        </LiveList>
      </Panel>
    </Page>
  );
}
