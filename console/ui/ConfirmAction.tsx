import { Button, Dialog, DialogActions, DialogContent, DialogTitle, Stack, TextField } from '@mui/material';
import { useId, useState, type ReactNode, type SubmitEvent } from 'react';
import type { Endpoint } from '#shared/contract/endpoint';
import type { CallInput } from '#console/platform/api';
import { useIsLive } from '#console/platform/hooks/context';
import type { Done } from '#console/platform/hooks/use-command';
import { ReadNotices, Reads } from './Reads';
import { CommandFeedback } from './form/Form';
import { useUiText } from './messages';
import { useDialogCommand } from './use-dialog-command';

export interface Target {
  readonly id: string;
  readonly version: number;
}

/** The input of a command on a record. A dialog sends the version that the record had when it opened. */
export function targetOf<const Body extends object>({ id, version }: Target, body: Body) {
  return { params: { id }, body: { ...body, expectedVersion: version } };
}

interface ConfirmActionProps<E extends Endpoint> {
  readonly label: string;
  readonly title: string;
  readonly done: Done<NoInfer<E>>;
  readonly endpoint: E;
  readonly input: (reason: string) => CallInput<E>;
  readonly reason?: 'required' | 'optional';
  readonly reasonLabel?: string;
  readonly reasonLength?: number;
  readonly tone?: 'main' | 'danger';
  /** False while the evidence for the decision is not ready. */
  readonly ready?: boolean;
  readonly onOpen?: () => void;
  readonly onDone?: () => void;
  readonly onRefused?: () => void;
  /** The evidence for the decision. */
  readonly children: ReactNode;
}

/** A button that shows what is about to happen, and runs a command once the user confirms it. */
export function ConfirmAction<E extends Endpoint>(props: ConfirmActionProps<E>) {
  const [isOpen, setOpen] = useState(false);
  const { label, tone } = props;
  return (
    <>
      <Button
        variant={tone === 'main' ? 'contained' : 'outlined'}
        color={tone === 'danger' ? 'error' : 'primary'}
        disabled={!useIsLive()}
        onClick={() => {
          props.onOpen?.();
          setOpen(true);
        }}
      >
        {label}
      </Button>
      {isOpen && <ConfirmDialog {...props} onClose={() => setOpen(false)} />}
    </>
  );
}

function ConfirmDialog<E extends Endpoint>(props: ConfirmActionProps<E> & { onClose: () => void }) {
  const {
    label,
    title,
    done,
    endpoint,
    input,
    reason,
    reasonLabel,
    reasonLength = 200,
    tone,
    ready = true,
    children,
    onClose,
  } = props;
  const t = useUiText();
  const titleId = useId();
  const isLive = useIsLive();
  const command = useDialogCommand(endpoint, input);
  const [typed, setTyped] = useState('');
  const canSubmit = ready && isLive && (reason !== 'required' || typed.trim() !== '');

  async function submit(event: SubmitEvent) {
    event.preventDefault();
    if (!canSubmit) return;
    if ((await command.run(typed, done)) === undefined) return props.onRefused?.();
    onClose();
    props.onDone?.();
  }

  return (
    <Dialog
      open
      onClose={onClose}
      fullWidth
      aria-labelledby={titleId}
      slotProps={{ paper: { sx: { maxWidth: 476, m: 2, width: '100%' } } }}
    >
      <form onSubmit={submit}>
        <DialogTitle id={titleId}>{title}</DialogTitle>
        <DialogContent>
          <Stack spacing={2}>
            <Reads>
              <ReadNotices />
              {children}
            </Reads>
            {reason && (
              <TextField
                autoFocus
                label={reasonLabel ?? t(reason === 'required' ? 'reason' : 'reasonOptional')}
                required={reason === 'required'}
                value={typed}
                onChange={(event) => setTyped(event.target.value)}
                slotProps={{ htmlInput: { maxLength: reasonLength } }}
              />
            )}
            <CommandFeedback command={command} />
          </Stack>
        </DialogContent>
        <DialogActions sx={{ px: 3, pb: 2 }}>
          <Button color="inherit" onClick={onClose}>
            {t('close')}
          </Button>
          <Button
            type="submit"
            variant="contained"
            color={tone === 'danger' ? 'error' : 'primary'}
            autoFocus={!reason}
            disabled={!canSubmit}
            loading={command.pending}
          >
            {label}
          </Button>
        </DialogActions>
      </form>
    </Dialog>
  );
}
