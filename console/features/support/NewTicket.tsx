import { Chip } from '@mui/material';
import { useState } from 'react';
import { useNavigate } from 'react-router-dom';
import type { Attachment } from '#shared/files/contract';
import { openTicket, TICKET_CATEGORIES, uploadFiles } from '#shared/support/contract';
import { usePathTo } from '#console/platform/app-definition';
import { useServices } from '#console/platform/hooks/context';
import { useCommand } from '#console/platform/hooks/use-command';
import { Attachments } from '#console/ui/Attachments';
import { CheckboxInput, SelectInput, TextInput } from '#console/ui/form/fields';
import { Form, Submit } from '#console/ui/form/Form';
import { useContractForm } from '#console/ui/form/use-contract-form';
import { Page, Panel } from '#console/ui/Page';
import { CompanyInput } from '../clients/CompanyInput';
import { useSupportText } from './messages';

export function NewTicket() {
  const [t, navigate, pathTo, isStaff] = [
    useSupportText(),
    useNavigate(),
    usePathTo(),
    useServices().app === 'staff',
  ];
  const [open, upload] = [useCommand(openTicket), useCommand(uploadFiles)];
  const [files, setFiles] = useState<readonly Attachment[]>([]);
  const form = useContractForm(openTicket.body, { category: 'other', subject: '', message: '' });
  const fileIds = files.map((file) => file.id);

  return (
    <Page back title={t('newTicket')}>
      <Panel sx={{ maxWidth: 648 }}>
        <Form
          form={form}
          onSubmit={(body) =>
            open
              .run({ body: { ...body, fileIds } }, t('sent'))
              .then((ticket) => ticket && navigate(pathTo('ticket', ticket.id), { replace: true }))
          }
        >
          {isStaff && <CompanyInput />}
          <SelectInput
            name="category"
            label={t('category')}
            options={TICKET_CATEGORIES.map((value) => ({ value, label: t(`category.${value}`) }))}
          />
          <TextInput name="subject" label={t('subject')} />
          <TextInput name="message" label={t('message')} multiline minRows={5} />
          {isStaff && (
            <CheckboxInput
              name="internal"
              label="Keep it between staff. Otherwise it goes to the client's Admin"
            />
          )}
          <Attachments
            files={files}
            command={upload}
            onAttach={(chosen) =>
              upload
                .run({ files: chosen })
                .then((stored = []) => setFiles((before) => [...before, ...stored]))
            }
          >
            {(file) => (
              <Chip label={file.name} onDelete={() => setFiles(files.filter((each) => each !== file))} />
            )}
          </Attachments>
          <Submit command={open} disabled={upload.pending}>
            {t('send')}
          </Submit>
        </Form>
      </Panel>
    </Page>
  );
}
