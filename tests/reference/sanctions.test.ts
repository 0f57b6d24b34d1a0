import { en } from '@faker-js/faker';
import Papa from 'papaparse';
import { beforeAll, describe, expect, test } from 'vitest';
import { MATCH_THRESHOLD } from '#shared/modules/compliance/screening/match';
import { bankOf, withShorterNames } from '#gateway/modules/compliance/screening/banks';
import { editionOf } from '#gateway/modules/compliance/screening/edition';
import { readList } from '#gateway/modules/compliance/screening/formats/read-list';
import { compareNames } from '#gateway/modules/compliance/screening/matcher/explain';
import { ListMatcher } from '#gateway/modules/compliance/screening/matcher/list-matcher';
import { ORDINARY_BANKS } from '../support/ordinary-banks';
import { referenceFolder } from '../support/reference';
import {
  fakerFor,
  filesOf,
  isHeldOut,
  listedNames,
  ordinaryNames,
  reordered,
  sanctionsFile,
  withTypo,
} from '../support/sanctions';

describe.skipIf(!referenceFolder)('the published sanctions lists', () => {
  const lists = {};
  let matcher;
  const shareOf = (items, isCounted) => items.filter(isCounted).length / items.length;

  beforeAll(async () => {
    for (const source of ['ofac', 'un', 'dfat'])
      lists[source] = (await readList(source, filesOf(source))).entries;
    matcher = new ListMatcher(Object.values(lists).flat());
  });

  test('load with the counts of an independent tally', () => {
    const expected = JSON.parse(sanctionsFile('expected.json'));
    const countsOf = (source) => editionOf({ entries: lists[source] }).counts;
    const { rows, by_type: types } = expected['ofac/sdn.csv'];
    expect(countsOf('ofac')).toMatchObject({
      entries: rows,
      names: rows + expected['ofac/alt.csv'].rows,
      person: types.individual,
      organisation: types.entity,
      vessel: types.vessel,
      aircraft: types.aircraft,
    });
    const un = expected['un/consolidated.xml'];
    expect(countsOf('un')).toMatchObject({ person: un.individuals, organisation: un.entities });
    const dfat = expected['dfat/regulation8_consolidated.xlsx'];
    const primaries = Object.entries(dfat.by_name_type).reduce(
      (sum, [type, count]) => sum + (/primary/i.test(type) ? count : 0),
      0,
    );
    expect(countsOf('dfat')).toMatchObject({ entries: primaries, names: dfat.rows_with_a_name });
  });

  test("DFAT's list of February 2026 loads whole, and its alias with no type is reported and screened", async () => {
    const name = 'dfat/consolidated-2026-02.xlsx';
    const { entries, oddRows } = await readList('dfat', [{ name, content: sanctionsFile(name) }]);
    expect(entries).toHaveLength(3811);
    expect(oddRows).toContainEqual(
      expect.objectContaining({ where: 'Row 5726', problem: expect.stringContaining('no type') }),
    );
    expect(entries.find(({ id }) => id === '3621').aliases).toContain(
      'Islamic State of Iraq and Levant in Khorasan Province',
    );
  });

  test('no ordinary bank alerts, and a listed one does by its name or its BIC', () => {
    const alerts = (bank) =>
      withShorterNames({ role: 'bank', ...bank }, (each) => matcher.screen(each)).length > 0;
    expect(ORDINARY_BANKS.filter(alerts)).toEqual([]);
    const listed = [
      { name: 'Bank Melli', countryCode: 'IR' },
      { name: 'Bank Sepah', countryCode: 'IT' },
      { name: 'Foreign Trade Bank', countryCode: 'KP' },
      { name: 'Our usual bank', idNumber: 'BKBPIRTH001' },
    ];
    expect(listed.filter(alerts)).toEqual(listed);
    const branches = [
      'Bank Melli Branch',
      'Bank Mellat Istanbul',
      'Bank Mellat Head Office',
      'Bank Sepah Hong Kong Branch',
      'Bank Sepah - Frankfurt',
      'Dubai Branch of Bank Melli',
    ];
    const account = { countryCode: 'SG', bankCode: '', accountNumber: '1234567' };
    expect(branches.filter((bankName) => alerts(bankOf({ role: 'payer', bankName, account })))).toEqual(
      branches,
    );
  });

  test.each([
    ['all labelled pairs', 0.93, 0.92, () => true],
    ['those held out', 0.91, 0.89, isHeldOut],
  ])('%s reach an F1 of %s with a recall of %s', (_, leastF1, leastRecall, isCounted) => {
    const pairs = Papa.parse(sanctionsFile('name_pairs.csv').toString().trim(), { header: true }).data.filter(
      isCounted,
    );
    const alerted = pairs.filter(
      ({ query, candidate, entity_type: type }) =>
        compareNames(query, candidate, type === 'Person' ? 'person' : 'organisation').score >=
        MATCH_THRESHOLD,
    );
    const isMatch = (pair) => pair.is_match === 'true';
    const [precision, recall] = [
      shareOf(alerted, isMatch),
      alerted.filter(isMatch).length / pairs.filter(isMatch).length,
    ];
    expect(recall).toBeGreaterThanOrEqual(leastRecall);
    expect((2 * precision * recall) / (precision + recall)).toBeGreaterThanOrEqual(leastF1);
  });

  test.each([
    ['one typo', withTypo],
    ['another word order', reordered],
  ])('98 in 100 listed names are found after %s', (_, change) => {
    const faker = fakerFor(en, 1);
    const isFound = ({ name, entry }) =>
      matcher.screen({ name: change(faker, name) }).some((found) => found.entry === entry);
    expect(shareOf(listedNames(faker, Object.values(lists).flat(), 600), isFound)).toBeGreaterThanOrEqual(
      0.98,
    );
  });

  test.each([
    ['australian', 0.01],
    ['chinese', 0.03],
  ])('2,000 ordinary %s names alert less often than %s', (kind, limit) => {
    expect(shareOf(ordinaryNames(kind, 2000), (name) => matcher.screen({ name }).length > 0)).toBeLessThan(
      limit,
    );
  });
});
