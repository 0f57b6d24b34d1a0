import { Button } from '@mui/material';
import { useState } from 'react';
import { Navigate, useNavigate } from 'react-router-dom';
import { z } from 'zod';
import {
  finishEmailChange,
  sendEmailCode,
  startEmailChange,
  verifyEmail,
} from '#shared/modules/parties/sign-in/contract';
import { emailAddress } from '#shared/modules/parties/identity/contract';
import { useProfile } from '#console/platform/hooks/context';
import { useCommand } from '#console/platform/hooks/use-command';
import { useProfileRefresh } from '#console/platform/hooks/use-profile-refresh';
import { TextInput } from '#console/ui/form/fields';
import { Form } from '#console/ui/form/Form';
import { useContractForm } from '#console/ui/form/use-contract-form';
import { ProblemAlert } from '#console/ui/States';
import { useIdentityText } from '../identity/messages';
import { Proceed } from '../identity/PublicPage';
import { CodeForm, CurrentPasswordInput } from './CodeForm';
import { useAccountText } from './messages';
import { TaskPage } from './SettingsPage';

const corrected = z.object({ email: emailAddress });

export function VerifyEmail() {
  const [t, words] = [useAccountText(), useIdentityText()];
  const { email, emailVerified } = useProfile();
  const [verify, send, refresh] = [useCommand(verifyEmail), useCommand(sendEmailCode), useProfileRefresh()];
  const form = useContractForm(corrected, { email });
  const [isCorrecting, setCorrecting] = useState(false);
  if (emailVerified) return <Navigate to="/" replace />;

  async function correct(body: { email: string }) {
    if (!(await send.run({ body }))) return;
    await refresh();
    setCorrecting(false);
  }

  return (
    <TaskPage title={t('verifyEmail')}>
      {isCorrecting ? (
        <Form form={form} onSubmit={correct}>
          <TextInput name="email" label={t('email')} type="email" autoFocus />
          <Proceed command={send}>{t('sendCode')}</Proceed>
        </Form>
      ) : (
        <>
          <CodeForm
            sentTo={email}
            command={verify}
            onSubmit={async (body) => (await verify.run({ body }, t('verified'))) === null && refresh()}
          >
            <Button onClick={() => send.run({ body: {} }, words('codeSent'))}>{words('resend')}</Button>
            <Button onClick={() => setCorrecting(true)}>{t('wrongAddress')}</Button>
          </CodeForm>
          <ProblemAlert problem={send.problem} />
        </>
      )}
    </TaskPage>
  );
}

export function ChangeEmail() {
  const [t, words, navigate] = [useAccountText(), useIdentityText(), useNavigate()];
  const [start, finish, refresh] = [
    useCommand(startEmailChange),
    useCommand(finishEmailChange),
    useProfileRefresh(),
  ];
  const form = useContractForm(startEmailChange.body, { email: '', password: '' });
  const [sentTo, setSentTo] = useState<string>();

  async function confirm(body: { code: string }) {
    if ((await finish.run({ body }, t('saved'))) === undefined) return;
    await refresh();
    await navigate('/account-setting/profile');
  }

  return (
    <TaskPage back title={t('changeEmail')}>
      {sentTo ? (
        <CodeForm sentTo={sentTo} command={finish} onSubmit={confirm}>
          <Button onClick={() => setSentTo(undefined)}>{words('startAgain')}</Button>
        </CodeForm>
      ) : (
        <Form form={form} onSubmit={async (body) => setSentTo((await start.run({ body }))?.sentTo)}>
          <TextInput name="email" label={t('newEmail')} type="email" autoFocus />
          <CurrentPasswordInput />
          <Proceed command={start}>{t('sendCode')}</Proceed>
        </Form>
      )}
    </TaskPage>
  );
}
