import { en } from '@faker-js/faker';
import Papa from 'papaparse';
import { MATCH_THRESHOLD } from '#shared/modules/compliance/screening/match';
import { readList } from '#gateway/modules/compliance/screening/formats/read-list';
import { compareNames } from '#gateway/modules/compliance/screening/matcher/explain';
import { ListMatcher } from '#gateway/modules/compliance/screening/matcher/list-matcher';
import { ORDINARY_BANKS } from '../support/ordinary-banks.js';
import {
  asBanksWrite,
  fakerFor,
  filesOf,
  isHeldOut,
  LIST_FILES,
  listedNames,
  ORDINARY_KINDS,
  ordinaryNames,
  reordered,
  sanctionsFile,
  withTypo,
} from '../support/sanctions.js';

const CHANGED_NAMES = 3000;
const TIMED_LISTED = 200;
const TIMED_ORDINARY_PER_KIND = 25;

const percent = (count, total) => `${((100 * count) / total).toFixed(2)}%`;

function reportPairs() {
  const pairs = Papa.parse(sanctionsFile('name_pairs.csv').toString().trim(), { header: true }).data;
  const parts = {
    'All pairs': pairs,
    'Tuning pairs': pairs.filter((pair) => !isHeldOut(pair)),
    'Held-out pairs': pairs.filter(isHeldOut),
  };
  for (const [name, part] of Object.entries(parts)) {
    const alerted = part.filter(
      ({ query, candidate, entity_type: type }) =>
        compareNames(query, candidate, type === 'Person' ? 'person' : 'organisation').score >=
        MATCH_THRESHOLD,
    );
    const [right, matches] = [alerted, part].map(
      (each) => each.filter((pair) => pair.is_match === 'true').length,
    );
    const [precision, recall, f1] = [
      right / alerted.length,
      right / matches,
      (2 * right) / (alerted.length + matches),
    ].map((value) => value.toFixed(3));
    console.log(`${name} (${part.length}): precision ${precision}, recall ${recall}, F1 ${f1}`);
  }
}

function reportRates(screen, entries) {
  const faker = fakerFor(en, 2);
  for (const [name, change] of Object.entries({
    'one typo': withTypo,
    'another word order': reordered,
    'shortening by a bank': asBanksWrite,
  })) {
    const found = listedNames(faker, entries, CHANGED_NAMES).filter((listed) =>
      screen(change(faker, listed.name, listed.entry)).includes(listed.entry),
    );
    console.log(`Listed names found after ${name}: ${percent(found.length, CHANGED_NAMES)}`);
  }
  for (const kind of ORDINARY_KINDS) {
    const names = ordinaryNames(kind, 2000, 2);
    console.log(
      `Ordinary names that alert, ${kind}: ${percent(names.filter((name) => screen(name).length > 0).length, names.length)}`,
    );
  }
}

function timed(work) {
  const start = performance.now();
  const result = work();
  return { result, ms: performance.now() - start };
}

export async function measure() {
  if (!process.env.REFERENCE_DATA) {
    console.log('\nScreening is skipped: it needs the sanctions lists in REFERENCE_DATA.');
    return [];
  }
  const lists = await Promise.all(Object.keys(LIST_FILES).map((source) => readList(source, filesOf(source))));
  const entries = lists.flatMap((list) => list.entries);
  const built = timed(() => lists.map((list) => new ListMatcher(list.entries)));
  const screen = (name, options) =>
    built.result.flatMap((matcher) => matcher.screen({ name }, options)).map(({ entry }) => entry);

  console.log(`\nIndexing ${entries.length} entries took ${(built.ms / 1000).toFixed(1)} s`);
  reportPairs();
  reportRates(screen, entries);
  const banks = ORDINARY_BANKS.filter((bank) =>
    built.result.some((matcher) => matcher.screen(bank).length > 0),
  );
  console.log(`Ordinary banks that alert: ${banks.length} of ${ORDINARY_BANKS.length}`);

  const faker = fakerFor(en, 3);
  const names = [
    ...listedNames(faker, entries, TIMED_LISTED).map(({ name, entry }, at) =>
      [withTypo, reordered, asBanksWrite][at % 3](faker, name, entry),
    ),
    ...ORDINARY_KINDS.flatMap((kind) => ordinaryNames(kind, TIMED_ORDINARY_PER_KIND, 3)),
  ];
  const runs = names.map((name) => ({
    indexed: timed(() => screen(name)),
    whole: timed(() => screen(name, { everyEntry: true })),
  }));
  const total = (valueOf) => runs.reduce((sum, run) => sum + valueOf(run), 0);
  return [
    {
      name: 'Screening a name against all three lists',
      unit: 'names a second',
      value: (1000 * runs.length) / total(({ indexed }) => indexed.ms),
      baseline: { name: 'scoring every entry', value: (1000 * runs.length) / total(({ whole }) => whole.ms) },
      target: { ratioAtLeast: 20 },
    },
    {
      name: 'Alerts that the index finds',
      unit: 'alerts',
      value: total(
        ({ indexed, whole }) => whole.result.filter((entry) => indexed.result.includes(entry)).length,
      ),
      baseline: { name: 'scoring every entry', value: total(({ whole }) => whole.result.length) },
      target: { ratioAtLeast: 0.995 },
    },
  ];
}
