// A page that edits a record keeps to the version that it was filled from, while the screen around it stays live.
import { useState } from 'react';
import type { DefaultValues, FieldValues } from 'react-hook-form';
import type { z } from 'zod';
import type { Endpoint, ReplyOf } from '#shared/contract/endpoint';
import type { InputBesidesVersion } from '#console/platform/api';
import { useVersionedCommand, type CommandStatus, type Done } from '#console/platform/hooks/use-command';
import { useContractForm, type ContractForm } from './use-contract-form';
import { useSeen } from './use-seen';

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

/** `values` and `refill` are as for `useSeen`. */
export function useEdit<E extends Endpoint>(
  endpoint: E,
  { version, isShared }: Latest,
  values: unknown,
  refill: () => void,
): Edit<E> {
  const command = useVersionedCommand(endpoint);
  const { seen, replacesTyping, catchUp, moveTo, staleness } = useSeen(command, version, values, refill);
  if (replacesTyping ? version === seen : isShared && version > seen) catchUp();

  async function run(input: InputBesidesVersion<E>, done?: Done<E>) {
    const { body } = input as { body?: object };
    const reply = await command.run({ ...input, body: { ...body, expectedVersion: seen } }, done);
    if (reply !== undefined) moveTo(versionAfter(reply, seen));
    return reply;
  }

  return { ...command, run, stale: command.pending ? undefined : staleness(version > seen) };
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
