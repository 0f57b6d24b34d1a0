import { Stack, Typography } from '@mui/material';
import {
  addApplicationNote,
  attachToApplicationNote,
  changeApplicationNote,
  removeApplicationNote,
} from '#shared/modules/compliance/onboarding/contract';
import { useProfile } from '#console/platform/hooks/context';
import { useCommand } from '#console/platform/hooks/use-command';
import { useFormat } from '#console/platform/hooks/use-format';
import { ConfirmAction, targetOf } from '#console/ui/ConfirmAction';
import { TextInput } from '#console/ui/form/fields';
import { CommandFeedback } from '#console/ui/form/Form';
import { FormAction } from '#console/ui/FormAction';
import { Panel } from '#console/ui/Page';
import { DOCUMENT_EXTENSIONS, UploadButton } from '#console/ui/UploadButton';
import { ApplicationFile } from '../form/UploadInput';
import type { StaffApplication } from './stages';

const NOTE_INPUT = (
  <TextInput name="text" label="What you checked, and what you found" multiline minRows={3} />
);

function Note({
  application,
  note: { id, text, by, byId, at, attachments, version },
}: {
  application: StaffApplication;
  note: StaffApplication['notes'][number];
}) {
  const [format, attach] = [useFormat(), useCommand(attachToApplicationNote)];
  const isMine = useProfile().id === byId && application.allowedActions.includes('note');
  return (
    <Stack spacing={0.5}>
      <Typography sx={{ overflowWrap: 'anywhere' }}>{text}</Typography>
      <Typography variant="body2" color="textSecondary">{`${format.shortMoment(at)} · ${by}`}</Typography>
      <CommandFeedback command={attach} />
      <Stack direction="row" sx={{ gap: 1, flexWrap: 'wrap' }}>
        {attachments.map((file) => (
          <ApplicationFile key={file.id} id={application.id} file={file} />
        ))}
        {isMine && (
          <>
            <UploadButton
              accept={DOCUMENT_EXTENSIONS}
              pending={attach.pending}
              onFiles={(files) => attach.run({ params: { id }, files }, 'Attached')}
            >
              Attach
            </UploadButton>
            <FormAction
              label="Reword"
              title="Reword the note"
              done="Saved"
              schema={changeApplicationNote.body}
              defaults={{ text }}
              endpoint={changeApplicationNote}
              input={(body) => targetOf({ id, version }, body)}
            >
              {NOTE_INPUT}
            </FormAction>
            <ConfirmAction
              tone="danger"
              label="Remove"
              title="Remove this note?"
              done="Removed"
              endpoint={removeApplicationNote}
              input={() => ({ params: { id } })}
            >
              <Typography>The audit log keeps it.</Typography>
            </ConfirmAction>
          </>
        )}
      </Stack>
    </Stack>
  );
}

export function Notes({ application }: { application: StaffApplication }) {
  const { id: applicationId, notes, allowedActions } = application;
  const action = allowedActions.includes('note') && (
    <FormAction
      label="Add a note"
      title="Record a check"
      done="Noted"
      schema={changeApplicationNote.body}
      defaults={{ text: '' }}
      endpoint={addApplicationNote}
      input={({ text }) => ({ body: { applicationId, text } })}
    >
      {NOTE_INPUT}
    </FormAction>
  );
  return (
    <Panel title="Checks made" action={action}>
      <Stack spacing={2}>
        {notes.length === 0 && (
          <Typography color="textSecondary">None recorded. Only staff see these.</Typography>
        )}
        {notes.map((note) => (
          <Note key={note.id} application={application} note={note} />
        ))}
      </Stack>
    </Panel>
  );
}
