import { sees, type Sight } from '#shared/access/sight';
import { refusals } from '#shared/contract/refusal';
import type { Actor } from '../actor.js';
import type { Occasion } from '../commands/context.js';

export interface TimelineEntry<Step extends string> {
  readonly step: Step;
  readonly at: string;
  readonly byKind: Actor['kind'];
  readonly byId: string | null;
  readonly by: string | null;
  readonly note: string | null;
}

/** Anything that moves through statuses. Its version is the length of its timeline. */
export interface Stepped<Status extends string = string, Step extends string = string> {
  readonly referenceNo: string;
  readonly status: Status;
  readonly timeline: readonly TimelineEntry<Step>[];
}

/** A company's record. */
export interface Tracked<Status extends string = string, Step extends string = string> extends Stepped<
  Status,
  Step
> {
  readonly id: string;
  readonly companyId: string;
  readonly createdAt: Date;
}

type StepOf<R extends Stepped> = R['timeline'][number]['step'];

/** For each step: the statuses that allow it, and the status it leads to. A step with no `to` keeps the status. */
export type Transitions<R extends Stepped> = Readonly<
  Record<StepOf<R>, { from: readonly R['status'][]; to?: R['status'] }>
>;

export function timelineEntry<Step extends string>(
  step: Step,
  { actor, now }: Occasion,
  note?: string | null,
): TimelineEntry<Step> {
  const by = actor.kind === 'system' ? null : actor.name;
  return { step, at: now.toISOString(), byKind: actor.kind, byId: actor.id, by, note: note || null };
}

export function lifecycle<R extends Stepped>(transitions: Transitions<R>) {
  function can(record: R, step: StepOf<R>): boolean {
    return transitions[step].from.includes(record.status);
  }

  function require(record: R, step: StepOf<R>): void {
    if (!can(record, step)) throw refusals.wrongStatus({ reference: record.referenceNo });
  }

  /** The only way to change a status: by a step that the table allows, which the timeline records. */
  function advance(record: R, step: StepOf<R>, occasion: Occasion, note?: string | null): R {
    require(record, step);
    const timeline = [...record.timeline, timelineEntry(step, occasion, note)];
    return { ...record, status: transitions[step].to ?? record.status, timeline };
  }

  return { can, require, advance };
}

/** Everyone who has taken this step on the record. Two-person rules are built on it. */
export function takenBy<R extends Tracked>(record: R, step: StepOf<R>): (string | null)[] {
  return record.timeline.filter((entry) => entry.step === step).map((entry) => entry.byId);
}

/** For a step that some staff may not know of, the least sight that does. */
export type SightOfStep = (entry: TimelineEntry<string>) => Sight | undefined;

/** A viewer's version counts only the steps that it sees. Clients see neither the staff's own steps nor their names. */
export function timelineFor<Step extends string>(
  viewer: Actor,
  timeline: readonly TimelineEntry<Step>[],
  staffOnlySteps: readonly string[] = [],
  sightOfStep?: SightOfStep,
): TimelineEntry<Step>[] {
  const seen = timeline.filter((entry) => sees(viewer, sightOfStep?.(entry) ?? 'client'));
  if (viewer.kind !== 'client') return seen;
  return seen
    .filter((entry) => !staffOnlySteps.includes(entry.step))
    .map((entry) => (entry.byKind === 'client' ? entry : { ...entry, by: null }));
}

/** The keys whose value is true, for a row's `allowedActions`. */
export function whichOf<Action extends string>(allowed: Record<Action, boolean>): Action[] {
  return (Object.keys(allowed) as Action[]).filter((action) => allowed[action]);
}
