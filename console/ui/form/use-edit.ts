// A page that edits a record keeps to the version that it was filled from, while the screen around it stays live.
import { useState } from 'react';
import type { DefaultValues, FieldValues } from 'react-hook-form';
import type { z } from 'zod';
import type { Endpoint, ReplyOf } from '#shared/contract/endpoint';
import type { InputBesidesVersion } from '#console/platform/api';
import {
  isStaleRefusal,
  useVersionedCommand,
  type CommandStatus,
  type Done,
} from '#console/platform/hooks/use-command';
import { useContractForm, type ContractForm } from './use-contract-form';

export interface Edit<E extends Endpoint> extends CommandStatus {
  readonly run: (input: InputBesidesVersion<E>, done?: Done<E>) => Promise<ReplyOf<E> | undefined>;
}

interface Latest {
  /** The record's version as it now stands. */
  readonly version: number;
  /** The version also counts changes that this edit cannot overwrite, so only a change of its own values makes it stale. */
  readonly isShared?: boolean;
}

/** What is not there yet, which the server refuses to add if someone else has meanwhile. */
export const NEW_RECORD = { version: 0 };

/** A save moves a version on by one, unless its reply says otherwise. */
function versionAfter(reply: unknown, sent: number): number {
  const isGiven = typeof reply === 'object' && reply !== null && 'version' in reply;
  return isGiven && typeof reply.version === 'number' ? reply.version : sent + 1;
}

/** `values` are those that the page would be filled with now, and `refill` fills it with them. */
export function useEdit<E extends Endpoint>(
  endpoint: E,
  { version, isShared }: Latest,
  values: unknown,
  refill: () => void,
): Edit<E> {
  const command = useVersionedCommand(endpoint);
  const latest = { version, json: JSON.stringify(values) };
  // After a save, the values of the new version are unknown until it arrives.
  const [read, setRead] = useState<{ version: number; json?: string }>(latest);
  const replacesTyping = read.json !== latest.json;
  if (replacesTyping ? version === read.version : isShared && version > read.version) setRead(latest);

  async function run(input: InputBesidesVersion<E>, done?: Done<E>) {
    const { body } = input as { body?: object };
    const reply = await command.run({ ...input, body: { ...body, expectedVersion: read.version } }, done);
    if (reply !== undefined) setRead({ version: versionAfter(reply, read.version) });
    return reply;
  }

  function loadLatest() {
    if (replacesTyping) refill();
    setRead(latest);
    command.reset();
  }

  const isStale = !command.pending && (version > read.version || isStaleRefusal(command.problem));
  return { ...command, run, stale: isStale ? { loadLatest, replacesTyping } : undefined };
}

/** A form, and a function that puts the latest `defaults` in place of what it holds. */
export function useRefillableForm<Input extends FieldValues, Output>(
  schema: z.ZodType<Output, Input>,
  defaults: DefaultValues<NoInfer<Input>>,
): [ContractForm<Input, Output>, () => void] {
  const form = useContractForm(schema, defaults);
  const [refills, setRefills] = useState(0);
  function refill() {
    form.reset(defaults);
    setRefills(refills + 1);
  }
  return [{ ...form, refills }, refill];
}

/** A form that is filled from a record, and the command that saves it. Give both to `Form` and `Submit`. */
export function useEditForm<E extends Endpoint, Input extends FieldValues, Output>(
  endpoint: E,
  latest: Latest,
  schema: z.ZodType<Output, Input>,
  defaults: DefaultValues<NoInfer<Input>>,
): [ContractForm<Input, Output>, Edit<E>] {
  const [form, refill] = useRefillableForm(schema, defaults);
  return [form, useEdit(endpoint, latest, defaults, refill)];
}
