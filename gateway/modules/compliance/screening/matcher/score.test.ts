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
  ['a short name with another vowel', 'Al Qarema', "Al-Qar'ima", 'organisation', true],
  ['an article inside a name', 'Abdulrahman Nawfeli', 'Abd al-Rahman Nawfali', 'person', true],
  ['an article that takes the next sound', 'Abdurrahman Nawfali', 'Abdel Rahman Nawfali', 'person', true],
  ['German spelling', 'Jewgeni Dragoschin', 'Yevgeny Dragozhin', 'person', true],
  ['a Persian letter', 'محمود کریمی‌نژاد', 'Mahmoud Kariminejad', 'person', true],
  ['a j that Hebrew writes as y', 'בנימין דרבנקו', 'Benjamin Drabenko', 'person', true],
  ['a title in another script', 'শেখ হাসিনা', 'Sheikh Hasina', 'person', true],
  ['Korean as a family writes it', '최영희', 'Choi Young-hee', 'person', true],
  ['swapped letters in a short name', 'Ed Vreano', 'Ed Verano', 'person', true],
  ['a syllable that looks like a particle', 'Ko Tae Bin', 'Ko Tae', 'person', false],
  ['a word of trade left out', 'Karsnef', 'Karsnef Oil Company', 'organisation', true],
  ['another word left out', 'Karsnef', 'Karsnef Lima Company', 'organisation', false],
  ['another place', 'Karsovia Bank (Lima) SA', 'Karsovia Bank (Oslo) SA', 'organisation', false],
  [
    'words of trade, shortened',
    'NINGBO TALVEN COMM GRP',
    'Ningbo Talven Communication Group Co., Ltd.',
    'organisation',
    true,
  ],
  ['vowels left out', 'ORVANE TECH & SRVCES', 'Orvane Technology and Services LLC', 'organisation', true],
  [
    'several short forms',
    'KELMOR GEN TRDG & CONTR EST',
    'Kelmor General Trading and Contracting Establishment',
    'organisation',
    true,
  ],
  ['contractions', 'Dravex Engg & Mfrs', 'Dravex Engineering and Manufacturers', 'organisation', true],
  [
    'more contractions',
    'Dravex Invts Intl Bk',
    'Dravex Investments International Bank',
    'organisation',
    true,
  ],
  [
    'short forms on the list',
    'Halvorn Import Export Industries',
    'HALVORN IMP. & EXP. IND.',
    'organisation',
    true,
  ],
  [
    'another word, shortened',
    'Halvorn Refrig Equip',
    'Halvorn Refrigeration Equipment',
    'organisation',
    true,
  ],
  ['a plural', 'Orvane Technologies', 'Orvane Technology', 'organisation', true],
  [
    'the short form of another word',
    'NINGBO TALVEN CHEM GRP',
    'Ningbo Talven Communication Group',
    'organisation',
    false,
  ],
  [
    'another firm in the same trade',
    'ORBIS TECH & SRVCES',
    'Orvane Technology and Services',
    'organisation',
    false,
  ],
  ['nothing but short forms', 'GEN TRDG', 'General Trading', 'organisation', false],
  ['a word that starts another', 'Halvorn Port', 'Halvorn Portfolio', 'organisation', false],
  [
    'a cut at 35 characters',
    'KARSOVIA PRECISION INSTRUMENT MANUF',
    'Karsovia Precision Instrument Manufacturing and Export Company',
    'organisation',
    true,
  ],
  [
    'a cut between words',
    'KARSOVIA NORTHERN HEAVY MACHINERY A',
    'Karsovia Northern Heavy Machinery and Turbine Works',
    'organisation',
    true,
  ],
  [
    'a cut and a typo',
    'KARSOVIA PRECISSION INSTRUMENT MANU',
    'Karsovia Precision Instrument Manufacturing and Export Company',
    'organisation',
    true,
  ],
  [
    'a cut after a long legal form',
    'LIMITED LIABILITY COMPANY VELTRANA ',
    'Limited Liability Company Veltrana Marine Bunkering',
    'organisation',
    true,
  ],
  [
    "a person's name, cut",
    'MARIA DE LOS ANGELES VERANO QUILESA',
    'VERANO QUILESANDRO ORTUZAR, Maria de los Angeles Inmaculada',
    'person',
    true,
  ],
  [
    'a start that no field cut',
    'Karsovia Precision',
    'Karsovia Precision Instrument Manufacturing and Export Company',
    'organisation',
    false,
  ],
  [
    'another name of that length',
    'KARSOVIA PRECISION AGRICULTURE SUPP',
    'Karsovia Precision Instrument Manufacturing and Export Company',
    'organisation',
    false,
  ],
  ['a legal form joined at the other end', 'VELTRANAJSC', 'JSC VELTRANA', 'organisation', true],
  ['a legal form joined in front', 'OOOVELTRANA', 'Veltrana LLC', 'organisation', true],
  ['two forms joined', 'Orvane MarinePtyLtd', 'Orvane Marine', 'organisation', true],
  ['a short form that the other name has', 'HALVORNAG', 'AG Halvorn', 'organisation', true],
  ['a word that ends like a form', 'Teresa', 'Tere Ltd', 'organisation', false],
  ['another name with a joined form', 'VOLTAIRAJSC', 'JSC VELTRANA', 'organisation', false],
  ['an acronym', 'KNOGEC', 'Karsovia National Oil and Gas Export Centre', 'organisation', true],
  ['a short acronym', 'KNO', 'Karsovia National Oil', 'organisation', false],
  ['Mohd', 'Mohd Tarkani', 'Muhammad Tarkani', 'person', true],
  ['Md', 'Md. Tarkani', 'TARKANI, Mohammed', 'person', true],
  ['Muhd and Abd', 'Muhd Abd Tarkani', 'Mohamed Abdul Tarkani', 'person', true],
  ['a name that only starts like it', 'Mohsen Tarkani', 'Muhammad Tarkani', 'person', false],
  ['a nickname', 'Bill Harkonen', 'HARKONEN, William Henry', 'person', true],
  ['a nickname in second place', 'Dravenko Sasha', 'Aleksandr Dravenko', 'person', true],
  ['a Spanish nickname', 'Paco Verano', 'Francisco Verano', 'person', true],
  ['the nickname of another name', 'Bob Harkonen', 'William Harkonen', 'person', false],
  ['two names that share a nickname', 'Edward Harkonen', 'Theodore Harkonen', 'person', false],
  ['a given name in another language', 'Volodymyr Dravenko', 'Vladimir Dravenko', 'person', true],
  ['Cantonese against characters', 'Cheung Wai Keung', '张伟强', 'person', true],
  ['Cantonese against pinyin', 'CHAN Tai-man', 'Chen Dawen', 'person', true],
  ['pinyin against Cantonese', 'Huang Zhiming', 'WONG, Chi Ming', 'person', true],
  ['Cantonese with an English name', 'Peter Leung Ka Fai', '梁家輝', 'person', true],
  ['another Cantonese family', 'Leung Wai Keung', '张伟强', 'person', false],
  ['another Cantonese given name', 'Cheung Wai Man', 'Zhang Weiqiang', 'person', false],
  ['Wade-Giles against characters', "Hsieh Chih-ch'iang", '谢志强', 'person', true],
  ['Wade-Giles against pinyin', 'Kuo-jung Tsai', 'Cai Guorong', 'person', true],
  ['Wade-Giles, family name first', 'Teng Hsiao-lung', 'DENG, Xiaolong', 'person', true],
  ['another Wade-Giles name', 'Hsieh Chih-ming', 'Xie Zhiqiang', 'person', false],
  ['pinyin that only looks like Wade-Giles', 'Chang Wei', 'Zhang Wei', 'person', false],
  ['Korean in characters', 'Pak Chol Nam', '朴哲男', 'person', true],
  ['Japanese in characters', 'Kenji Morishita', '森下健二', 'person', true],
  ['another Japanese name', 'Kenta Morishita', '森下健二', 'person', false],
  ['kana', 'イリヤ・ドラベンコ', 'Ilya Dravenko', 'person', true],
  ['more kana', 'マイケル・ハルコネン', 'Michael Harkonen', 'person', true],
  ['Devanagari', 'राजेंद्र तरकानी', 'Rajendra Tarkani', 'person', true],
  ['Greek', 'Γιώργος Βεράνος', 'George Veranos', 'person', true],
  ['Thai', 'สมชาย วงศ์สุวรรณ', 'Somchai Wongsuwan', 'person', true],
  ['Hebrew', 'דוד כהן', 'David Cohen', 'person', true],
  ['more Hebrew', 'יצחק לוי', 'Yitzhak Levi', 'person', true],
  ['a short Arabic name', 'عمر علي', 'Omar Ali', 'person', true],
  ['Arabic joined', 'عبد الله يوسف', 'Abdullah Yusuf', 'person', true],
  ['more Arabic', 'فاطمة الزهراء', 'Fatima al-Zahra', 'person', true],
  ['Arabic with a forebear', 'سلمان بن عبد العزيز', 'Salman bin Abdulaziz', 'person', true],
  ['Korean as the South writes it', '이민준', 'Lee Min-jun', 'person', true],
  ['more Korean', '최영호', 'Choi Young-ho', 'person', true],
  ['Korean with a Park', '박지훈', 'Park Ji-hoon', 'person', true],
  ['another name in kana', 'イリヤ・モロゾフ', 'Ilya Dravenko', 'person', false],
  ['Korean from the North and the South', 'Lee Jung-chul', 'RI Jong Chol', 'person', true],
  ['another Korean name', 'Lee Jung-min', 'RI Jong Chol', 'person', false],
  ['a foreigner in Chinese characters', '马丁·哈科宁', 'Martin Harkonen', 'person', true],
  ['letters that Arabic lacks', 'فيكتور بتروف', 'Viktor Petrov', 'person', true],
  ['Ukrainian', 'Olena Hryhorenko', 'Olena Grigorenko', 'person', true],
  ['umlauts spelt out', 'Juergen Mueller', 'Jürgen Müller', 'person', true],
  ['turned and joined', 'DravenkoIlya', 'Ilya Dravenko', 'person', true],
  ['two typos in a long name', 'Casimor Morvash', 'Casimir Morvath', 'person', true],
  ['the next in a series', 'Karsovia Growth Fund IX', 'Karsovia Growth Fund X', 'organisation', true],
  ['a word of trade left out', 'Karsovia Marine', 'Karsovia Marine Services Ltd', 'organisation', true],
  ['a place left out', 'Karsovia Marine', 'Karsovia Marine Peru', 'organisation', false],
  ['a trading name', 'Plain Goods Pty Ltd T/A Veltrana', 'JSC VELTRANA', 'organisation', true],
  ['an initial and a missing family name', 'T Verano', 'VERANO QUILES, Tomas', 'person', true],
  ['a middle initial for the family name', 'Tomas Salcedo', 'VERANO, Tomas S.', 'person', false],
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
