import { Stack } from '@mui/material';
import { applicationsFeed, personalApplicationsFeed } from '#shared/modules/compliance/onboarding/contract';
import { useMay } from '#console/platform/hooks/context';
import { DetailLayout, LiveRecord } from '#console/ui/DetailLayout';
import { Fact, Facts } from '#console/ui/Facts';
import { Panel } from '#console/ui/Page';
import { ScreenLink } from '#console/ui/ScreenLink';
import { StatusChip } from '#console/ui/StatusChip';
import { COMPANY_STATUS } from '../../../parties/clients/CompanyGrid';
import { WithForm } from '../form/ApplicationForm';
import { AllAnswers, ApplicationTimeline } from '../parts';
import { Assignment, Decisions } from './Decisions';
import { Notes } from './Notes';
import { ComplianceSettings, LimitSettings } from './Settings';
import { screeningChip, stageChip, type StaffApplication } from './stages';

function Standing({ application }: { application: StaffApplication }) {
  const { applicantName, assigneeName, alertId, companyId, companyStatus } = application;
  return (
    <Panel title="Review" action={<Assignment application={application} />}>
      <Facts>
        <Fact label="Filled in by">{applicantName ?? 'Staff'}</Fact>
        <Fact label="Assigned to">{assigneeName ?? 'Nobody'}</Fact>
        <Fact label="Screening">
          {screeningChip(application)}{' '}
          {alertId && (
            <ScreenLink to="alert" id={alertId}>
              Ticket
            </ScreenLink>
          )}
        </Fact>
        <Fact label="Company">
          {companyId && companyStatus && (
            <>
              <StatusChip {...COMPANY_STATUS[companyStatus]} />{' '}
              <ScreenLink to="company" id={companyId}>
                Open
              </ScreenLink>
            </>
          )}
        </Fact>
      </Facts>
    </Panel>
  );
}

function Detail({ application }: { application: StaffApplication }) {
  const aside = (
    <Stack spacing={2}>
      <Standing application={application} />
      <ComplianceSettings application={application} />
      <LimitSettings application={application} />
      <Notes application={application} />
      <ApplicationTimeline application={application} />
    </Stack>
  );
  return (
    <DetailLayout
      title={application.name || 'New application'}
      referenceNo={application.referenceNo}
      status={stageChip(application)}
      actions={<Decisions application={application} />}
      aside={aside}
    >
      <WithForm application={application}>
        <AllAnswers application={application} />
      </WithForm>
    </DetailLayout>
  );
}

/** The answers beside the settings, since each is the evidence for the other. */
export function ApplicationDetail() {
  const feed = useMay()(applicationsFeed.access) ? applicationsFeed : personalApplicationsFeed;
  return (
    <LiveRecord feed={feed}>
      {(application) => 'stage' in application && <Detail application={application} />}
    </LiveRecord>
  );
}
