import { expect, test } from 'vitest';
import { matching } from './matching';

const NAMES = [
  'AUDHKD',
  'British Indian Ocean Territory',
  'Côte d’Ivoire',
  'India',
  'Nigeria',
  'Niger',
  'Société Générale',
  'USD/CAD',
  'Windia Freight',
  '中国香港',
];

test.each([
  ['societe', ['Société Générale']],
  ['SOCIÉTÉ  gen', ['Société Générale']],
  ["cote d'ivoire", ['Côte d’Ivoire']],
  ['AUD/HKD', ['AUDHKD']],
  ['usdcad', ['USD/CAD']],
  ['indi', ['India', 'British Indian Ocean Territory', 'Windia Freight']],
  ['niger', ['Niger', 'Nigeria']],
  ['香港', ['中国香港']],
  ['ＩＮＤＩＡ ', ['India', 'British Indian Ocean Territory', 'Windia Freight']],
  ['Peru', []],
  [' / ', NAMES],
])('typing "%s" offers %j', (typed, offered) =>
  expect(matching(NAMES, typed, (name) => name)).toEqual(offered),
);
