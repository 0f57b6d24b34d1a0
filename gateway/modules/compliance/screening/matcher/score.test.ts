import { expect, test } from 'vitest';
import { MATCH_THRESHOLD } from '#shared/modules/compliance/screening/match';
import { birthsIn, countriesIn, entryOf, idNumbersIn } from '../formats/fields';
import { compareNames } from './explain';
import { ListMatcher } from './list-matcher';

const PAIRS = [
  ['a missing family name', 'Tomas Verano', 'VERANO QUILES, Tomas', 'person', true],
  ['accents', 'Tomás Verano', 'VERANO QUILES, Tomas', 'person', true],
  ['a typo', 'Jon Smith', 'John Smith', 'person', true],
  ['a longer family name', 'Tomas Hale', 'Tomas Halabash', 'person', false],
  ['one word of several', 'Tomas', 'VERANO QUILES, Tomas', 'person', false],
  ['word order', 'Dravenko Ilya', 'Ilya Dravenko', 'person', true],
  ['initials', 'I. B. Dravenko', 'Ilya Borisovich Dravenko', 'person', true],
  ['another initial', 'P. Dravenko', 'Ilya Dravenko', 'person', false],
  ['another middle name', 'Ilya Petrovich Dravenko', 'Ilya Borisovich Dravenko', 'person', false],
  ['a title', 'Dr Ilya Dravenko', 'Ilya Dravenko', 'person', true],
  ['joined words', 'Abdulkarim Nawfali', 'Abdul Karim Nawfali', 'person', true],
  ['look-alike letters', 'Ilyа Drаvenk0v', 'Ilya Dravenkov', 'person', true],
  ['Cyrillic', 'Илья Дравенко', 'DRAVENKO, Ilya Borisovich', 'person', true],
  ['Arabic', 'سامر النوفلي', 'Samer al-Nawfali', 'person', true],
  ['another Arabic name', 'حسن النوفلي', 'Hussein al-Nawfali', 'person', false],
  ['Korean', '박철남', 'Pak Chol Nam', 'person', true],
  ['Chinese', '欧阳慕白', 'OUYANG, Mubai', 'person', true],
  ['Chinese, given name first', '卫长风', 'Changfeng Wei', 'person', true],
  ['traditional characters', '衛長風', '卫长风', 'person', true],
  ['another character', '卫长云', '卫长风', 'person', false],
  ['another syllable', 'Wei Changfang', 'Wei Changfeng', 'person', false],
  ['pinyin spaced apart', 'Wei Chang Feng', 'WEI, Changfeng', 'person', true],
  ['a Chinese legal form', '青岚船务有限公司', '青岚船务', 'organisation', true],
  ['a number', '73310 Corp', '73310 CORP.', 'organisation', true],
  ['only a legal form', 'NORTHTECH CORP', '73310 CORP.', 'organisation', false],
  ['legal forms and spacing', 'North Tech L.L.C.', 'NORTHTECH', 'organisation', true],
  ['a legal form in full', 'Joint Stock Company Karsovia Oil', 'Karsovia Oil JSC', 'organisation', true],
  ['another place', 'Karsovia Bank (Lima) SA', 'Karsovia Bank (Oslo) SA', 'organisation', false],
];

test.each(PAIRS)('%s: %s against the listed %s', (_, name, listed, kind, alerts) => {
  const { score, reasons } = compareNames(name, listed, kind);
  expect(score >= MATCH_THRESHOLD).toBe(alerts);
  expect(
    Math.max(
      0,
      reasons.reduce((sum, { effect }) => sum + effect, 1),
    ),
  ).toBeCloseTo(score);
  expect(new ListMatcher([entryOf({ id: '1', kind, name: listed })]).screen({ name })).toHaveLength(
    alerts ? 1 : 0,
  );
});

test('a missing middle name scores above a contradicting one', () => {
  const scoreOf = (name) => compareNames(name, 'John Paul Smith', 'person').score;
  expect(scoreOf('John Smith')).toBeGreaterThan(scoreOf('John Mark Smith'));
});

test('each word is marked as the same, close or absent', () => {
  const { ourWords, listedWords } = compareNames('Mr Thomas Verano', 'VERANO QUILES, Tomas', 'person');
  expect(ourWords.map(({ mark }) => mark)).toEqual(['ignored', 'close', 'same']);
  expect(listedWords.map(({ text, mark }) => `${text} ${mark}`)).toEqual([
    'Tomas close',
    'VERANO same',
    'QUILES different',
  ]);
});

test('birth date and ID number decide a doubtful name, and nothing clears an exact one', () => {
  const list = new ListMatcher([
    entryOf({
      id: '1',
      kind: 'person',
      name: 'Ilya Borisovich Dravenko',
      births: ['1971-03-09'],
      countryCodes: ['BY'],
      idNumbers: ['MP 4417290'],
    }),
  ]);
  const alerts = (subject) => list.screen(subject).length === 1;
  expect(alerts({ name: 'Ilya Dravenco', birthDate: '1971-11-30' })).toBe(true);
  expect(alerts({ name: 'Ilya Dravenco', birthDate: '1994-11-30' })).toBe(false);
  expect(
    alerts({
      name: 'Ilya Borisovich Dravenko',
      birthDate: '1994-11-30',
      countryCode: 'AU',
      idNumber: 'PA0000001',
    }),
  ).toBe(true);
  expect(alerts({ name: 'I Dravenka' })).toBe(false);
  expect(alerts({ name: 'I Dravenka', birthDate: '1971-03-09' })).toBe(true);
  expect(alerts({ name: 'Peter Brown', idNumber: 'mp4417290' })).toBe(true);
});

test("the publishers' free text gives dates, countries and numbers", () => {
  expect(birthsIn('a) Approximately 1955- 1958 b) 13 Apr. 1971 c) 09/03/1962; circa 1980')).toEqual([
    '1955/1958',
    '1971-04-13',
    '1962-03-09',
    '1980',
  ]);
  expect(['1960/05/04', '22040'].flatMap(birthsIn)).toEqual(['1960-05-04', '1960-05-04']);
  expect(
    countriesIn("a) Iraqi b) Nigeria; Democratic People's Republic of Korea; Russian Federation; Ukrainian"),
  ).toEqual(['IQ', 'NG', 'KP', 'RU', 'UA']);
  expect(
    idNumbersIn('DOB 1970; Passport AB123456 (Peru) issued 01/02/2003; Telephone Number 5551234'),
  ).toEqual(['AB123456']);
});
