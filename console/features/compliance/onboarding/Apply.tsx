import { Alert, Box, Button, Stack, Typography } from '@mui/material';
import { Navigate, useNavigate, useSearchParams } from 'react-router-dom';
import {
  acceptApplicationToken,
  handleApplication,
  myApplicationsFeed,
} from '#shared/modules/compliance/onboarding/contract';
import { switchCompany } from '#shared/modules/parties/sign-in/contract';
import type { SchemaType } from '#shared/modules/compliance/onboarding/form';
import { useProfile } from '#console/platform/hooks/context';
import { useCommand, useVersionedCommand } from '#console/platform/hooks/use-command';
import { useRows } from '#console/platform/hooks/use-feed';
import { useProfileRefresh } from '#console/platform/hooks/use-profile-refresh';
import { ConfirmAction, targetOf } from '#console/ui/ConfirmAction';
import { CommandFeedback } from '#console/ui/form/Form';
import { Columns, Page, Panel } from '#console/ui/Page';
import { WhenLoaded } from '#console/ui/States';
import { StatusChip } from '#console/ui/StatusChip';
import { ApplicationForm, WithForm } from './form/ApplicationForm';
import type { Application } from './form/context';
import { useOnboardingText } from './messages';
import { AllAnswers, ApplicationTimeline, StartApplication } from './parts';

function Claim({ token }: { token: string }) {
  const [t, accept, [, setParams]] = [
    useOnboardingText(),
    useCommand(acceptApplicationToken),
    useSearchParams(),
  ];
  return (
    <Panel>
      <Stack spacing={2} sx={{ alignItems: 'flex-start' }}>
        <Typography>{t('claimHint')}</Typography>
        <CommandFeedback command={accept} />
        <Button
          variant="contained"
          loading={accept.pending}
          onClick={() =>
            accept.run({ body: { token } }).then((claimed) => claimed && setParams({}, { replace: true }))
          }
        >
          {t('claim')}
        </Button>
      </Stack>
    </Panel>
  );
}

function Fill({ application }: { application: Application }) {
  const [t, navigate, submit] = [useOnboardingText(), useNavigate(), useVersionedCommand(handleApplication)];
  const { id, status, schemaType, timeline } = application;
  const note = status === 'REWORK' && timeline.findLast(({ step }) => step === 'revisionRequested')?.note;
  return (
    <WithForm application={application}>
      {note && <Alert severity="warning">{t('changesNeeded', { note })}</Alert>}
      <ApplicationForm
        application={application}
        fromStart={status === 'REWORK'}
        submission={submit}
        onLeave={() => navigate('/')}
        onSubmit={(expectedVersion) =>
          submit
            .run({ params: { id }, body: { action: 'submit', expectedVersion } }, t('submitted'))
            .then((done) => done && schemaType === 'enterprise' && navigate('/application-company-success'))
        }
      />
    </WithForm>
  );
}

function Progress({ application }: { application: Application }) {
  const [t, navigate, enter, refresh] = [
    useOnboardingText(),
    useNavigate(),
    useCommand(switchCompany),
    useProfileRefresh(),
  ];
  const { status, isActive, companyId } = application;

  async function open(id: string) {
    if ((await enter.run({ params: { id } })) === undefined) return;
    await refresh();
    await navigate('/dashboard');
  }

  return (
    <Columns>
      <Stack spacing={2}>
        {isActive && companyId ? (
          <Alert
            severity="success"
            action={
              <Button color="inherit" onClick={() => open(companyId)}>
                {t('toDashboard')}
              </Button>
            }
          >
            {t('open')}
          </Alert>
        ) : (
          <Alert severity="info">{t(status === 'COMPLETED' ? 'approved' : 'processing')}</Alert>
        )}
        <CommandFeedback command={enter} />
        <WithForm application={application}>
          <AllAnswers application={application} />
        </WithForm>
      </Stack>
      <ApplicationTimeline application={application} />
    </Columns>
  );
}

function Applying({ schemaType, latest }: { schemaType: SchemaType; latest: Application | undefined }) {
  const t = useOnboardingText();
  const token = useSearchParams()[0].get('token');
  const isOver = !latest || latest.status === 'REJECTED' || latest.status === 'CANCELLED';
  const isEditable = latest?.allowedActions.includes('edit');
  const subtitle = latest && !isOver && (
    <>
      {latest.referenceNo}{' '}
      <StatusChip
        label={t(`status.${latest.status}`)}
        tone={isEditable ? 'attention' : latest.status === 'COMPLETED' ? 'good' : 'progress'}
      />
    </>
  );
  const actions = latest && isEditable && (
    <ConfirmAction
      tone="danger"
      label={t('withdraw')}
      title={t('withdrawTitle')}
      done={t('withdrawn')}
      endpoint={handleApplication}
      input={() => targetOf(latest, { action: 'cancel' })}
    >
      <Typography>{t('withdrawHint')}</Typography>
    </ConfirmAction>
  );
  const mayApplyAgain = !token && (isOver || (latest.isActive && schemaType === 'enterprise'));
  return (
    <Box sx={{ maxWidth: 940 }}>
      <Page
        title={t(schemaType === 'enterprise' ? 'applyBusiness' : 'applyPersonal')}
        subtitle={subtitle}
        actions={actions}
      >
        {latest?.status === 'REJECTED' && (
          <Alert severity="warning">{t('declined', { reference: latest.referenceNo })}</Alert>
        )}
        {token ? (
          <Claim token={token} />
        ) : (
          !isOver &&
          (isEditable ? <Fill key={latest.id} application={latest} /> : <Progress application={latest} />)
        )}
        {mayApplyAgain && <StartApplication schemaType={schemaType} />}
      </Page>
    </Box>
  );
}

function Apply({ schemaType }: { schemaType: SchemaType }) {
  return (
    <WhenLoaded loaded={useRows(myApplicationsFeed, { limit: 1 })}>
      {([latest]) => <Applying schemaType={schemaType} latest={latest} />}
    </WhenLoaded>
  );
}

export function DigitalOnboard() {
  return <Apply schemaType="enterprise" />;
}

export function VerifyIdentity() {
  return useProfile().phone === null ? (
    <Navigate to="/individual-onboard/verify-phone" replace />
  ) : (
    <Apply schemaType="individual" />
  );
}
