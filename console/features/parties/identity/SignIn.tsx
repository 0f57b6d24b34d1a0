import { Alert, Button, Stack, Typography } from '@mui/material';
import { useState } from 'react';
import { Navigate } from 'react-router-dom';
import { prepareSignIn, signInWithNewPassword } from '#shared/modules/parties/sign-in/contract';
import type { BodyOf, ReplyOf } from '#shared/contract/endpoint';
import { signIn } from '#shared/modules/parties/identity/contract';
import { useScreens } from '#console/platform/app-definition';
import { useAppState, useServices, useTenant } from '#console/platform/hooks/context';
import { useCommand } from '#console/platform/hooks/use-command';
import { TextInput } from '#console/ui/form/fields';
import { Form } from '#console/ui/form/Form';
import { useContractForm } from '#console/ui/form/use-contract-form';
import { DemoUsers } from './DemoUsers';
import { useIdentityText } from './messages';
import { newPasswordForm, NewPasswordInputs, NO_NEW_PASSWORD } from './NewPasswordInputs';
import { OnwardLink, Proceed, PublicPage } from './PublicPage';
import { SecondStep } from './SecondStep';
import { SingleSignOnButton } from './SingleSignOn';
import { useSignIn } from './use-sign-in';

type Credentials = BodyOf<typeof prepareSignIn>;

/** A password that has been accepted, and what else the sign-in needs. */
type Attempt = ReplyOf<typeof prepareSignIn> & {
  readonly credentials: Credentials;
  readonly newPassword?: string;
};

export function SignIn() {
  const t = useIdentityText();
  const tenant = useTenant();
  const isStaffApp = useServices().app === 'staff';
  const hasContactPage = useScreens().some(({ path }) => path === '/contact-us');
  const { profile, endedBy } = useAppState((state) => state.session);
  const { enter, isLeaving } = useSignIn();
  const [attempt, setAttempt] = useState<Attempt>();
  const [prepare, plain, renewing] = [
    useCommand(prepareSignIn),
    useCommand(signIn),
    useCommand(signInWithNewPassword),
  ];
  const form = useContractForm(prepareSignIn.body, { username: '', password: '' });
  const passwordForm = useContractForm(newPasswordForm, NO_NEW_PASSWORD);
  // The demo's sign-in page stays open, so that each window can be someone else.
  if (profile && !tenant.simulated) return <Navigate to="/" replace />;

  const last = attempt?.newPasswordNeeded ? renewing : plain;
  const command = {
    ...last,
    pending: prepare.pending || last.pending || isLeaving,
    problem: prepare.problem ?? last.problem,
  };

  async function finish(
    { credentials, newPassword }: Attempt,
    answer?: Pick<BodyOf<typeof signIn>, 'otp' | 'type'>,
  ) {
    const body = { ...credentials, ...answer };
    await enter(await (newPassword ? renewing.run({ body: { ...body, newPassword } }) : plain.run({ body })));
  }

  async function advance(next: Attempt) {
    const isComplete =
      next.factors.length === 0 && (!next.newPasswordNeeded || next.newPassword !== undefined);
    if (isComplete) await finish(next);
    else setAttempt(next);
  }

  async function begin(credentials: Credentials) {
    const needs = await prepare.run({ body: credentials });
    if (needs) await advance({ ...needs, credentials });
  }

  const startAgain = <Button onClick={() => window.location.reload()}>{t('startAgain')}</Button>;

  if (attempt?.newPasswordNeeded && attempt.newPassword === undefined) {
    return (
      <PublicPage title={t('choosePassword')}>
        <Form
          key="password"
          form={passwordForm}
          onSubmit={({ newPassword }) => advance({ ...attempt, newPassword })}
        >
          <Typography>{t('temporaryHint')}</Typography>
          <NewPasswordInputs />
          <Proceed command={command}>{t('continue')}</Proceed>
        </Form>
        {startAgain}
      </PublicPage>
    );
  }

  if (attempt) {
    return (
      <PublicPage title={t('twoStep')}>
        <SecondStep {...attempt} command={command} onAnswer={(answer) => finish(attempt, answer)} />
        {startAgain}
      </PublicPage>
    );
  }

  return (
    <PublicPage
      title={t(isStaffApp ? 'staffSignIn' : 'signIn')}
      aside={tenant.simulated && <DemoUsers onChoose={begin} />}
    >
      {isStaffApp && <SingleSignOnButton />}
      <Form form={form} onSubmit={begin}>
        {(endedBy === 'idle' || endedBy === 'rejected') && <Alert severity="info">{t(endedBy)}</Alert>}
        <TextInput
          name="username"
          label={t('usernameOrEmail')}
          autoComplete="username"
          autoCapitalize="none"
          autoFocus
        />
        <TextInput name="password" label={t('password')} autoComplete="current-password" type="password" />
        <Proceed command={command}>{t('signIn')}</Proceed>
      </Form>
      <Stack direction="row" sx={{ justifyContent: 'space-between', flexWrap: 'wrap', columnGap: 2 }}>
        <OnwardLink to={isStaffApp ? '/forgetPassword' : '/forgot-password'}>{t('forgot')}</OnwardLink>
        {!isStaffApp && <OnwardLink to="/register">{t('register')}</OnwardLink>}
        {hasContactPage && <OnwardLink to="/contact-us">{t('contactUs')}</OnwardLink>}
      </Stack>
    </PublicPage>
  );
}
