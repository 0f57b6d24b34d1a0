import { Alert, Button, Stack, Typography } from '@mui/material';
import { Navigate } from 'react-router-dom';
import { signIn } from '#shared/identity/contract';
import { useAppState, useServices, useTenant } from '#console/platform/hooks/context';
import { Brand } from '#console/ui/Brand';
import { TextInput } from '#console/ui/form/fields';
import { CommandFeedback, Form } from '#console/ui/form/Form';
import { useContractForm } from '#console/ui/form/use-contract-form';
import { Columns, Panel } from '#console/ui/Page';
import { DemoUsers } from './DemoUsers';
import { LanguageSwitch } from './LanguageSwitch';
import { useIdentityText } from './messages';
import { useSignIn } from './use-sign-in';

export function SignIn() {
  const t = useIdentityText();
  const tenant = useTenant();
  const isStaffApp = useServices().app === 'staff';
  const { profile, endedBy } = useAppState((state) => state.session);

  const { enter, command } = useSignIn();
  const form = useContractForm(signIn.body, { username: '', password: '' });
  // The demo's sign-in page stays open, so that each window can be someone else.
  if (profile && !tenant.simulated) return <Navigate to="/" replace />;

  const panel = (
    <Panel sx={{ p: 3 }}>
      <Form form={form} onSubmit={enter}>
        <Typography variant="h1">{t(isStaffApp ? 'staffSignIn' : 'signIn')}</Typography>
        {(endedBy === 'idle' || endedBy === 'rejected') && <Alert severity="info">{t(endedBy)}</Alert>}
        <TextInput
          name="username"
          label={t('username')}
          autoComplete="username"
          autoCapitalize="none"
          autoFocus
        />
        <TextInput name="password" label={t('password')} autoComplete="current-password" type="password" />
        <CommandFeedback command={command} />
        <Button type="submit" variant="contained" size="large" loading={command.pending}>
          {t('signIn')}
        </Button>
      </Form>
    </Panel>
  );

  return (
    <Stack
      component="main"
      spacing={3}
      sx={{ maxWidth: tenant.simulated ? 1060 : 460, mx: 'auto', p: 2, pt: { sm: '8vh' } }}
    >
      <title>{`${t('signIn')} · ${tenant.name}`}</title>
      <Stack direction="row" sx={{ justifyContent: 'space-between' }}>
        <Brand />
        {!isStaffApp && <LanguageSwitch />}
      </Stack>
      {tenant.simulated ? (
        <Columns ratio={[3, 5]}>
          {panel}
          <DemoUsers onChoose={enter} />
        </Columns>
      ) : (
        panel
      )}
      <Typography variant="caption" color="textSecondary">
        {tenant.licenceStatement}
      </Typography>
    </Stack>
  );
}
