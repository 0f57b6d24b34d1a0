import { filter, map } from 'rxjs';
import { TestScheduler } from 'rxjs/testing';
import { expect, test } from 'vitest';
import { conflate } from './conflate';
import { diffRows } from './diff';
import { foldFrames, followFeed } from './follow';

const marbles = (run) => {
  const scheduler = new TestScheduler((actual, expected) => expect(actual).toEqual(expected));
  scheduler.run((helpers) => run({ ...helpers, scheduler }));
};

const row = (id, version = 1) => ({ id, version });
const snapshot = (to, upserts) => ({ kind: 'snapshot', from: to, to, upserts, removals: [] });
const delta = (from, to, upserts, removals = []) => ({ kind: 'delta', from, to, upserts, removals });
const online = { t: true, f: false };

test('deltas add on top, change in place and remove', () => {
  marbles(({ cold, expectObservable }) => {
    const frames$ = cold('s-a-b', {
      s: snapshot(1, [row('x'), row('y')]),
      a: delta(1, 2, [row('z'), row('y', 2)]),
      b: delta(2, 3, [], ['x']),
    });
    expectObservable(frames$.pipe(foldFrames())).toBe('s-a-b', {
      s: [row('x'), row('y')],
      a: [row('z'), row('x'), row('y', 2)],
      b: [row('z'), row('y', 2)],
    });
  });
});

test('after a disconnection the feed resumes from its last frame', () => {
  const frames = { s: snapshot(5, []), a: delta(5, 7, [row('x')]), b: delta(7, 9, [row('y')]) };
  const cursors = [];
  marbles(({ cold, hot, expectObservable }) => {
    const open = (cursor) => (cursors.push(cursor) === 1 ? cold('-s-a', frames) : cold('-b', frames));
    expectObservable(followFeed(hot('t----f--t', online), open)).toBe('-s-a-----b', frames);
  });
  expect(cursors).toEqual([undefined, 7]);
});

test('a gap is never applied, and brings a new snapshot', () => {
  const frames = { s: snapshot(5, []), g: delta(6, 7, [row('x')]), n: snapshot(7, [row('x'), row('y')]) };
  const cursors = [];
  marbles(({ cold, hot, expectObservable }) => {
    const open = (cursor) => (cursors.push(cursor) === 1 ? cold('-s-g', frames) : cold('-n', frames));
    expectObservable(followFeed(hot('t', online), open)).toBe('-s--n', frames);
  });
  expect(cursors).toEqual([undefined, undefined]);
});

test('a refusal reaches the subscriber instead of being retried', () => {
  marbles(({ cold, hot, expectObservable }) =>
    expectObservable(followFeed(hot('t', online), () => cold('-#'))).toBe('-#'),
  );
});

test('conflation keeps the latest of each key, and is silent when nothing changed', () => {
  marbles(({ cold, expectObservable, scheduler }) => {
    const values$ = cold('abc-------d', { a: 'x1', b: 'y1', c: 'x2', d: 'y2' });
    expectObservable(values$.pipe(conflate((value) => value[0], 4, scheduler))).toBe('----p---------q', {
      p: ['x2', 'y1'],
      q: ['y2'],
    });
  });
});

test('computed lists become changes to only the rows that differ', () => {
  marbles(({ cold, expectObservable }) => {
    const lists$ = cold('abc', { a: [row('x'), row('y')], b: [row('x'), row('y')], c: [row('y', 2)] });
    const deltas$ = lists$.pipe(
      diffRows(),
      filter(({ kind }) => kind === 'delta'),
      map(({ upserts, removals }) => [upserts, removals]),
    );
    expectObservable(deltas$).toBe('--c', { c: [[row('y', 2)], ['x']] });
  });
});
