import { useEffect, useState } from 'react';
import { getApplication, saveDraft } from '#shared/modules/compliance/onboarding/contract';
import type { Answers, FormSchema } from '#shared/modules/compliance/onboarding/form';
import { problemOf } from '#console/platform/api';
import { useProfile, useServices } from '#console/platform/hooks/context';
import { useAskBeforeUnload } from '#console/platform/hooks/use-kept';
import { useObservable } from '#console/platform/hooks/use-observable';
import { randomId, readStored, writeStored } from '#console/platform/storage';
import type { Application } from './context';
import { DraftKeeper, type Unsaved } from './draft-keeper';

const failure = (error: unknown) => ({ problem: problemOf(error) });

/** Answers are in this browser's storage only from a keystroke until the server confirms it. */
export function useDraftKeeper({ id, contents, version }: Application, form: FormSchema) {
  const [{ api }, key] = [useServices(), `draft.${useProfile().id}.${id}`];
  const [keeper] = useState(() => {
    const [params, left] = [{ id }, readStored<Unsaved>(localStorage, key)];
    let isMine = left !== undefined;
    return new DraftKeeper(
      form,
      {
        save(draft) {
          const body = {
            contents: draft.contents as Record<string, Answers[]>,
            expectedVersion: draft.version,
          };
          const input = { params, body, outlivesPage: true };
          return api.call(saveDraft, input, randomId()).catch(failure);
        },
        load: () => api.call(getApplication, { params }).catch(failure),
        backUp(unsaved) {
          if (unsaved || isMine) writeStored(localStorage, key, unsaved);
          isMine = unsaved !== undefined;
        },
      },
      { contents, version },
      left,
    );
  });
  const status = useObservable(keeper.status$) ?? keeper.status$.value;
  useAskBeforeUnload(status.is === 'failed' || status.is === 'clashing');

  useEffect(() => keeper.open(), [keeper]);
  useEffect(() => keeper.receive({ contents, version }), [keeper, contents, version]);
  useEffect(() => {
    const flush = () => void keeper.flush();
    document.addEventListener('visibilitychange', flush);
    return () => document.removeEventListener('visibilitychange', flush);
  }, [keeper]);
  return { keeper, status };
}
