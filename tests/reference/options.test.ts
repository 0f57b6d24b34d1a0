import { expect, test } from 'vitest';
import { greeksOf } from '#shared/modules/dealing/options/formulas';
import { referenceFolder, referenceRows } from '../support/reference';

test.skipIf(!referenceFolder)('every reference option price and delta is within its tolerance', () => {
  const rows = referenceRows('market/fx-options.csv');
  const wrong = rows.filter((row) => {
    const { price, delta } = greeksOf(
      {
        kind: row.kind,
        right: row.right,
        strike: Number(row.strike),
        barrier: row.barrier ? Number(row.barrier) : undefined,
        rebate: Number(row.rebate),
      },
      {
        spot: Number(row.spot),
        domesticRate: Number(row.domestic_rate),
        foreignRate: Number(row.foreign_rate),
        volatility: Number(row.vol),
        years: Number(row.years),
      },
    );
    const isNear = (found, given) => given === '' || Math.abs(found - Number(given)) <= Number(row.tolerance);
    return !isNear(price, row.price) || !isNear(delta, row.delta);
  });
  expect(rows.length).toBeGreaterThan(0);
  expect(wrong).toEqual([]);
});
