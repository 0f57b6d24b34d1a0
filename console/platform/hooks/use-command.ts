import { useContext, useRef, useState } from 'react';
import { useDispatch } from 'react-redux';
import { filter, firstValueFrom } from 'rxjs';
import type { Endpoint, ReplyOf } from '#shared/contract/endpoint';
import { refusals, type Problem } from '#shared/contract/refusal';
import type { CallInput, IfVersioned } from '../api';
import { commandRequested } from '../state/commands';
import { toastShown } from '../state/display';
import { randomId } from '../storage';
import { useAppState, useServices, VisitedTenant } from './context';
import { useTranslatedProblem } from './use-language';

export interface CommandStatus {
  readonly pending: boolean;
  readonly slow: boolean;
  readonly problem: Problem | undefined;
  /** Present once the record is known to have changed since it was read. */
  readonly stale?: Stale;
}

export interface Stale {
  readonly loadLatest: () => void;
  /** The form's own values have changed, so loading them replaces what was typed. */
  readonly replacesTyping: boolean;
}

export const isStaleRefusal = (problem: Problem | undefined) =>
  problem?.code === refusals.changedSinceRead.code;

/** What to tell the user afterwards. */
export type Done<E extends Endpoint> = string | ((reply: ReplyOf<E>) => string);

export interface Command<E extends Endpoint> extends CommandStatus {
  /** Resolves with the reply, or with undefined after a failure, which `problem` then describes. */
  readonly run: (input: CallInput<E>, done?: Done<E>) => Promise<ReplyOf<E> | undefined>;
  readonly reset: () => void;
}

const isOutcomeUnknown = ({ status }: Problem) => status === 0 || status >= 500;

/** A page that edits a record takes `useEdit` or `useEditForm` instead, which keep to the version that it read. */
export function useCommand<E extends Endpoint>(endpoint: E & IfVersioned<E, never>): Command<E> {
  return useVersionedCommand<E>(endpoint);
}

/** For a caller that keeps the version itself, or a button that acts at once on what is shown beside it. */
export function useVersionedCommand<E extends Endpoint>(endpoint: E): Command<E> {
  const dispatch = useDispatch();
  const { outcomes$ } = useServices();
  const crossTenantId = useContext(VisitedTenant);
  const [latest, setLatest] = useState<{ id: string; problem?: Problem }>();
  const problem = useTranslatedProblem(endpoint, latest?.problem);
  const progress = useAppState((state) => latest && state.commands[latest.id]);

  /** While an attempt's outcome is unknown, the same input goes with the same key, and so cannot act twice. */
  const unresolved = useRef<{ id: string; json: string }>(undefined);

  async function run(input: CallInput<E>, done?: Done<E>): Promise<ReplyOf<E> | undefined> {
    const json = JSON.stringify(input, (_, value: unknown) =>
      value instanceof File ? [value.name, value.size, value.lastModified] : value,
    );
    const id = unresolved.current?.json === json ? unresolved.current.id : randomId();
    unresolved.current = { id, json };
    setLatest({ id });

    const settled = firstValueFrom(outcomes$.pipe(filter((each) => each.id === id)));
    dispatch(
      commandRequested({
        id,
        endpoint,
        input: { ...input, crossTenantId },
        done: typeof done === 'string' ? done : undefined,
      }),
    );
    const outcome = await settled;
    if ('reply' in outcome || !isOutcomeUnknown(outcome.problem)) unresolved.current = undefined;
    if ('reply' in outcome) {
      const reply = outcome.reply as ReplyOf<E>;
      if (typeof done === 'function') dispatch(toastShown({ text: done(reply), tone: 'success' }));
      return reply;
    }
    setLatest({ id, problem: outcome.problem });
    return undefined;
  }

  return {
    run,
    reset: () => setLatest(undefined),
    pending: progress !== undefined,
    slow: progress === 'slow',
    problem,
  };
}
