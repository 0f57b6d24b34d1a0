import { Button, Dialog, DialogContent, DialogTitle, Stack } from '@mui/material';
import { useId, useState, type ReactNode } from 'react';
import type { DefaultValues, FieldValues } from 'react-hook-form';
import type { z } from 'zod';
import type { Endpoint, ReplyOf } from '#shared/contract/endpoint';
import type { CallInput } from '#console/platform/api';
import { useIsLive } from '#console/platform/hooks/context';
import { CommandFeedback, Form } from './form/Form';
import { useRefillableForm } from './form/use-edit';
import { useUiText } from './messages';
import { useDialogCommand } from './use-dialog-command';

interface FormActionProps<E extends Endpoint, Input extends FieldValues, Output> {
  readonly label: string;
  readonly title: string;
  /** The words on the dialog's button, if not "Save". */
  readonly submitLabel?: string;
  /** What to tell the user afterwards. */
  readonly done: string | ((reply: ReplyOf<NoInfer<E>>, values: NoInfer<Output>) => string);
  readonly schema: z.ZodType<Output, Input>;
  readonly defaults: DefaultValues<NoInfer<Input>>;
  readonly endpoint: E;
  readonly input: (values: Output) => CallInput<E>;
  readonly onDone?: (values: Output, reply: ReplyOf<E>) => void;
  /** The form's inputs. */
  readonly children: ReactNode;
}

/** A button that opens a short form, and runs a command with what was entered. */
export function FormAction<E extends Endpoint, Input extends FieldValues, Output>(
  props: FormActionProps<E, Input, Output>,
) {
  const [isOpen, setOpen] = useState(false);
  return (
    <>
      <Button variant="outlined" disabled={!useIsLive()} onClick={() => setOpen(true)}>
        {props.label}
      </Button>
      {isOpen && <FormDialog {...props} onClose={() => setOpen(false)} />}
    </>
  );
}

function FormDialog<E extends Endpoint, Input extends FieldValues, Output>(
  props: FormActionProps<E, Input, Output> & { onClose: () => void },
) {
  const { title, done, schema, defaults, endpoint, input, children, onClose } = props;
  const [t, titleId, isLive] = [useUiText(), useId(), useIsLive()];
  const [form, refill] = useRefillableForm(schema, defaults);
  const command = useDialogCommand(endpoint, input, defaults, refill);

  async function submit(values: Output) {
    const reply = await command.run(values, typeof done === 'string' ? done : (got) => done(got, values));
    if (reply === undefined) return;
    props.onDone?.(values, reply);
    onClose();
  }

  return (
    <Dialog
      open
      onClose={onClose}
      fullWidth
      aria-labelledby={titleId}
      slotProps={{ paper: { sx: { maxWidth: 476, m: 2, width: '100%' } } }}
    >
      <DialogTitle id={titleId}>{title}</DialogTitle>
      <DialogContent sx={{ '&&': { pt: 1 } }}>
        <Form form={form} onSubmit={submit}>
          {children}
          <CommandFeedback command={command} />
          <Stack direction="row" sx={{ justifyContent: 'flex-end', gap: 1 }}>
            <Button color="inherit" onClick={onClose}>
              {t('close')}
            </Button>
            <Button type="submit" variant="contained" disabled={!isLive} loading={command.pending}>
              {props.submitLabel ?? t('save')}
            </Button>
          </Stack>
        </Form>
      </DialogContent>
    </Dialog>
  );
}
