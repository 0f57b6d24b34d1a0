import { expect, test } from 'vitest';
import { isValidIdentifier } from '#shared/identifiers/check';
import { referenceFolder, referenceRows } from '../support/reference';

test.skipIf(!referenceFolder)('every labelled bank and company number is judged as labelled', () => {
  const rows = referenceRows('banking/identifiers.csv').filter((row) => row.kind !== 'iban_national');
  expect(rows.length).toBeGreaterThan(0);
  expect(rows.filter((row) => String(isValidIdentifier(row.kind, row.value)) !== row.valid)).toEqual([]);
});
