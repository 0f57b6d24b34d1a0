import { Stack, Typography } from '@mui/material';
import { amlSettingsFeed } from '#shared/modules/compliance/due-diligence/contract';
import {
  alertsFeed,
  attachToAlert,
  commentOnAlert,
  downloadAlertFile,
  headingOf,
  setAlertOwner,
} from '#shared/modules/compliance/monitoring/contract';
import { paymentsFeed } from '#shared/modules/transfers/payments/contract';
import { useMay } from '#console/platform/hooks/context';
import { useCommand } from '#console/platform/hooks/use-command';
import { useRows } from '#console/platform/hooks/use-feed';
import { Attachments } from '#console/ui/Attachments';
import { ConfirmAction, targetOf } from '#console/ui/ConfirmAction';
import { DetailLayout, LiveRecord } from '#console/ui/DetailLayout';
import { DownloadButton } from '#console/ui/DownloadButton';
import { Fact, Facts } from '#console/ui/Facts';
import { TextInput } from '#console/ui/form/fields';
import { Form, Submit } from '#console/ui/form/Form';
import { useContractForm } from '#console/ui/form/use-contract-form';
import { Panel } from '#console/ui/Page';
import { ScreenLink } from '#console/ui/ScreenLink';
import { Timeline } from '#console/ui/Timeline';
import { useAside } from '#console/platform/hooks/use-loaded';
import { ProfileFacts } from '../compliance/due-diligence/profile';
import { PaymentFacts } from '../transfers/payments/PaymentFacts';
import {
  Age,
  AlertActions,
  AlertStatusChip,
  amountOn,
  STEP_NAMES,
  type Alert,
} from '../compliance/monitoring/alert';
import { Findings } from '../compliance/monitoring/Findings';
import { RecentFlows } from '../compliance/monitoring/Flows';
import { MattersOfClient } from '../compliance/monitoring/Matters';

function Handover({ alert }: { alert: Alert }) {
  const owner = alert.allowedActions.includes('sendToSales') ? 'sales' : 'compliance';
  if (owner === 'compliance' && !alert.allowedActions.includes('takeBack')) return null;
  const label = owner === 'sales' ? 'Ask sales' : 'Take back';
  return (
    <ConfirmAction
      label={label}
      title={`${label}?`}
      done={`${alert.referenceNo} is with ${owner}`}
      reason="required"
      reasonLabel={owner === 'sales' ? 'What to ask the client' : 'Note to sales'}
      endpoint={setAlertOwner}
      input={(comment) => targetOf(alert, { owner, comment })}
    >
      <Typography>
        Sales sees the client, the transaction and what you write here. It never sees the match, the rule,
        your comments or your decision.
      </Typography>
    </ConfirmAction>
  );
}

function Notes({ alert }: { alert: Alert }) {
  const [comment, attach] = [useCommand(commentOnAlert), useCommand(attachToAlert)];
  const form = useContractForm(commentOnAlert.body, { comment: '' });
  const params = { id: alert.id };
  const mayWrite = alert.allowedActions.includes('comment');
  return (
    <Panel title="Comments and documents">
      <Stack spacing={2}>
        {mayWrite && (
          <Form
            form={form}
            onSubmit={(body) => comment.run({ params, body }).then((saved) => saved && form.reset())}
          >
            <TextInput name="comment" label="A note for compliance" multiline minRows={2} />
            <Submit command={comment}>Add comment</Submit>
          </Form>
        )}
        <Attachments
          files={alert.attachments}
          command={attach}
          onAttach={mayWrite ? (files) => attach.run({ params, files }, 'Attached') : undefined}
        >
          {(file) => (
            <DownloadButton
              endpoint={downloadAlertFile}
              input={{ params: { ...params, fileId: file.id } }}
              fileName={file.name}
            >
              {file.name}
            </DownloadButton>
          )}
        </Attachments>
      </Stack>
    </Panel>
  );
}

function Subject({ alert }: { alert: Alert }) {
  const may = useMay();
  const { subjectKind: kind, subjectId, companyId } = alert;
  const payment = useAside(
    useRows<typeof paymentsFeed, 'staff'>(
      paymentsFeed,
      kind === 'payment' && may(paymentsFeed.access) ? { id: subjectId } : null,
    ),
  )?.[0];
  const profile = useAside(
    useRows(amlSettingsFeed, may(amlSettingsFeed.access) ? { id: companyId } : null),
  )?.[0];
  return (
    <>
      {(kind === 'payment' || kind === 'deposit') && (
        <Panel title={kind === 'payment' ? 'Payment' : 'Deposit'}>
          <Facts>
            <Fact label="Reference">
              <ScreenLink to={kind} id={subjectId}>
                {alert.subjectReferenceNo}
              </ScreenLink>
            </Fact>
            {payment ? (
              <PaymentFacts payment={payment} />
            ) : (
              <>
                <Fact label="Amount" strong>
                  {amountOn(alert)}
                </Fact>
                <Fact label={kind === 'payment' ? 'To' : 'From'}>{alert.counterpartyName}</Fact>
              </>
            )}
          </Facts>
        </Panel>
      )}
      <Panel title={kind === 'application' ? 'Applicant' : 'Client'}>
        <Facts>
          <Fact label="Name">
            {kind === 'application' ? (
              `${alert.companyName} (${alert.subjectReferenceNo})`
            ) : (
              <ScreenLink to="company" id={companyId}>
                {alert.companyName}
              </ScreenLink>
            )}
          </Fact>
          {profile && <ProfileFacts profile={profile} />}
        </Facts>
      </Panel>
    </>
  );
}

function Detail({ alert }: { alert: Alert }) {
  const aside = (
    <Stack spacing={2}>
      {alert.subjectKind !== 'application' && <RecentFlows alert={alert} />}
      <Timeline
        entries={alert.timeline}
        labelOf={(step) => STEP_NAMES[step]}
        setbacks={['rejected', 'frozen', 'escalated']}
      />
      <Notes alert={alert} />
      <MattersOfClient alert={alert} />
    </Stack>
  );
  return (
    <DetailLayout
      title={`${headingOf(alert)} on ${amountOn(alert) ?? alert.counterpartyName ?? alert.companyName}`}
      referenceNo={alert.referenceNo}
      status={
        <>
          <AlertStatusChip {...alert} /> <Age {...alert} />
        </>
      }
      actions={
        <>
          <Handover alert={alert} />
          <AlertActions alert={alert} />
        </>
      }
      aside={aside}
    >
      <Findings alert={alert} />
      <Subject alert={alert} />
    </DetailLayout>
  );
}

export function AlertDetail() {
  return <LiveRecord feed={alertsFeed}>{(alert) => <Detail alert={alert} />}</LiveRecord>;
}
