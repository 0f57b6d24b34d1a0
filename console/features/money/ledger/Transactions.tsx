import { Stack, TextField, Typography } from '@mui/material';
import { useParams, useSearchParams } from 'react-router-dom';
import { TRANSACTION_KINDS, transactionsFeed } from '#shared/modules/money/ledger/contract';
import { groupDigits } from '#shared/money/money';
import { usePathTo } from '#console/platform/app-definition';
import { showMoney, useFormat } from '#console/platform/hooks/use-format';
import { labelsOf, ListExport } from '#console/ui/ListExport';
import { ListRow, LiveList } from '#console/ui/LiveList';
import { Page, Panel } from '#console/ui/Page';
import { ScreenButton } from '#console/ui/ScreenLink';
import { NotFound } from '#console/ui/States';
import { useAvailable } from './Balances';
import { useKindText, useLedgerText } from './messages';

const { shape } = transactionsFeed.filter;

/** The currency is in the path, and the dates and the company in the query. */
export function useTransactionFilter() {
  const [params] = useSearchParams();
  const valid = (name: 'from' | 'to' | 'companyId') =>
    shape[name].safeParse(params.get(name) ?? undefined).data;
  return {
    currencyCode: shape.currencyCode.safeParse(useParams().currencyCode).data,
    companyId: valid('companyId'),
    from: valid('from'),
    to: valid('to'),
  };
}

export function DateRange() {
  const [t, [params, setParams]] = [useLedgerText(), useSearchParams()];
  const set = (name: string, value: string) =>
    setParams({ ...Object.fromEntries(params), [name]: value }, { replace: true });
  return (
    <Stack direction="row" role="search" spacing={1} sx={{ maxWidth: 360 }}>
      {(['from', 'to'] as const).map((name) => (
        <TextField
          key={name}
          size="small"
          type="date"
          label={t(name)}
          defaultValue={params.get(name) ?? ''}
          onChange={(event) => set(name, event.target.value)}
          slotProps={{ inputLabel: { shrink: true } }}
        />
      ))}
    </Stack>
  );
}

const COLUMNS = ['creationTime', 'kind', 'record.referenceNo', 'currencyCode', 'amount', 'balance'] as const;

export function Transactions() {
  const [t, format, pathTo, filter] = [useLedgerText(), useFormat(), usePathTo(), useTransactionFilter()];
  const { currencyCode: currency } = filter;
  const [available, kindName] = [useAvailable(currency), useKindText()];
  if (!currency) return <NotFound />;
  return (
    <Page
      back
      title={t('transactions', { currency })}
      subtitle={available && t('available', { amount: showMoney(available, currency) })}
      actions={
        <>
          <ListExport
            title={t('transactions', { currency })}
            feed={transactionsFeed}
            filter={filter}
            columns={COLUMNS}
            labels={{ kind: labelsOf(TRANSACTION_KINDS, kindName) }}
          />
          <ScreenButton to="addMoney" variant="contained" query={{ currency }}>
            {t('addMoney')}
          </ScreenButton>
        </>
      }
    >
      <DateRange />
      <Panel>
        <LiveList feed={transactionsFeed} filter={filter} empty={t('noTransactions')}>
          {({ kind, amount, balance, record, creationTime }) => (
            <ListRow
              to={record ? pathTo(record.kind, record.id) : undefined}
              flag={currency}
              title={kindName(kind)}
              subtitle={[format.shortMoment(creationTime), record?.referenceNo].filter(Boolean).join(' · ')}
              amount={(amount.startsWith('-') ? '' : '+') + groupDigits(amount)}
              status={
                <Typography
                  variant="caption"
                  color="textSecondary"
                  component="p"
                  sx={{ maxWidth: { xs: 104, sm: 'none' }, textAlign: 'right' }}
                >
                  {t('balanceAfter', { amount: groupDigits(balance) })}
                </Typography>
              }
            />
          )}
        </LiveList>
      </Panel>
      <Typography variant="body2" color="textSecondary">
        {t('balanceNote')}
      </Typography>
    </Page>
  );
}
