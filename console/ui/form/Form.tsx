import { Alert, Button, Stack } from '@mui/material';
import type { ReactNode } from 'react';
import { FormProvider, type FieldValues } from 'react-hook-form';
import { useIsLive } from '#console/platform/hooks/context';
import type { CommandStatus, Stale } from '#console/platform/hooks/use-command';
import { useUiText } from '../messages';
import { Notice } from '../Notice';
import { ReadNotices, Reads } from '../Reads';
import { ProblemAlert } from '../States';
import type { ContractForm } from './use-contract-form';

interface FormProps<Input extends FieldValues, Output> {
  readonly form: ContractForm<Input, Output>;
  readonly onSubmit: (values: Output) => unknown;
  readonly children: ReactNode;
}

export function Form<Input extends FieldValues, Output>({
  form,
  onSubmit,
  children,
}: FormProps<Input, Output>) {
  return (
    <FormProvider {...form}>
      <Stack
        key={form.refills}
        component="form"
        noValidate
        spacing={2}
        onSubmit={form.handleSubmit(onSubmit)}
      >
        <Reads>
          <ReadNotices />
          {children}
        </Reads>
      </Stack>
    </FormProvider>
  );
}

export function StaleNotice({ loadLatest, replacesTyping }: Stale) {
  const t = useUiText();
  return (
    <Notice severity="warning" action={<Button onClick={loadLatest}>{t('loadLatest')}</Button>}>
      {t('stale')} {replacesTyping && t('replacesTyping')}
    </Notice>
  );
}

export function CommandFeedback({ command }: { command: CommandStatus }) {
  const t = useUiText();
  if (command.stale) return <StaleNotice {...command.stale} />;
  return command.slow ? (
    <Alert severity="info">{t('slow')}</Alert>
  ) : (
    <ProblemAlert problem={command.problem} />
  );
}

/** The form's last row: what went wrong, if anything, and its button. It cannot be pressed while disconnected. */
export function Submit({
  command,
  disabled,
  children,
}: {
  command: CommandStatus;
  disabled?: boolean;
  children: string;
}) {
  return (
    <>
      <CommandFeedback command={command} />
      <Button
        type="submit"
        variant="contained"
        size="large"
        loading={command.pending}
        disabled={!useIsLive() || disabled}
      >
        {children}
      </Button>
    </>
  );
}
