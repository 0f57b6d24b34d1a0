import { Box, Stack, Typography } from '@mui/material';
import { replyToTicket } from '#shared/modules/services/support/contract';
import { useTenant } from '#console/platform/hooks/context';
import { useCommand } from '#console/platform/hooks/use-command';
import { useFormat } from '#console/platform/hooks/use-format';
import { CheckboxInput, TextInput } from '#console/ui/form/fields';
import { Form, Submit } from '#console/ui/form/Form';
import { useContractForm } from '#console/ui/form/use-contract-form';
import { Panel } from '#console/ui/Page';
import { useSupportText } from './messages';
import type { Ticket } from './ticket';

function Entry({
  entry: { step, at, by, note },
  visitor,
}: {
  entry: Ticket['timeline'][number];
  visitor: string | null;
}) {
  const [t, format, tenant] = [useSupportText(), useFormat(), useTenant().name];
  const byline = `${by ?? visitor ?? t('us', { tenant })} · ${format.shortMoment(at)}`;
  if (step !== 'opened' && step !== 'replied' && step !== 'answered' && step !== 'noted')
    return (
      <Typography component="li" variant="body2" color="textSecondary" sx={{ overflowWrap: 'anywhere' }}>
        {[t(`step.${step}`), note, byline].filter(Boolean).join(' · ')}
      </Typography>
    );
  return (
    <Box
      component="li"
      sx={{
        p: 1.5,
        borderRadius: 1,
        border: 1,
        borderColor: step === 'noted' ? 'warning.main' : 'divider',
        borderStyle: step === 'noted' ? 'dashed' : 'solid',
        bgcolor: step === 'answered' ? 'action.hover' : undefined,
      }}
    >
      <Typography variant="body2" color="textSecondary">
        {step === 'noted' && 'Internal note · '}
        {byline}
      </Typography>
      <Typography sx={{ whiteSpace: 'pre-line', overflowWrap: 'anywhere' }}>{note}</Typography>
    </Box>
  );
}

function Reply({ ticket: { id, allowedActions } }: { ticket: Ticket }) {
  const [t, reply] = [useSupportText(), useCommand(replyToTicket)];
  const form = useContractForm(replyToTicket.body, { message: '', internal: false });
  const [mayReply, mayNote] = [allowedActions.includes('reply'), allowedActions.includes('note')];
  const internal = mayNote && (!mayReply || form.watch('internal'));
  if (!mayReply && !mayNote) return null;
  return (
    <Form
      form={form}
      onSubmit={({ message }) =>
        reply
          .run({ params: { id }, body: { message, internal } })
          .then((sent) => sent && form.reset({ message: '', internal }))
      }
    >
      <TextInput name="message" label={internal ? 'Internal note' : t('reply')} multiline minRows={3} />
      {mayReply && mayNote && <CheckboxInput name="internal" label="For staff only" />}
      <Submit command={reply}>{internal ? 'Add note' : t('send')}</Submit>
    </Form>
  );
}

export function Conversation({ ticket }: { ticket: Ticket }) {
  const visitor = 'source' in ticket ? ticket.contactName : null;
  return (
    <Panel title={useSupportText()('conversation')}>
      <Stack component="ol" spacing={1.5} aria-live="polite" sx={{ m: 0, mb: 2.5, p: 0, listStyle: 'none' }}>
        {ticket.timeline.map((entry, index) => (
          <Entry key={index} entry={entry} visitor={visitor} />
        ))}
      </Stack>
      <Reply ticket={ticket} />
    </Panel>
  );
}
