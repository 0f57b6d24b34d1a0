import { expect, test } from 'vitest';
import { recordProblems } from './check';

const checking = { form: { commonErrorMessages: {} }, language: 'en-AU', today: '2026-06-16', files: [] };
const problemWith = (component, answer) =>
  recordProblems(
    { key: 'a', schema: [{ key: 'b', type: 'input', ...component }] },
    0,
    { b: answer },
    checking,
  )[0]?.[1];

test.each([
  'PO Box 12',
  'p.o. box 12',
  'POBox12',
  'G.P.O. Box 4',
  'GPO 4471',
  'P O Box 9',
  'Post Office Box 7',
  'Box 88',
  'PO-Box 12',
  'P0 Box 12',
  'LPO Box 4',
  'G.P.O. 44',
  'P.M.B. 4',
  'PO Bag 4',
  'Locked-Bag 4',
  'Suite 2 Box 55',
  'Reply Paid 123',
  'c/- Post Office, Nimbin',
  'Postbus 12',
  'c/- Agent, Locked Bag 5',
  'Private Bag 92019',
  'Parcel Locker 10012 34567',
  '邮政信箱 88 号',
  '沙田郵政信箱 73 號',
])('%s is no place to live or work', (answer) => {
  expect(problemWith({ format: 'place' }, answer)).toBe('Enter a street address, not a post office box');
});

test.each([
  '12 Box Hill Road',
  '3 Post Office Lane',
  'Box Forest Road 4',
  '8 Tai Po Road',
  '3 Private Bagot Rd',
  '12 Postbox Lane',
  'Sham Shui Po B2 Shop',
  'Tai Po Boxing Centre, 1 On Pong Rd',
  'Shop 3, GPO 350 Bourke St',
  '1 Expo Boxwood Way',
])('%s is one', (answer) => {
  expect(problemWith({ format: 'place' }, answer)).toBeUndefined();
});

test('a website is a web address, with or without its scheme', () => {
  const isTaken = (answer) => problemWith({ format: 'website' }, answer) === undefined;
  const good = ['alder.example', 'www.alder.com.au/about?a=1', 'HTTPS://Alder.co.nz', '例子.中国'];
  const bad = [
    'we have none',
    'n/a',
    'alder',
    'N.A',
    'jo@alder.example',
    'ftp://alder.example',
    'see alder.example',
  ];
  expect([...good, ...bad].filter(isTaken)).toEqual(good);
});

test('someone is of age on their eighteenth birthday, and is told the rule before it', () => {
  const birth = { type: 'date', dates: { fromYears: -120, toYears: -18, weekends: true } };
  expect(['2008-06-16', '2008-06-17'].map((day) => problemWith(birth, day))).toEqual([
    undefined,
    'This person must be 18 or older',
  ]);
});
