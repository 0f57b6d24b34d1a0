import iconv from 'iconv-lite';
import { expect, test } from 'vitest';
import { looksGarbled } from './garbled.js';

test.each([
  ['郑爽', 'utf8'],
  ['郑伟', 'utf8'],
  ['谢强', 'utf8'],
  ['覃琰', 'windows-1252'],
  ['甄嬛', 'windows-1252'],
])('%s, saved in GB18030 and read as %s, looks garbled', (name, encoding) => {
  expect(looksGarbled(iconv.decode(iconv.encode(name, 'gb18030'), encoding))).toBe(true);
});

test.each([
  '郑爽',
  'Öğüç Üç',
  'Đỗ Đô',
  'Ян Ли',
  'Ρω ΑΕ',
  'בן דוד',
  'محمد بن علي',
  'Jääskeläinen',
  'Café “Zoë” ®',
  'Æ Ø Å',
])('%s does not', (name) => expect(looksGarbled(name)).toBe(false));
