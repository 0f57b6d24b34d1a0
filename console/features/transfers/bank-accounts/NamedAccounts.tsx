import { Box, Stack, Typography } from '@mui/material';
import { virtualAccountsFeed } from '#shared/modules/transfers/bank-accounts/contract';
import { useRows } from '#console/platform/hooks/use-feed';
import { useUrlFilter } from '#console/platform/hooks/use-url-filter';
import { Fact, Facts } from '#console/ui/Facts';
import { FilterBar } from '#console/ui/FilterBar';
import { Page, Panel } from '#console/ui/Page';
import { Empty, WhenLoaded } from '#console/ui/States';
import { useAccountText } from './messages';
import { NamedActions, OpenAccount, type NamedAccount } from './NamedActions';
import { ReceivingFacts } from './ReceivingFacts';
import { NamedStatusChip } from './status';

function Card({ account }: { account: NamedAccount }) {
  const t = useAccountText();
  const { kind, status, details, holderName } = account;
  return (
    <Panel title={t(`kind.${kind}`)} action={<NamedStatusChip status={status} />}>
      <Facts>
        {details ? <ReceivingFacts details={details} /> : <Fact label={t('holder')}>{holderName}</Fact>}
      </Facts>
      {status === 'requested' && (
        <Typography variant="body2" color="textSecondary">
          {t('awaitingBank')}
        </Typography>
      )}
      {account.pendingPayId && (
        <Typography variant="body2" color="textSecondary">
          {t('awaitingPayId', { payId: account.pendingPayId })}
        </Typography>
      )}
      <Stack direction="row" sx={{ gap: 1, flexWrap: 'wrap', mt: 1.5 }}>
        <NamedActions account={account} />
      </Stack>
    </Panel>
  );
}

export function NamedAccounts() {
  const [t, url] = [useAccountText(), useUrlFilter()];
  return (
    <Page title={t('namedAccounts')} subtitle={t('namedHint')} actions={<OpenAccount />}>
      <FilterBar url={url} />
      <WhenLoaded
        loaded={useRows(virtualAccountsFeed, {
          search: url.filter.search,
          status: ['requested', 'active'],
          sort: 'creationTime',
        })}
      >
        {(accounts) =>
          accounts.length === 0 ? (
            <Panel>
              <Empty>{t('noNamed')}</Empty>
            </Panel>
          ) : (
            <Box
              sx={{
                display: 'grid',
                gap: 2,
                alignItems: 'start',
                gridTemplateColumns: 'repeat(auto-fill, minmax(min(100%, 420px), 1fr))',
              }}
            >
              {accounts.map((account) => (
                <Card key={account.id} account={account} />
              ))}
            </Box>
          )
        }
      </WhenLoaded>
    </Page>
  );
}
