import { Stack } from '@mui/material';
import {
  amlSettingsFeed,
  getComplianceSettings,
  reviewsFeed,
} from '#shared/modules/compliance/due-diligence/contract';
import { RISK_RATINGS } from '#shared/modules/compliance/due-diligence/profile';
import { useMay } from '#console/platform/hooks/context';
import { useRows } from '#console/platform/hooks/use-feed';
import { useUrlFilter } from '#console/platform/hooks/use-url-filter';
import { LiveRecord } from '#console/ui/DetailLayout';
import { Facts } from '#console/ui/Facts';
import { FilterBar } from '#console/ui/FilterBar';
import { columnsFor } from '#console/ui/grid/columns';
import { FeedGrid } from '#console/ui/grid/FeedGrid';
import { Columns, Page, Panel } from '#console/ui/Page';
import { ScreenLink } from '#console/ui/ScreenLink';
import { WhenLoaded } from '#console/ui/States';
import { UrlTabs } from '#console/ui/UrlTabs';
import { ComplianceSettings } from './ComplianceSettings';
import { CYCLES, EditProfile, ProfileFacts, RATINGS, type Profile } from './profile';
import { PROFILE_COLUMNS, REVIEW_COLUMNS, StartReview } from './Reviews';

const column = columnsFor<Profile>();

const COLUMNS = [
  ...PROFILE_COLUMNS,
  column.custom('paymentCycle', 'Payment cycle', ({ paymentCycle }) => paymentCycle && CYCLES[paymentCycle]),
  column.text('lei', 'LEI', { minWidth: 200 }),
  column.actions((profile) => <EditProfile profile={profile} />, 88),
];

function Clients() {
  const url = useUrlFilter(RISK_RATINGS);
  return (
    <>
      <FilterBar url={url} labelOf={(rating) => `${RATINGS[rating].label} risk`} />
      <FeedGrid
        name="AML settings"
        feed={amlSettingsFeed}
        filter={url.filter}
        columns={COLUMNS}
        serverSorts={['companyName', 'nextReviewDate']}
        opens="amlSettings"
        empty="No clients to show."
      />
    </>
  );
}

export function AmlSettings() {
  const tenantWide = useMay()(getComplianceSettings.access)
    ? [{ label: 'Periods and thresholds', content: <ComplianceSettings /> }]
    : [];
  return (
    <Page
      title="AML/CTF settings"
      subtitle="Each client's rating and declared business. Monitoring compares transactions with them."
    >
      <UrlTabs tabs={[{ label: 'Clients', content: <Clients /> }, ...tenantWide]} />
    </Page>
  );
}

export function ClientAml({ companyId }: { companyId: string }) {
  const seesReviews = useMay()(reviewsFeed.access);
  return (
    <WhenLoaded loaded={useRows(amlSettingsFeed, { id: companyId })}>
      {([profile]) =>
        profile && (
          <Columns ratio={[1, 2]}>
            <Panel
              title="AML settings"
              action={
                <Stack direction="row" spacing={1}>
                  <StartReview profile={profile} />
                  <EditProfile profile={profile} />
                </Stack>
              }
            >
              <Facts>
                <ProfileFacts profile={profile} />
              </Facts>
            </Panel>
            {seesReviews && (
              <Stack>
                <FeedGrid
                  name="Reviews of the client"
                  feed={reviewsFeed}
                  filter={{ companyId }}
                  columns={REVIEW_COLUMNS}
                  opens="diligenceReview"
                  minHeight={320}
                  empty="No review has been recorded."
                />
              </Stack>
            )}
          </Columns>
        )
      }
    </WhenLoaded>
  );
}

export function AmlSettingsDetail() {
  return (
    <LiveRecord feed={amlSettingsFeed}>
      {({ id, companyName, companyReferenceNo }) => (
        <Page
          back
          title={companyName}
          subtitle={
            <ScreenLink to="company" id={id}>
              {companyReferenceNo}
            </ScreenLink>
          }
        >
          <ClientAml companyId={id} />
        </Page>
      )}
    </LiveRecord>
  );
}
