import { ToggleButton, ToggleButtonGroup } from '@mui/material';
import { useState } from 'react';
import { useLocation } from 'react-router-dom';
import type { z } from 'zod';
import { checkField, register } from '#shared/modules/parties/sign-in/contract';
import { timeZone } from '#shared/contract/fields';
import { username } from '#shared/modules/parties/identity/contract';
import { useServices } from '#console/platform/hooks/context';
import { useCommand } from '#console/platform/hooks/use-command';
import { useQuery } from '#console/platform/hooks/use-query';
import { useLanguage } from '#console/platform/text';
import { TextInput } from '#console/ui/form/fields';
import { Form } from '#console/ui/form/Form';
import { useContractForm } from '#console/ui/form/use-contract-form';
import { useAside } from '#console/platform/hooks/use-loaded';
import { useIdentityText } from '../identity/messages';
import { newPasswordForm, NewPasswordInputs, NO_NEW_PASSWORD } from '../identity/NewPasswordInputs';
import { OnwardLink, Proceed, PublicPage } from '../identity/PublicPage';
import { useSignIn } from '../identity/use-sign-in';
import { useAccountText } from './messages';

const { name, email } = register.body.shape;
const schema = newPasswordForm.safeExtend({ name, email, username });

export function Register() {
  const [t, words, language] = [useAccountText(), useIdentityText(), useLanguage()];
  const invited = (useLocation().state as { email?: string } | null)?.email;
  const { app } = useServices();
  const [category, setCategory] = useState<'enterprise' | 'individual'>(
    app === 'individual' ? 'individual' : 'enterprise',
  );
  const form = useContractForm(schema, { name: '', email: invited ?? '', username: '', ...NO_NEW_PASSWORD });
  const command = useCommand(register);
  const { enter, isLeaving } = useSignIn();
  const [checked, setChecked] = useState<string>();
  const isCurrent = checked !== undefined && checked === form.watch('username');
  const isFree = useAside(
    useQuery(checkField, isCurrent ? { body: { username: checked } } : null),
  )?.available;

  async function submit({ newPassword: password, confirmation, ...details }: z.output<typeof schema>) {
    const zone = timeZone.safeParse(Intl.DateTimeFormat().resolvedOptions().timeZone).data;
    await enter(await command.run({ body: { ...details, category, password, language, timeZone: zone } }));
  }

  return (
    <PublicPage title={words('register')}>
      <Form form={form} onSubmit={submit}>
        {!invited && (
          <ToggleButtonGroup
            exclusive
            fullWidth
            color="primary"
            aria-label={t('kind')}
            value={category}
            onChange={(_, next: typeof category | null) => next && setCategory(next)}
          >
            <ToggleButton value="enterprise" sx={{ color: 'text.secondary' }}>
              {t('business')}
            </ToggleButton>
            <ToggleButton value="individual" sx={{ color: 'text.secondary' }}>
              {t('personal')}
            </ToggleButton>
          </ToggleButtonGroup>
        )}
        <TextInput name="name" label={t('fullName')} autoComplete="name" />
        <TextInput name="email" label={t('email')} type="email" autoComplete="email" />
        <div onBlur={() => setChecked(username.safeParse(form.getValues('username')).data)}>
          <TextInput
            name="username"
            label={words('username')}
            autoComplete="username"
            autoCapitalize="none"
            helperText={isFree === undefined ? ' ' : t(isFree ? 'usernameFree' : 'usernameTaken')}
          />
        </div>
        <NewPasswordInputs label={words('password')} />
        <Proceed command={{ ...command, pending: command.pending || isLeaving }}>{words('register')}</Proceed>
      </Form>
      <OnwardLink to="/login">{t('haveAccount')}</OnwardLink>
    </PublicPage>
  );
}
