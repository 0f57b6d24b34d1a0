import { Button } from '@mui/material';
import { useState } from 'react';
import { Navigate, useNavigate } from 'react-router-dom';
import { sendPhoneCode, verifyPhone } from '#shared/modules/parties/sign-in/phone';
import { useProfile } from '#console/platform/hooks/context';
import { useCommand } from '#console/platform/hooks/use-command';
import { useProfileRefresh } from '#console/platform/hooks/use-profile-refresh';
import { Form } from '#console/ui/form/Form';
import { useContractForm } from '#console/ui/form/use-contract-form';
import { ProblemAlert } from '#console/ui/States';
import { useIdentityText } from '../identity/messages';
import { Proceed } from '../identity/PublicPage';
import { CodeForm, CurrentPasswordInput } from './CodeForm';
import { useAccountText } from './messages';
import { PhoneInput } from './PhoneInput';
import { TaskPage } from './SettingsPage';

/** Asks for a number, then for the code that was texted to it. */
export function PhoneSteps({ onVerified }: { onVerified?: () => unknown }) {
  const [t, words] = [useAccountText(), useIdentityText()];
  const isReplacing = useProfile().phone !== null;
  const [send, verify, refresh] = [useCommand(sendPhoneCode), useCommand(verifyPhone), useProfileRefresh()];
  const form = useContractForm(sendPhoneCode.body, { phone: '', password: isReplacing ? '' : undefined });
  const [sentTo, setSentTo] = useState<string>();

  async function confirm(body: { code: string }) {
    if ((await verify.run({ body }, t('verified'))) === undefined) return;
    await refresh();
    onVerified?.();
  }

  return sentTo ? (
    <>
      <CodeForm sentTo={sentTo} command={verify} onSubmit={confirm}>
        <Button onClick={() => send.run({ body: form.getValues() }, words('codeSent'))}>
          {words('resend')}
        </Button>
        <Button onClick={() => setSentTo(undefined)}>{t('otherNumber')}</Button>
      </CodeForm>
      <ProblemAlert problem={send.problem} />
    </>
  ) : (
    <Form form={form} onSubmit={async (body) => setSentTo((await send.run({ body }))?.sentTo)}>
      <PhoneInput name="phone" label={t('phone')} />
      {isReplacing && <CurrentPasswordInput />}
      <Proceed command={send}>{t('sendCode')}</Proceed>
    </Form>
  );
}

export function VerifyPhone() {
  const t = useAccountText();
  if (useProfile().phone !== null) return <Navigate to="/individual-onboard/verify-identity" replace />;
  return (
    <TaskPage title={t('verifyPhone')} subtitle={t('verifyPhoneHint')}>
      <PhoneSteps />
    </TaskPage>
  );
}

export function ChangePhone() {
  const navigate = useNavigate();
  return (
    <TaskPage back title={useAccountText()('changePhone')}>
      <PhoneSteps onVerified={() => navigate('/account-setting/profile')} />
    </TaskPage>
  );
}
