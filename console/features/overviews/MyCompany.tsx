import { Alert, Typography } from '@mui/material';
import { fundingAccountsFeed } from '#shared/modules/transfers/bank-accounts/funding-accounts';
import { companiesFeed } from '#shared/modules/parties/clients/contract';
import { useMay, useTenant } from '#console/platform/hooks/context';
import { useRows } from '#console/platform/hooks/use-feed';
import { Page, Panel } from '#console/ui/Page';
import { WhenLoaded } from '#console/ui/States';
import { UrlTabs } from '#console/ui/UrlTabs';
import { MyDerivativeStanding } from '../dealing/derivative-terms/Disclosure';
import { FundingAccounts } from '../transfers/bank-accounts/FundingAccounts';
import { CompanyFacts, EditCompany } from '../parties/clients/CompanyFacts';
import { Contacts } from '../parties/clients/Contacts';
import { useClientText } from '../parties/clients/messages';

function Details() {
  const t = useClientText();
  const { supportEmail } = useTenant();
  return (
    <WhenLoaded loaded={useRows(companiesFeed, {})}>
      {([company]) =>
        company && (
          <>
            {company.status === 'inactive' && <Alert severity="warning">{t('notActive')}</Alert>}
            <Panel title={t('details')} action={<EditCompany company={company} />}>
              <CompanyFacts company={company} />
              <Typography variant="body2" color="textSecondary" sx={{ mt: 1 }}>
                {t('askManager', { who: company.accountManager?.name ?? supportEmail })}
              </Typography>
            </Panel>
            <Contacts company={company} />
            <MyDerivativeStanding />
          </>
        )
      }
    </WhenLoaded>
  );
}

export function MyCompany() {
  const [t, may] = [useClientText(), useMay()];
  return (
    <Page title={t('myCompany')}>
      <UrlTabs
        tabs={[
          { id: '1', label: t('detailsTab'), content: <Details /> },
          may(fundingAccountsFeed.access) && {
            id: '2',
            label: t('accountsTab'),
            content: <FundingAccounts />,
          },
        ]}
      />
    </Page>
  );
}
