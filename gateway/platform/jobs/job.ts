import { SYSTEM } from '../actor.js';
import type { CommandContext, ReadContext } from '../commands/context.js';
import type { Runner } from '../commands/runner.js';
import { DatabaseAway } from '../db/pool.js';
import type { DomainEvent } from '../events.js';
import { ClockInDoubt } from '../time/clock-guard.js';
import type { Queue } from './lanes.js';

export type JobRunner = Pick<Runner, 'read' | 'runAsSystem'>;

/** `ids` is for a job that was given a set: all the records that had this event. */
export type JobEvent = DomainEvent & { readonly ids?: readonly string[] };

export const idsOf = ({ id, ids }: JobEvent) => ids ?? [id];

/** Few enough that the company's lock, and the event loop, are soon free again. */
export const SET_SIZE = 50;

/** Work that follows an event. It can run late or twice, so it reads the current state before it acts. */
export interface Job {
  readonly name: string;
  readonly queue: Queue;
  /** The event types that start it. */
  readonly on: readonly string[];
  /** It takes together up to this many of one party's records that one command changed. A set that fails is split. */
  readonly setSize?: number;
  perform(runner: JobRunner, tenantId: string, event: JobEvent): Promise<void>;
}

/** A job that is one command. It gets the id of the record that changed. */
export function reaction(
  name: string,
  on: readonly string[],
  command: (context: CommandContext, id: string) => Promise<unknown>,
  queue: Queue = 'reactions',
): Job {
  return {
    name,
    on,
    queue,
    async perform(runner, tenantId, event) {
      await runner.runAsSystem(tenantId, name, (context) => command(context, event.id));
    },
  };
}

/** The same for a command that takes a set of records. */
export function setReaction(
  name: string,
  on: readonly string[],
  command: (context: CommandContext, ids: readonly string[]) => Promise<unknown>,
  queue: Queue = 'reactions',
): Job {
  return {
    name,
    on,
    queue,
    setSize: SET_SIZE,
    async perform(runner, tenantId, event) {
      await runner.runAsSystem(tenantId, name, (context) => command(context, idsOf(event)));
    },
  };
}

/** That is no fault of the work's, and nothing else would fare better. */
export const isOutage = (error: unknown) => error instanceof DatabaseAway || error instanceof ClockInDoubt;

/** Work that is driven by time, run for each tenant. Due times live in the module's own tables. */
export interface Schedule {
  readonly name: string;
  readonly everyMs: number;
  run(runner: Runner, tenantId: string): Promise<void>;
}

/** Runs one command for each record that `find` names, so that one failure holds up none of the others. */
export async function forEachRecord(
  runner: JobRunner,
  tenantId: string,
  action: string,
  find: (context: ReadContext) => Promise<string[]>,
  command: (context: CommandContext, id: string) => Promise<unknown>,
): Promise<void> {
  const failures: unknown[] = [];
  for (const id of await runner.read(tenantId, SYSTEM, find)) {
    await runner
      .runAsSystem(tenantId, action, (context) => command(context, id))
      .catch((error: unknown) => failures.push(error));
  }
  if (failures.length > 0)
    throw new AggregateError(failures, `"${action}" failed for ${failures.length} records`);
}

/** Runs one command for each set. One that fails is run again record by record, so that a bad one holds up no other. */
export async function forEachSet<Key>(
  runner: JobRunner,
  tenantId: string,
  action: string,
  sets: readonly (readonly Key[])[],
  command: (context: CommandContext, keys: readonly Key[]) => Promise<unknown>,
): Promise<void> {
  const failures: unknown[] = [];
  async function run(keys: readonly Key[]): Promise<void> {
    try {
      await runner.runAsSystem(tenantId, action, (context) => command(context, keys));
    } catch (error) {
      if (isOutage(error)) throw error;
      if (keys.length === 1) failures.push(error);
      else for (const key of keys) await run([key]);
    }
  }
  for (const keys of sets) await run(keys);
  if (failures.length > 0)
    throw new AggregateError(failures, `"${action}" failed for ${failures.length} records`);
}

/** A schedule that runs a command on each record whose time has come. */
export function sweep(
  name: string,
  everyMs: number,
  findDue: (context: ReadContext) => Promise<string[]>,
  command: (context: CommandContext, id: string) => Promise<unknown>,
): Schedule {
  return {
    name,
    everyMs,
    run: (runner, tenantId) => forEachRecord(runner, tenantId, name, findDue, command),
  };
}
