// Keeps proposals in step with a record each time that it is saved, so that no command can forget to.
import { isDeepStrictEqual } from 'node:util';
import { SYSTEM } from '../actor.js';
import type { CommandContext } from '../commands/context.js';
import type { TimelineEntry } from '../records/lifecycle.js';
import { barring, listOfFigures, type Barred } from './proposal.js';
import type { Draft, ProposalStore } from './store.js';

interface Subject {
  readonly id: string;
  readonly companyId: string | null;
  readonly referenceNo: string;
  readonly timeline: readonly TimelineEntry<string>[];
}

type StepOf<R extends Subject> = R['timeline'][number]['step'];

export interface Save<R> {
  readonly before: R | null;
  readonly after: R;
}

export interface Watcher<R> {
  (context: CommandContext, before: R | null, after: R): Promise<void>;
  /** The same for a set, where that takes fewer statements. */
  readonly all?: (context: CommandContext, saves: readonly Save<R>[]) => Promise<void>;
}

interface Wait extends Pick<Draft, 'kind' | 'companyId' | 'summary' | 'figures' | 'barred' | 'roleIds'> {
  /** The steps of all who had a hand in it. The last is its maker's. */
  readonly madeBy: readonly TimelineEntry<string>[];
}

export const stepsOf = <R extends Pick<Subject, 'timeline'>>(
  record: R,
  ...steps: R['timeline'][number]['step'][]
) => record.timeline.filter(({ step }) => steps.includes(step));

const newStepAmong = <R extends Subject>(steps: readonly string[], before: R | null, after: R) =>
  after.timeline.slice(before?.timeline.length ?? 0).find(({ step }) => steps.includes(step));

const comparable = (wait?: Wait) => wait && { ...wait, figures: listOfFigures(wait.figures) };

interface Waits<R extends Subject> {
  /** What the record waits for as it stands, if anything. A different answer replaces the proposal. */
  readonly waitOf: (record: R) => Wait | undefined;
  readonly rejectedBy?: readonly StepOf<R>[];
  /** Those whom the record itself does not name. */
  readonly alsoBarred?: (context: CommandContext, record: R) => Promise<Barred>;
}

/** For a record that is itself what waits. Its commands then only have to `approve`. */
export function proposesItself<R extends Subject>(
  store: ProposalStore,
  { waitOf, rejectedBy = [], alsoBarred }: Waits<R>,
): Watcher<R> {
  async function all(context: CommandContext, saves: readonly Save<R>[]): Promise<void> {
    const [drafts, moot]: [Draft[], string[]] = [[], []];
    for (const { before, after } of saves) {
      const wait = waitOf(after);
      if (isDeepStrictEqual(comparable(before ? waitOf(before) : undefined), comparable(wait))) continue;
      if (!wait) {
        const rejection = newStepAmong(rejectedBy, before, after);
        if (rejection) await store.end(context, after.id, 'rejected', rejection.note);
        else moot.push(after.id);
        continue;
      }
      const { madeBy, ...draft } = wait;
      const last = madeBy.at(-1);
      const makerIds = madeBy.map(({ byId }) => byId);
      drafts.push({
        ...subjectOf(after),
        ...draft,
        maker: last && { id: last.byId, name: last.by ?? SYSTEM.name, at: new Date(last.at) },
        barred: { ...(await alsoBarred?.(context, after)), ...draft.barred, ...barring(makerIds, 'made') },
      });
    }
    await store.endAll(context, moot, 'moot');
    await store.proposeAll(context, drafts);
  }

  const one = (context: CommandContext, before: R | null, after: R) => all(context, [{ before, after }]);
  return Object.assign(one, { all });
}

/** For a change that is proposed to a record: these steps leave nothing to decide. */
export function endsProposal<R extends Subject>(
  store: Pick<ProposalStore, 'end'>,
  { proposedBy, mootAfter }: { proposedBy: StepOf<R>; mootAfter: readonly StepOf<R>[] },
): Watcher<R> {
  return async (context, before, after) => {
    if (newStepAmong(mootAfter, before, after) && stepsOf(after, proposedBy).length > 0)
      await store.end(context, after.id, 'moot');
  };
}

/** For a change that is proposed to a record, and is judged together with these of its fields. */
export function barsEditors<R extends Subject>(
  store: Pick<ProposalStore, 'barActor'>,
  fields: readonly (keyof R)[],
): Watcher<R> {
  return async (context, before, after) => {
    if (before && fields.some((field) => !isDeepStrictEqual(before[field], after[field])))
      await store.barActor(context, after.id, after.timeline.length);
  };
}

/** The part of a draft that says which record it is about. */
export const subjectOf = ({ id, companyId, referenceNo, timeline }: Subject) => ({
  subjectId: id,
  subjectVersion: timeline.length,
  companyId,
  reference: referenceNo,
});
