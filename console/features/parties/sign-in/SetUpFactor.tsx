import { Box, Button, Typography } from '@mui/material';
import { useState, type ReactNode } from 'react';
import { Navigate, useNavigate } from 'react-router-dom';
import {
  finishAuthApp,
  finishCodeFactor,
  startAuthApp,
  startCodeFactor,
} from '#shared/modules/parties/sign-in/second-factors';
import type { ReplyOf } from '#shared/contract/endpoint';
import { useProfile } from '#console/platform/hooks/context';
import { useCommand } from '#console/platform/hooks/use-command';
import { Fact, Facts } from '#console/ui/Facts';
import { useIdentityText } from '../identity/messages';
import { CodeForm, PasswordForm } from './CodeForm';
import { useAccountText } from './messages';
import { PhoneSteps } from './Phone';
import { RecoveryCodes } from './RecoveryCodes';
import { TaskPage } from './SettingsPage';

const SECURITY = '/account-setting/security';

/** Only the first factor comes with recovery codes. */
function Enrolled({ recoveryCodes }: ReplyOf<typeof finishAuthApp>) {
  const navigate = useNavigate();
  if (recoveryCodes.length === 0) return <Navigate to={SECURITY} replace />;
  return <RecoveryCodes codes={recoveryCodes} onDone={() => navigate(SECURITY, { replace: true })} />;
}

export function AuthAppSteps({
  children,
}: {
  children: (enrolled: ReplyOf<typeof finishAuthApp>) => ReactNode;
}) {
  const [t, words] = [useAccountText(), useIdentityText()];
  const [start, finish] = [useCommand(startAuthApp), useCommand(finishAuthApp)];
  const [offer, setOffer] = useState<ReplyOf<typeof startAuthApp>>();
  const [enrolled, setEnrolled] = useState<ReplyOf<typeof finishAuthApp>>();
  return (
    <>
      {!offer && (
        <PasswordForm command={start} onSubmit={async (body) => setOffer(await start.run({ body }))} />
      )}
      {offer && !enrolled && (
        <>
          <Typography>{t('scan')}</Typography>
          <Box
            component="img"
            src={offer.qrCode}
            alt={t('qrCode')}
            sx={{ width: 220, alignSelf: 'center' }}
          />
          <Facts>
            <Fact label={t('key')} copyable>
              {offer.secret.replace(/.{4}(?=.)/g, '$& ')}
            </Fact>
          </Facts>
          <CodeForm
            command={finish}
            onSubmit={async (body) => setEnrolled(await finish.run({ body }, t('turnedOn')))}
          >
            <Button onClick={() => setOffer(undefined)}>{words('startAgain')}</Button>
          </CodeForm>
        </>
      )}
      {enrolled && children(enrolled)}
    </>
  );
}

export function SetUpAuthApp() {
  return (
    <TaskPage back title={useAccountText()('factor_authApp')}>
      <AuthAppSteps>{(enrolled) => <Enrolled {...enrolled} />}</AuthAppSteps>
    </TaskPage>
  );
}

function CodeFactorSteps({ type }: { type: 'email' | 'sms' }) {
  const [t, words] = [useAccountText(), useIdentityText()];
  const [start, finish] = [useCommand(startCodeFactor), useCommand(finishCodeFactor)];
  const [sentTo, setSentTo] = useState<string>();
  const [enrolled, setEnrolled] = useState<ReplyOf<typeof finishCodeFactor>>();
  if (enrolled) return <Enrolled {...enrolled} />;
  if (!sentTo)
    return (
      <PasswordForm
        command={start}
        onSubmit={async (body) => setSentTo((await start.run({ body: { ...body, type } }))?.sentTo)}
      />
    );
  return (
    <CodeForm
      sentTo={sentTo}
      command={finish}
      onSubmit={async (body) => setEnrolled(await finish.run({ body }, t('turnedOn')))}
    >
      <Button onClick={() => setSentTo(undefined)}>{words('startAgain')}</Button>
    </CodeForm>
  );
}

export function SetUpTexts() {
  const { phone } = useProfile();
  return (
    <TaskPage back title={useAccountText()('factor_sms')}>
      {phone === null ? <PhoneSteps /> : <CodeFactorSteps type="sms" />}
    </TaskPage>
  );
}

export function SetUpMail() {
  return (
    <TaskPage back title={useAccountText()('factor_email')}>
      <CodeFactorSteps type="email" />
    </TaskPage>
  );
}
