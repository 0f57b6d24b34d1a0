import { Stack, Typography } from '@mui/material';
import type { ReactNode } from 'react';
import { z } from 'zod';
import { sixDigits } from '#shared/modules/parties/sign-in/refusals';
import { password } from '#shared/modules/parties/identity/contract';
import { useTenant } from '#console/platform/hooks/context';
import type { CommandStatus } from '#console/platform/hooks/use-command';
import { TextInput } from '#console/ui/form/fields';
import { Form } from '#console/ui/form/Form';
import { useContractForm } from '#console/ui/form/use-contract-form';
import { useIdentityText } from '../identity/messages';
import { Proceed } from '../identity/PublicPage';
import { useAccountText } from './messages';

const withCode = z.object({ code: sixDigits });
const withPassword = z.object({ password });

export function DemoMailboxHint() {
  const t = useAccountText();
  return (
    useTenant().simulated && (
      <Typography variant="body2" color="textSecondary">
        {t('demoMailbox')}
      </Typography>
    )
  );
}

interface CodeFormProps {
  /** Left out for a code that the user's own app makes. */
  readonly sentTo?: string;
  readonly command: CommandStatus;
  readonly onSubmit: (body: { code: string }) => unknown;
  /** Buttons for when the code does not come. */
  readonly children?: ReactNode;
}

export function CodeForm({ sentTo, command, onSubmit, children }: CodeFormProps) {
  const [t, words] = [useAccountText(), useIdentityText()];
  const form = useContractForm(withCode, { code: '' });
  return (
    <Form form={form} onSubmit={onSubmit}>
      {sentTo && (
        <Typography sx={{ overflowWrap: 'anywhere' }}>{words('codeSentTo', { to: sentTo })}</Typography>
      )}
      {sentTo && <DemoMailboxHint />}
      <TextInput
        name="code"
        label={words('code')}
        autoComplete="one-time-code"
        autoFocus
        slotProps={{ htmlInput: { inputMode: 'numeric' } }}
      />
      <Proceed command={command}>{t('verify')}</Proceed>
      {children && (
        <Stack direction="row" sx={{ justifyContent: 'space-between', flexWrap: 'wrap' }}>
          {children}
        </Stack>
      )}
    </Form>
  );
}

export function CurrentPasswordInput({ autoFocus }: { autoFocus?: boolean }) {
  return (
    <TextInput
      name="password"
      label={useAccountText()('currentPassword')}
      type="password"
      autoComplete="current-password"
      autoFocus={autoFocus}
    />
  );
}

export function PasswordForm({
  command,
  onSubmit,
}: {
  command: CommandStatus;
  onSubmit: (body: { password: string }) => unknown;
}) {
  const [t, words] = [useAccountText(), useIdentityText()];
  const form = useContractForm(withPassword, { password: '' });
  return (
    <Form form={form} onSubmit={onSubmit}>
      <Typography>{t('confirmPassword')}</Typography>
      <CurrentPasswordInput autoFocus />
      <Proceed command={command}>{words('continue')}</Proceed>
    </Form>
  );
}
