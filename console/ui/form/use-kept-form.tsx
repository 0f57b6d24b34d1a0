import { Button } from '@mui/material';
import { useEffect, useState } from 'react';
import type { FieldValues } from 'react-hook-form';
import { useLocation } from 'react-router-dom';
import { useAskBeforeUnload, useKept } from '#console/platform/hooks/use-kept';
import { useUiText } from '../messages';
import { Notice } from '../Notice';
import type { ContractForm } from './use-contract-form';

/**
 * Gives a form back what was typed when the user returns to it, and asks before a reload. Pass its command's reply
 * through `forgetIfSent`, and show `notice` above it. `given` beats what was typed, as a link to the form may choose some of it.
 */
export function useKeptForm<Input extends FieldValues, Output>(
  form: ContractForm<Input, Output>,
  given: Partial<Input> = {},
  ofVersion?: number,
) {
  const t = useUiText();
  const { found, keep, forget } = useKept<Input>(`${useLocation().pathname}@${ofVersion}`);
  const [restored, setRestored] = useState(() => found && { ...found, ...given });
  const [hasWork, setHasWork] = useState(found !== undefined);
  const { reset, subscribe } = form;
  useAskBeforeUnload(hasWork);

  useEffect(() => restored && reset(restored, { keepDefaultValues: true }), [restored, reset]);
  useEffect(
    () =>
      subscribe({
        formState: { values: true },
        callback({ values, type }) {
          // A form also sets values itself, which are nobody's work.
          if (type !== 'change') return;
          keep(structuredClone(values));
          setHasWork(true);
        },
      }),
    [subscribe, keep],
  );

  function finish() {
    forget();
    setHasWork(false);
    setRestored(undefined);
  }
  function startAgain() {
    reset();
    finish();
  }
  return {
    forgetIfSent<Reply>(this: void, reply: Reply): Reply {
      if (reply) finish();
      return reply;
    },
    notice: restored && (
      <Notice severity="info" action={<Button onClick={startAgain}>{t('startAgain')}</Button>}>
        {t('kept')}
      </Notice>
    ),
  };
}
