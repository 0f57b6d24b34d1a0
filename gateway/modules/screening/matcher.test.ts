import { expect, test } from 'vitest';
import { MATCH_THRESHOLD, scoreNames } from './matcher';

test.each([
  ['Tomas Verano', 'VERANO QUILES, Tomas', 'person', true],
  ['Tomás Verano', 'VERANO QUILES, Tomas', 'person', true],
  ['Jon Smith', 'John Smith', 'person', true],
  ['Tomas Hale', 'Tomas Halabash', 'person', false],
  ['Tomas', 'VERANO QUILES, Tomas', 'person', false],
  ['73310 Corp', '73310 CORP.', 'organisation', true],
  ['NORTHTECH CORP', '73310 CORP.', 'organisation', false],
  ['North Tech L.L.C.', 'NORTHTECH', 'organisation', true],
])('%s against the listed %s (%s) alerts: %s', (query, listed, type, alerts) => {
  expect(scoreNames(query, listed, type) >= MATCH_THRESHOLD).toBe(alerts);
});

test('a missing middle name scores above a contradicting one', () => {
  expect(scoreNames('John Smith', 'John Paul Smith', 'person')).toBeGreaterThan(
    scoreNames('John Mark Smith', 'John Paul Smith', 'person'),
  );
});
