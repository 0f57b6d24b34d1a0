import { Alert, Button, Stack, Typography } from '@mui/material';
import { useState } from 'react';
import { useDispatch } from 'react-redux';
import { Link, Navigate, useLocation, useSearchParams } from 'react-router-dom';
import { acceptInvitation, joinWithCode, readInvitation } from '#shared/modules/parties/members/contract';
import { APP_PATHS } from '#console/platform/app-name';
import { useAppState, useServices } from '#console/platform/hooks/context';
import { useCommand } from '#console/platform/hooks/use-command';
import { useProfileRefresh } from '#console/platform/hooks/use-profile-refresh';
import { useQuery } from '#console/platform/hooks/use-query';
import { signOutRequested } from '#console/platform/state/session';
import { TextInput } from '#console/ui/form/fields';
import { CommandFeedback, Form } from '#console/ui/form/Form';
import { useContractForm } from '#console/ui/form/use-contract-form';
import { WhenLoaded } from '#console/ui/States';
import { OnwardLink, Proceed, PublicPage } from '../identity/PublicPage';
import { useMemberText } from './messages';
import { useRoleWords } from './roles';

function Invitation({ token }: { token: string }) {
  const [t, words, dispatch] = [useMemberText(), useRoleWords(), useDispatch()];
  const { pathname, search } = useLocation();
  const { credentials, page } = useServices();
  const profile = useAppState((state) => state.session.profile);
  const invitation = useQuery(readInvitation, { body: { token } });
  const command = useCommand(acceptInvitation);

  async function accept(home: 'business' | 'individual') {
    if ((await command.run({ body: { token } })) === undefined) return;
    credentials.assignTo(home);
    page.open(`${APP_PATHS[home]}/`);
  }

  return (
    <PublicPage
      title={
        invitation.state === 'ready' ? t('joinNamed', { company: invitation.value.companyName }) : t('join')
      }
    >
      <WhenLoaded loaded={invitation} rows={2}>
        {({ invitedBy, email, roleName, category }) => {
          const state = { target: pathname + search, email };
          const isInvitee = profile?.email.toLowerCase() === email;
          return (
            <>
              <Typography sx={{ overflowWrap: 'anywhere' }}>
                {t('offer', { inviter: invitedBy, email, role: words(roleName) })}
              </Typography>
              <CommandFeedback command={command} />
              {isInvitee && (
                <Button
                  variant="contained"
                  size="large"
                  loading={command.pending}
                  onClick={() => accept(category === 'individual' ? category : 'business')}
                >
                  {t('accept')}
                </Button>
              )}
              {profile && !isInvitee && (
                <Alert
                  severity="warning"
                  action={
                    <Button color="inherit" onClick={() => dispatch(signOutRequested('asked'))}>
                      {t('signOut')}
                    </Button>
                  }
                >
                  {t('notYou', { email: profile.email })}
                </Alert>
              )}
              {!profile && (
                <Stack direction="row" spacing={1}>
                  <Button fullWidth variant="contained" component={Link} to="/register" state={state}>
                    {t('registerToJoin')}
                  </Button>
                  <Button fullWidth variant="outlined" component={Link} to="/login" state={state}>
                    {t('signInToJoin')}
                  </Button>
                </Stack>
              )}
            </>
          );
        }}
      </WhenLoaded>
      {invitation.state === 'failed' && <OnwardLink to="/">{t('home')}</OnwardLink>}
    </PublicPage>
  );
}

function ActivationCode() {
  const t = useMemberText();
  const profile = useAppState((state) => state.session.profile);
  const form = useContractForm(joinWithCode.body, { code: '' });
  const command = useCommand(joinWithCode);
  const [company, setCompany] = useState<string>();
  const refresh = useProfileRefresh();

  async function ask(body: { code: string }) {
    const asked = await command.run({ body });
    if (asked) await refresh();
    setCompany(asked?.companyName);
  }

  if (!profile) return <Navigate to="/login" replace state={{ target: '/join-company' }} />;
  if (!profile.emailVerified) return <Navigate to="/verify-email" replace />;
  return (
    <PublicPage title={t('join')}>
      {company ? (
        <Alert severity="success">{t('asked', { company })}</Alert>
      ) : (
        <Form form={form} onSubmit={ask}>
          <Typography>{t('codeIntro')}</Typography>
          <TextInput name="code" label={t('code')} autoComplete="off" autoFocus />
          <Proceed command={command}>{t('ask')}</Proceed>
        </Form>
      )}
      <OnwardLink to="/">{t('home')}</OnwardLink>
    </PublicPage>
  );
}

export function JoinCompany() {
  const token = useSearchParams()[0].get('token');
  return token ? <Invitation token={token} /> : <ActivationCode />;
}
