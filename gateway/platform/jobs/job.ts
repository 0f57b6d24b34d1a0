import { SYSTEM } from '../actor.js';
import type { CommandContext, ReadContext } from '../commands/context.js';
import type { Runner } from '../commands/runner.js';
import type { DomainEvent } from '../events.js';

export const QUEUES = ['reactions', 'bank', 'mail', 'sms', 'provider'] as const;
export type Queue = (typeof QUEUES)[number];

/** Work that follows an event. It can run late or twice, so it reads the current state before it acts. */
export interface Job {
  readonly name: string;
  /** Calls to an outside system have their own queue, so that its outage holds up nothing else. */
  readonly queue: Queue;
  /** The event types that start it. */
  readonly on: readonly string[];
  perform(runner: Runner, tenantId: string, event: DomainEvent): Promise<void>;
}

/** A job that is one command. It gets the id of the record that changed. */
export function reaction(
  name: string,
  on: readonly string[],
  command: (context: CommandContext, id: string) => Promise<unknown>,
): Job {
  return {
    name,
    on,
    queue: 'reactions',
    async perform(runner, tenantId, event) {
      await runner.runAsSystem(tenantId, name, (context) => command(context, event.id));
    },
  };
}

/** Work that is driven by time, run for each tenant. Due times live in the module's own tables. */
export interface Schedule {
  readonly name: string;
  readonly everyMs: number;
  run(runner: Runner, tenantId: string): Promise<void>;
}

/** Runs one command for each record that `find` names, so that one failure holds up none of the others. */
export async function forEachRecord(
  runner: Runner,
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
