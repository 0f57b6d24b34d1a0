import { Stack, Typography } from '@mui/material';
import {
  addFundingAccount,
  FUNDING_ACCOUNT_STATUSES,
  fundingAccountsFeed,
} from '#shared/modules/transfers/bank-accounts/contract';
import { useMay } from '#console/platform/hooks/context';
import { useRows } from '#console/platform/hooks/use-feed';
import { Page, Panel } from '#console/ui/Page';
import { Empty, WhenLoaded } from '#console/ui/States';
import { FundingActions, FundingFacts, Statements } from './FundingActions';
import { AddAccount } from './FundingForms';
import { useAccountText } from './messages';
import { FundingStatusChip } from './status';
import { Whitelist } from './Whitelist';

const SHOWN = FUNDING_ACCOUNT_STATUSES.filter((status) => status !== 'cancelled');

/** A client's own accounts. Staff name the company, and see its whitelist too. */
export function FundingAccounts({ companyId }: { companyId?: string }) {
  const [t, may] = [useAccountText(), useMay()];
  return (
    <Stack spacing={2} sx={{ maxWidth: 720 }}>
      <Stack
        direction="row"
        sx={{ alignItems: 'center', justifyContent: 'space-between', gap: 1.5, flexWrap: 'wrap' }}
      >
        <Typography variant="body2" color="textSecondary" sx={{ flex: '1 1 260px' }}>
          {companyId ? "The client's own accounts. Money from a verified one is expected." : t('fundingHint')}
        </Typography>
        {may(addFundingAccount.access) && <AddAccount companyId={companyId} />}
      </Stack>
      <WhenLoaded loaded={useRows(fundingAccountsFeed, { companyId, status: SHOWN })} rows={2}>
        {(accounts) =>
          accounts.length === 0 ? (
            <Panel>
              <Empty>{t('noFunding')}</Empty>
            </Panel>
          ) : (
            accounts.map((account) => (
              <Panel
                key={account.id}
                title={[account.bankName, account.currencyCode, account.isDefault && t('isDefault')]
                  .filter(Boolean)
                  .join(' · ')}
                action={<FundingStatusChip status={account.status} />}
              >
                <FundingFacts account={account} />
                <Statements account={account} />
                <Stack direction="row" sx={{ gap: 1, flexWrap: 'wrap', mt: 1.5 }}>
                  <FundingActions account={account} />
                </Stack>
              </Panel>
            ))
          )
        }
      </WhenLoaded>
      {companyId && <Whitelist companyId={companyId} />}
    </Stack>
  );
}

export function MyFundingAccounts() {
  return (
    <Page title={useAccountText()('fundingAccounts')}>
      <FundingAccounts />
    </Page>
  );
}
