import { beneficiariesFeed, updateBeneficiary } from '#shared/modules/transfers/beneficiaries/contract';

import { usePathTo } from '#console/platform/app-definition';
import { useMay } from '#console/platform/hooks/context';
import { useUrlFilter } from '#console/platform/hooks/use-url-filter';
import { FilterBar } from '#console/ui/FilterBar';
import { ListExport } from '#console/ui/ListExport';
import { ListRow, LiveList } from '#console/ui/LiveList';
import { Page, Panel } from '#console/ui/Page';
import { ScreenButton } from '#console/ui/ScreenLink';
import { useBeneficiaryText } from './messages';
import { BeneficiaryChip } from './PayeeCheck';

const COLUMNS = [
  'name',
  'nickname',
  'countryCode',
  'currencyCode',
  'bankName',
  'bankCode',
  'accountNumber',
  'address',
  'city',
  'postcode',
  'email',
] as const;

export function Beneficiaries() {
  const [t, pathTo, url] = [useBeneficiaryText(), usePathTo(), useUrlFilter()];
  const mayEdit = useMay()(updateBeneficiary.access);
  return (
    <Page
      title={t('title')}

      actions={
        <>
          <ListExport
            title={t('title')}
            feed={beneficiariesFeed}
            filter={{ search: url.filter.search, sort: 'name' }}
            columns={COLUMNS}
          />
          <ScreenButton to="addBeneficiary" variant="contained">
            {t('add')}
          </ScreenButton>
        </>
      }
    >
      <FilterBar url={url} />
      <Panel>
        <LiveList
          feed={beneficiariesFeed}
          filter={{ search: url.filter.search, sort: 'name' }}
          empty={t('none')}
        >
          {({ id, name, nickname, countryCode, currencyCode, bankName, accountNumber, ...rest }) => (
            <ListRow
              to={mayEdit ? pathTo('beneficiary', id) : undefined}
              flag={countryCode}
              title={nickname ? `${name} (${nickname})` : name}
              subtitle={`${bankName} ${accountNumber}`}
              amount={currencyCode}
              status={<BeneficiaryChip beneficiary={rest} />}
            />
          )}
        </LiveList>
      </Panel>
    </Page>
  );
}
