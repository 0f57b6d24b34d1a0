import { Chip } from '@mui/material';
import { useEffect, useState } from 'react';
import { useNavigate } from 'react-router-dom';
import type { Attachment } from '#shared/files/contract';
import { openTicket, TICKET_CATEGORIES, uploadFiles } from '#shared/modules/services/support/contract';
import { usePathTo } from '#console/platform/app-definition';
import { useServices } from '#console/platform/hooks/context';
import { useCommand } from '#console/platform/hooks/use-command';
import { useKept } from '#console/platform/hooks/use-kept';
import { Attachments } from '#console/ui/Attachments';
import { CheckboxInput, SelectInput, TextInput } from '#console/ui/form/fields';
import { Form, Submit } from '#console/ui/form/Form';
import { useContractForm } from '#console/ui/form/use-contract-form';
import { useKeptForm } from '#console/ui/form/use-kept-form';
import { Page, Panel } from '#console/ui/Page';
import { CompanyInput } from '../../parties/clients/CompanyInput';
import { useSupportText } from './messages';

export function NewTicket() {
  const [t, navigate, pathTo, isStaff] = [
    useSupportText(),
    useNavigate(),
    usePathTo(),
    useServices().app === 'staff',
  ];
  const [open, upload] = [useCommand(openTicket), useCommand(uploadFiles)];
  const keptFiles = useKept<readonly Attachment[]>('ticket files');
  const [files, setFiles] = useState(keptFiles.found ?? []);
  useEffect(() => keptFiles.keep(files), [keptFiles, files]);
  const form = useContractForm(openTicket.body, { category: 'other', subject: '', message: '' });
  const fileIds = files.map((file) => file.id);
  const kept = useKeptForm(form);

  function opened({ id }: { id: string }) {
    keptFiles.forget();
    return navigate(pathTo('ticket', id), { replace: true });
  }

  return (
    <Page back title={t('newTicket')}>
      <Panel sx={{ maxWidth: 648 }}>
        <Form
          form={form}
          onSubmit={(body) =>
            open
              .run({ body: { ...body, fileIds } }, t('sent'))
              .then(kept.forgetIfSent)
              .then((ticket) => ticket && opened(ticket))
          }
        >
          {kept.notice}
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
