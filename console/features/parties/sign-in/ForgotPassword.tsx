import { Alert, Typography } from '@mui/material';
import { useEffect, useState } from 'react';
import { Navigate, useSearchParams } from 'react-router-dom';
import { requestReset, resetPassword } from '#shared/modules/parties/sign-in/contract';
import { useAppState, useServices } from '#console/platform/hooks/context';
import { APP_PATHS } from '#console/platform/app-name';
import { useCommand } from '#console/platform/hooks/use-command';
import { TextInput } from '#console/ui/form/fields';
import { Form } from '#console/ui/form/Form';
import { useContractForm } from '#console/ui/form/use-contract-form';
import { useIdentityText } from '../identity/messages';
import { newPasswordForm, NewPasswordInputs, NO_NEW_PASSWORD } from '../identity/NewPasswordInputs';
import { OnwardLink, Proceed, PublicPage } from '../identity/PublicPage';
import { DemoMailboxHint } from './CodeForm';
import { useAccountText } from './messages';

const COUNTDOWN_SECONDS = 5;

export function ForgotPassword() {
  const [t, words] = [useAccountText(), useIdentityText()];
  const form = useContractForm(requestReset.params, { username: '' });
  const command = useCommand(requestReset);
  const [isSent, setSent] = useState(false);
  return (
    <PublicPage title={words('forgot')}>
      {isSent ? (
        <>
          <Alert severity="success">{t('linkSent')}</Alert>
          <DemoMailboxHint />
        </>
      ) : (
        <Form form={form} onSubmit={async (params) => setSent((await command.run({ params })) === null)}>
          <Typography>{t('forgotHint')}</Typography>
          <TextInput
            name="username"
            label={words('usernameOrEmail')}
            autoComplete="username"
            autoCapitalize="none"
            autoFocus
          />
          <Proceed command={command}>{t('sendLink')}</Proceed>
        </Form>
      )}
      <OnwardLink to="/login">{t('backToSignIn')}</OnwardLink>
    </PublicPage>
  );
}

function Countdown() {
  const { app, page } = useServices();
  const [seconds, setSeconds] = useState(COUNTDOWN_SECONDS);
  useEffect(() => {
    const timer = setTimeout(
      () => (seconds > 1 ? setSeconds(seconds - 1) : page.open(`${APP_PATHS[app]}/login`)),
      1000,
    );
    return () => clearTimeout(timer);
  }, [seconds, app, page]);
  return <Alert severity="success">{useAccountText()('passwordReset', { seconds })}</Alert>;
}

/** Where the mailed link leads. */
export function ResetPassword() {
  const [t, words] = [useAccountText(), useIdentityText()];
  const token = useSearchParams()[0].get('token');
  const isSignedIn = useAppState((state) => state.session.profile !== null);
  const form = useContractForm(newPasswordForm, NO_NEW_PASSWORD);
  const command = useCommand(resetPassword);
  const [isDone, setDone] = useState(false);
  if (!token)
    return (
      <Navigate to={isSignedIn ? '/account-setting/security/change-password' : '/forgot-password'} replace />
    );
  return (
    <PublicPage title={words('choosePassword')}>
      {isDone ? (
        <Countdown />
      ) : (
        <Form
          form={form}
          onSubmit={async ({ newPassword }) =>
            setDone((await command.run({ body: { token, newPassword } })) === null)
          }
        >
          <NewPasswordInputs />
          <Proceed command={command}>{t('changePassword')}</Proceed>
        </Form>
      )}
      {command.problem ? (
        <OnwardLink to="/forgot-password">{t('askAgain')}</OnwardLink>
      ) : (
        <OnwardLink to="/login">{t('backToSignIn')}</OnwardLink>
      )}
    </PublicPage>
  );
}
