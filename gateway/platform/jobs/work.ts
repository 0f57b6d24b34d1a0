// Which jobs a command's events start, and whose they are.
import { chunk, groupBy } from 'es-toolkit/array';
import type { DomainEvent } from '../events.js';
import type { Job, JobEvent } from './job.js';
import { LANES, NOBODY } from './lanes.js';

export interface Work {
  readonly job: string;
  readonly event: JobEvent;
  /** The default is the event's owner. */
  readonly party?: string;
}

/** An event that names no owner follows from the nearest one that does, such as the credit that met a request. */
function partiesOf(events: readonly DomainEvent[]): string[] {
  let party = events.find(({ ownerId }) => ownerId)?.ownerId ?? NOBODY;
  return events.map(({ ownerId }) => (party = ownerId ?? party));
}

function inSets(work: readonly Required<Work>[], setSize: number): Required<Work>[] {
  return Object.values(groupBy(work, ({ party, event }) => `${event.type} ${party}`))
    .flatMap((alike) => chunk(alike, setSize))
    .flatMap(([first, ...rest]) => {
      if (!first || rest.length === 0) return first ?? [];
      return { ...first, event: { ...first.event, ids: [first, ...rest].map(({ event }) => event.id) } };
    });
}

/** Each job once for a record, in the order of `jobs`. */
export function workFor(jobs: readonly Job[], events: readonly DomainEvent[]): Required<Work>[] {
  const types = new Set(events.map(({ type }) => type));
  const started = jobs.filter(({ on }) => on.some((type) => types.has(type)));
  const parties = started.length > 0 ? partiesOf(events) : [];
  return started.flatMap(({ name, on, queue, setSize }) => {
    const byRecord = new Map<string, Required<Work>>();
    for (const [at, event] of events.entries()) {
      const party = LANES[queue].isOfHouse ? NOBODY : (parties[at] ?? NOBODY);
      if (on.includes(event.type)) byRecord.set(event.id, { job: name, event, party });
    }
    return setSize ? inSets([...byRecord.values()], setSize) : [...byRecord.values()];
  });
}
