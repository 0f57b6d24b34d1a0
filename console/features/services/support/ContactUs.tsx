import { Alert, Typography } from '@mui/material';
import { useState } from 'react';
import { contactUs } from '#shared/modules/services/support/contract';
import { useTenant } from '#console/platform/hooks/context';
import { useCommand } from '#console/platform/hooks/use-command';
import { TextInput } from '#console/ui/form/fields';
import { Form } from '#console/ui/form/Form';
import { useContractForm } from '#console/ui/form/use-contract-form';
import { OnwardLink, Proceed, PublicPage } from '../../parties/identity/PublicPage';
import { useLegalText } from '../../parties/tenants/Legal';
import { useSupportText } from './messages';

export function ContactUs() {
  const [t, send, { name: tenant, supportEmail, supportPhone }] = [
    useSupportText(),
    useCommand(contactUs),
    useTenant(),
  ];
  const [reference, setReference] = useState<string>();
  const form = useContractForm(contactUs.body, { name: '', email: '', phone: '', subject: '', message: '' });
  return (
    <PublicPage title={t('contactUs')}>
      {reference ? (
        <Alert severity="success">{t('thanks', { reference })}</Alert>
      ) : (
        <Form
          form={form}
          onSubmit={(body) => send.run({ body }).then((sent) => setReference(sent?.referenceNo))}
        >
          <Typography color="textSecondary">
            {t('contactHint', { contacts: [supportEmail, supportPhone].filter(Boolean).join(' / ') })}
          </Typography>
          <TextInput name="name" label={t('name')} autoComplete="name" />
          <TextInput name="email" label={t('email')} type="email" autoComplete="email" />
          <TextInput name="phone" label={t('phone')} type="tel" autoComplete="tel" />
          <TextInput name="subject" label={t('subject')} />
          <TextInput name="message" label={t('message')} multiline minRows={4} />
          <Proceed command={send}>{t('send')}</Proceed>
        </Form>
      )}
      <OnwardLink to="/">{useLegalText()('backToApp', { tenant })}</OnwardLink>
    </PublicPage>
  );
}
