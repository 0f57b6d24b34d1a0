import { Alert, Button, Stack, Typography } from '@mui/material';
import { useEffect, useEffectEvent, useState } from 'react';
import { z } from 'zod';
import { sendSignInCode, type prepareSignIn } from '#shared/modules/parties/sign-in/contract';
import type { BodyOf, ReplyOf } from '#shared/contract/endpoint';
import { text } from '#shared/contract/fields';
import type { Factor } from '#shared/modules/parties/identity/contract';
import { useCommand, type CommandStatus } from '#console/platform/hooks/use-command';
import { TextInput } from '#console/ui/form/fields';
import { Form } from '#console/ui/form/Form';
import { useContractForm } from '#console/ui/form/use-contract-form';
import { useIdentityText } from './messages';
import { Proceed } from './PublicPage';

type Way = Factor | 'recoveryCode';

interface SecondStepProps {
  readonly credentials: BodyOf<typeof prepareSignIn>;
  readonly factors: ReplyOf<typeof prepareSignIn>['factors'];
  readonly command: CommandStatus;
  readonly onAnswer: (answer: { otp: string; type: Way }) => unknown;
}

const answer = z.object({ otp: text(40) });

export function SecondStep({ credentials, factors, command, onAnswer }: SecondStepProps) {
  const t = useIdentityText();
  const ways: Way[] = [...factors.map(({ type }) => type), 'recoveryCode'];
  const [type, setType] = useState<Way>(ways[0] ?? 'recoveryCode');
  const form = useContractForm(answer, { otp: '' });
  const sending = useCommand(sendSignInCode);
  const sendsTo = factors.find((factor) => factor.type === type)?.sendsTo;

  function send(done?: string) {
    if (type === 'email' || type === 'sms') void sending.run({ body: { ...credentials, type } }, done);
  }
  const sendFirst = useEffectEvent(() => send());
  useEffect(() => sendFirst(), [type]);

  return (
    <Form form={form} onSubmit={({ otp }) => onAnswer({ otp, type })}>
      <Typography>
        {sendsTo ? t('codeSentTo', { to: sendsTo }) : t(type === 'authApp' ? 'codeFromApp' : 'codeFromList')}
      </Typography>
      {sendsTo && sending.problem && <Alert severity="error">{sending.problem.detail}</Alert>}
      <TextInput
        key={type}
        name="otp"
        label={t(type === 'recoveryCode' ? 'recoveryCodeLabel' : 'code')}
        autoComplete="one-time-code"
        autoFocus
        slotProps={{ htmlInput: { inputMode: type === 'recoveryCode' ? 'text' : 'numeric' } }}
      />
      <Proceed command={command}>{t('signIn')}</Proceed>
      <Stack sx={{ alignItems: 'flex-start' }}>
        {sendsTo && <Button onClick={() => send(t('codeSent'))}>{t('resend')}</Button>}
        {ways
          .filter((way) => way !== type)
          .map((way) => (
            <Button key={way} onClick={() => setType(way)}>
              {t(way)}
            </Button>
          ))}
      </Stack>
    </Form>
  );
}
