import { Box, TextField } from '@mui/material';
import { useState } from 'react';
import { Navigate, useNavigate, useParams } from 'react-router-dom';
import { applicationsFeed, handleInternally } from '#shared/modules/compliance/onboarding/contract';
import { usePathTo } from '#console/platform/app-definition';
import { useVersionedCommand } from '#console/platform/hooks/use-command';
import { LiveRecord } from '#console/ui/DetailLayout';
import { Page } from '#console/ui/Page';
import { ApplicationForm, WithForm } from '../form/ApplicationForm';
import type { Application } from '../form/context';
import { StartApplication } from '../parts';

export function CreateApplication() {
  const [navigate, pathTo] = [useNavigate(), usePathTo()];
  const schemaType = ['individual', 'personal'].includes(useParams().clientCategory ?? '')
    ? 'individual'
    : 'enterprise';
  return (
    <Page back title={schemaType === 'individual' ? 'Apply for a person' : 'Apply for a business'}>
      <StartApplication
        schemaType={schemaType}
        onStarted={(id) => navigate(pathTo('editApplication', id), { replace: true })}
      />
    </Page>
  );
}

function Edit({ application }: { application: Application }) {
  const [navigate, pathTo, submit] = [useNavigate(), usePathTo(), useVersionedCommand(handleInternally)];
  const [comment, setComment] = useState('');
  const { id, name, referenceNo, schemaType, status } = application;
  const list = `${pathTo('applications')}?tab=${schemaType === 'enterprise' ? 0 : 1}`;
  const [wasEditable] = useState(application.allowedActions.includes('edit'));
  if (!wasEditable) return <Navigate to={pathTo('application', id)} replace />;
  return (
    <Box sx={{ maxWidth: 940 }}>
      <Page
        back
        title={name || 'New application'}
        subtitle={`${referenceNo}. Tick the agreements only once the client has signed them.`}
      >
        <WithForm application={application}>
          <ApplicationForm
            application={application}
            fromStart={status !== 'DRAFT'}
            submission={submit}
            onLeave={() => navigate(list)}
            onSubmit={(expectedVersion) =>
              submit
                .run(
                  { params: { id }, body: { action: 'submit', expectedVersion, comment } },
                  'Submitted to compliance',
                )
                .then((done) => done && navigate(list))
            }
          >
            <TextField
              required
              label="Your notes for compliance"
              value={comment}
              onChange={({ target }) => setComment(target.value)}
              slotProps={{ htmlInput: { maxLength: 256 } }}
            />
          </ApplicationForm>
        </WithForm>
      </Page>
    </Box>
  );
}

export function EditApplication() {
  return (
    <LiveRecord feed={applicationsFeed}>
      {(application) => <Edit key={application.id} application={application} />}
    </LiveRecord>
  );
}
