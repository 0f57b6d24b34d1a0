import DeleteOutlined from '@mui/icons-material/DeleteOutlined';
import { Button, Checkbox, FormControlLabel, IconButton, Stack, Typography } from '@mui/material';
import { useState } from 'react';
import {
  attachToTicket,
  getTicketFile,
  individualTicketsFeed,
  myTicketsFeed,
  removeTicketFile,
  setTicketOwner,
  setTicketStatus,
  ticketsFeed,
} from '#shared/modules/services/support/contract';
import { useMay, useServices } from '#console/platform/hooks/context';
import { useCommand } from '#console/platform/hooks/use-command';
import { useFormat } from '#console/platform/hooks/use-format';
import { Attachments } from '#console/ui/Attachments';
import { ConfirmAction } from '#console/ui/ConfirmAction';
import { DetailLayout, LiveRecord } from '#console/ui/DetailLayout';
import { DownloadButton } from '#console/ui/DownloadButton';
import { Fact, Facts } from '#console/ui/Facts';
import { CommandFeedback } from '#console/ui/form/Form';
import { useUiText } from '#console/ui/messages';
import { Panel } from '#console/ui/Page';
import { ScreenLink } from '#console/ui/ScreenLink';
import { Conversation } from './Conversation';
import { useSupportText } from './messages';
import { OWNERS, SOURCES, TicketStatusChip, type StaffTicket, type Ticket } from './ticket';

function Files({ ticket: { id, files, allowedActions } }: { ticket: Ticket }) {
  const [t, attach, remove] = [useSupportText(), useCommand(attachToTicket), useCommand(removeTicketFile)];
  const [internal, setInternal] = useState(false);
  const mayAttach = allowedActions.includes('attach');
  if (!mayAttach && files.length === 0) return null;
  return (
    <Panel title={t('files')}>
      <Attachments<Ticket['files'][number]>
        files={files}
        command={attach}
        onAttach={
          mayAttach
            ? (chosen) =>
                attach.run(
                  { params: { id }, query: { internal: String(internal) }, files: chosen },
                  t('attached'),
                )
            : undefined
        }
      >
        {(file) => (
          <>
            <DownloadButton
              endpoint={getTicketFile}
              input={{ params: { id, fileId: file.id } }}
              fileName={file.name}
            >
              {'internal' in file && file.internal ? `${file.name} (staff only)` : file.name}
            </DownloadButton>
            {file.removable && (
              <IconButton
                size="small"
                aria-label={t('removeFile', { name: file.name })}
                onClick={() => remove.run({ params: { id, fileId: file.id } })}
              >
                <DeleteOutlined fontSize="small" />
              </IconButton>
            )}
          </>
        )}
      </Attachments>
      <CommandFeedback command={remove} />
      {mayAttach && allowedActions.includes('note') && (
        <FormControlLabel
          label="Attach for staff only"
          control={
            <Checkbox size="small" checked={internal} onChange={(_, checked) => setInternal(checked)} />
          }
        />
      )}
    </Panel>
  );
}

function StaffActions({ ticket: { id, referenceNo, owner, allowedActions } }: { ticket: StaffTicket }) {
  const other = owner === 'sales' ? 'compliance' : 'sales';
  return (
    <>
      {allowedActions.includes('handOver') && (
        <ConfirmAction
          reason="optional"
          label={`Hand to ${other}`}
          title={`Hand ${referenceNo} to ${other}?`}
          done="Handed over"
          endpoint={setTicketOwner}
          input={(reason) => ({ params: { id }, body: { owner: other, reason } }) as const}
        >
          <Typography>That team is told. The client sees no change.</Typography>
        </ConfirmAction>
      )}
      {allowedActions.includes('close') && (
        <ConfirmAction
          tone="danger"
          label="Close ticket"
          title={`Close ${referenceNo}?`}
          done="Closed"
          endpoint={setTicketStatus}
          input={() => ({ params: { id }, body: { status: 'closed' } }) as const}
        >
          <Typography>Unlike a resolved ticket, a closed one cannot be reopened.</Typography>
        </ConfirmAction>
      )}
    </>
  );
}

function Detail({ ticket }: { ticket: Ticket }) {
  const [t, ui, format, change] = [useSupportText(), useUiText(), useFormat(), useCommand(setTicketStatus)];
  const action = ticket.allowedActions.find((each) => each === 'resolve' || each === 'reopen');
  const actions = (
    <>
      {'owner' in ticket && <StaffActions ticket={ticket} />}
      {action && (
        <Button
          variant="outlined"
          loading={change.pending}
          onClick={() =>
            change.run(
              { params: { id: ticket.id }, body: { status: action === 'resolve' ? 'resolved' : 'open' } },
              t('saved'),
            )
          }
        >
          {t(action)}
        </Button>
      )}
    </>
  );
  const aside = (
    <Stack spacing={2}>
      <Panel title={ui('details')}>
        <Facts>
          <Fact label={t('category')}>{t(`category.${ticket.category}`)}</Fact>
          <Fact label={t('openedAt')}>{format.moment(ticket.creationTime)}</Fact>
          {'owner' in ticket && (
            <>
              <Fact label="Owner" strong>
                {OWNERS[ticket.owner]}
              </Fact>
              <Fact label="Source">{SOURCES[ticket.source]}</Fact>
              <Fact label="Client">
                {ticket.companyId && (
                  <ScreenLink to="company" id={ticket.companyId}>
                    {ticket.companyName}
                  </ScreenLink>
                )}
              </Fact>
              <Fact label="Contact">{ticket.contactName}</Fact>
              <Fact label={ticket.source === 'contactForm' ? 'E-mail (not verified)' : 'E-mail'} copyable>
                {ticket.contactEmail}
              </Fact>
              <Fact label="Phone" copyable>
                {ticket.contactPhone}
              </Fact>
            </>
          )}
        </Facts>
      </Panel>
      <Files ticket={ticket} />
    </Stack>
  );
  return (
    <DetailLayout
      title={ticket.subject}
      referenceNo={ticket.referenceNo}
      status={<TicketStatusChip status={ticket.status} />}
      actions={actions}
      aside={aside}
    >
      <CommandFeedback command={change} />
      <Conversation ticket={ticket} />
    </DetailLayout>
  );
}

export function TicketDetail() {
  const [may, isStaff] = [useMay(), useServices().app === 'staff'];
  const feed =
    (isStaff && [ticketsFeed, individualTicketsFeed].find((each) => may(each.access))) || myTicketsFeed;
  return <LiveRecord feed={feed}>{(ticket) => <Detail ticket={ticket} />}</LiveRecord>;
}
