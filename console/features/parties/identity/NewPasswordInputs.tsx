import CheckCircle from '@mui/icons-material/CheckCircle';
import RadioButtonUnchecked from '@mui/icons-material/RadioButtonUnchecked';
import { Box, Stack, Typography } from '@mui/material';
import { useWatch } from 'react-hook-form';
import { z } from 'zod';
import { describeIssue, rule } from '#shared/contract/validation';
import { newPassword, PASSWORD_RULES } from '#shared/modules/parties/identity/contract';
import { useLanguage } from '#console/platform/text';
import { TextInput } from '#console/ui/form/fields';
import { useIdentityText } from './messages';

const MISMATCH = rule('The passwords do not match', '两次输入的密码不一致');

export const NO_NEW_PASSWORD = { newPassword: '', confirmation: '' };

export const newPasswordForm = z
  .object({ newPassword, confirmation: z.string() })
  .refine((values) => values.newPassword === values.confirmation, {
    path: ['confirmation'],
    error: MISMATCH,
  });

/** The inputs of `newPasswordForm`, with the rules ticked off as they are met. */
export function NewPasswordInputs({ label }: { label?: string }) {
  const [t, language] = [useIdentityText(), useLanguage()];
  const typed = useWatch<Record<string, string>>({ name: 'newPassword' });
  return (
    <>
      <TextInput
        name="newPassword"
        label={label ?? t('newPassword')}
        type="password"
        autoComplete="new-password"
      />
      <Box sx={{ p: 1.5, borderRadius: 1, bgcolor: 'action.hover' }}>
        <Typography variant="body2" sx={{ fontWeight: 600, mb: 0.5 }}>
          {t('mustContain')}
        </Typography>
        <Box
          component="ul"
          sx={{
            m: 0,
            p: 0,
            display: 'grid',
            gap: 0.25,
            gridTemplateColumns: 'repeat(auto-fill, minmax(165px, 1fr))',
          }}
        >
          {PASSWORD_RULES.map(({ pattern, message }) => (
            <Stack
              key={message}
              component="li"
              direction="row"
              sx={{ alignItems: 'center', gap: 0.75, fontSize: 13, '& svg': { fontSize: 16 } }}
            >
              {pattern.test(typed) ? (
                <CheckCircle color="success" titleAccess={t('met')} />
              ) : (
                <RadioButtonUnchecked color="disabled" />
              )}
              {describeIssue(message, language)}
            </Stack>
          ))}
        </Box>
      </Box>
      <TextInput name="confirmation" label={t('confirmation')} type="password" autoComplete="new-password" />
    </>
  );
}
