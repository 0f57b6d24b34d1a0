import { Stack, Typography } from '@mui/material';
import { amlSettingsFeed } from '#shared/modules/compliance/due-diligence/contract';
import { fundingAccountsFeed } from '#shared/modules/transfers/bank-accounts/funding-accounts';
import { companiesFeed, type CompanyStep } from '#shared/modules/parties/clients/contract';
import { conversionsFeed } from '#shared/modules/dealing/conversions/contract';
import { balancesFeed } from '#shared/modules/money/ledger/contract';
import { membersFeed } from '#shared/modules/parties/members/contract';
import { paymentsFeed } from '#shared/modules/transfers/payments/contract';
import { useMay } from '#console/platform/hooks/context';
import { LiveRecord } from '#console/ui/DetailLayout';
import { Columns, Page, Panel } from '#console/ui/Page';
import { ScreenButton } from '#console/ui/ScreenLink';
import { Timeline } from '#console/ui/Timeline';
import { UrlTabs } from '#console/ui/UrlTabs';
import { ClientAml } from '../compliance/due-diligence/AmlSettings';
import { FundingAccounts } from '../transfers/bank-accounts/FundingAccounts';
import { ConversionGrid } from '../dealing/conversions/ConversionBlotter';
import { Balances } from '../money/ledger/Balances';
import { CompanyMembers } from '../parties/members/Members';
import { PaymentGrid } from '../transfers/payments/PaymentGrids';
import {
  AssignManager,
  CompanyActions,
  EditLegalDetails,
  type Client,
} from '../parties/clients/CompanyActions';
import { CompanyFacts, EditCompany } from '../parties/clients/CompanyFacts';
import { CompanyStatusChip } from '../parties/clients/CompanyGrid';
import { Contacts } from '../parties/clients/Contacts';

const STEPS: Record<CompanyStep, string> = {
  created: 'Created',
  entered: 'Entered by staff',
  approved: 'Approved by compliance',
  activated: 'Activated',
  deactivated: 'Deactivated',
  frozen: 'Frozen',
  unfrozen: 'Unfrozen',
  archived: 'Archived',
};

function Overview({ client }: { client: Client }) {
  const may = useMay();
  const edits = (
    <Stack direction="row" sx={{ gap: 1 }}>
      <EditCompany company={client} />
      <EditLegalDetails client={client} />
      <AssignManager client={client} />
    </Stack>
  );
  return (
    <>
      {may(balancesFeed.access) && <Balances companyId={client.id} />}
      <Columns>
        <Stack spacing={2}>
          <Panel title="Details" action={edits}>
            <CompanyFacts company={client} />
          </Panel>
          <Contacts company={client} />
        </Stack>
        <Timeline
          entries={client.timeline}
          labelOf={(step) => STEPS[step]}
          setbacks={['frozen', 'deactivated', 'archived']}
        />
      </Columns>
    </>
  );
}

function Activity({ companyId }: { companyId: string }) {
  const may = useMay();
  return (
    <>
      {may(conversionsFeed.access) && (
        <>
          <Typography variant="h2">Conversions</Typography>
          <ConversionGrid filter={{ companyId }} />
        </>
      )}
      {may(paymentsFeed.access) && (
        <>
          <Typography variant="h2">Payments</Typography>
          <PaymentGrid filter={{ companyId }} />
        </>
      )}
    </>
  );
}

function ClientPage({ client }: { client: Client }) {
  const { id, name, referenceNo, category } = client;
  const may = useMay();
  const actions = (
    <>
      <ScreenButton to="limits" id={id} variant="text">
        Limits
      </ScreenButton>
      <ScreenButton to="margins" id={id} variant="text">
        Margins and fees
      </ScreenButton>
      <CompanyActions client={client} />
    </>
  );
  const subtitle = (
    <>
      {referenceNo} <CompanyStatusChip client={client} />
    </>
  );
  return (
    <Page back title={name} subtitle={subtitle} actions={actions}>
      <UrlTabs
        tabs={[
          { id: 'overview', label: 'Overview', content: <Overview client={client} /> },
          may(membersFeed.access) && {
            id: 'members',
            label: category === 'individual' ? 'Holder' : 'Members',
            content: <CompanyMembers companyId={id} category={category} />,
          },
          may(fundingAccountsFeed.access) && {
            id: 'accounts',
            label: 'Deposit accounts',
            content: <FundingAccounts companyId={id} />,
          },
          may(amlSettingsFeed.access) && { id: 'aml', label: 'AML', content: <ClientAml companyId={id} /> },
          { id: 'activity', label: 'Activity', content: <Activity companyId={id} /> },
        ]}
      />
    </Page>
  );
}

export function CompanyDetail() {
  return (
    <LiveRecord feed={companiesFeed}>
      {(client) => 'timeline' in client && <ClientPage client={client} />}
    </LiveRecord>
  );
}
