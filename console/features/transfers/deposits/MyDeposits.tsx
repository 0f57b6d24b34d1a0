import {
  CLIENT_DEPOSIT_STATUSES,
  DEPOSIT_METHODS,
  depositsFeed,
} from '#shared/modules/transfers/deposits/contract';
import { usePathTo } from '#console/platform/app-definition';
import { showMoney, useFormat } from '#console/platform/hooks/use-format';
import { useUrlFilter } from '#console/platform/hooks/use-url-filter';
import { FilterBar } from '#console/ui/FilterBar';
import { labelsOf, ListExport } from '#console/ui/ListExport';
import { ListRow, LiveList } from '#console/ui/LiveList';
import { Page, Panel } from '#console/ui/Page';
import { ScreenButton } from '#console/ui/ScreenLink';
import { useDepositText } from './messages';
import { DepositStatusChip } from './status';

const COLUMNS = [
  'referenceNo',
  'creationTime',
  'status',
  'method',
  'currencyCode',
  'amount',
  'refunded',
] as const;

export function MyDeposits() {
  const [t, format, pathTo, url] = [
    useDepositText(),
    useFormat(),
    usePathTo(),
    useUrlFilter(CLIENT_DEPOSIT_STATUSES),
  ];
  return (
    <Page
      title={t('deposits')}
      actions={
        <>
          <ListExport
            title={t('deposits')}
            feed={depositsFeed}
            filter={{ ...url.filter, ...url.ranges }}
            columns={COLUMNS}
            labels={{
              status: labelsOf(url.statuses, (status) => t(`status.${status}`)),
              method: labelsOf(DEPOSIT_METHODS, (method) => t(`method.${method}`)),
            }}
          />
          <ScreenButton to="addMoney" variant="contained">
            {t('addMoney')}
          </ScreenButton>
        </>
      }
    >
      <FilterBar ranged url={url} labelOf={(status) => t(`status.${status}`)} />
      <Panel>
        <LiveList feed={depositsFeed} filter={{ ...url.filter, ...url.ranges }} empty={t('none')}>
          {({ id, referenceNo, currencyCode, amount, status, method, creationTime }) => (
            <ListRow
              to={pathTo('deposit', id)}
              flag={currencyCode}
              title={referenceNo}
              subtitle={`${format.shortMoment(creationTime)} · ${t(`method.${method}`)}`}
              amount={showMoney(amount, currencyCode)}
              status={<DepositStatusChip status={status} />}
            />
          )}
        </LiveList>
      </Panel>
    </Page>
  );
}
