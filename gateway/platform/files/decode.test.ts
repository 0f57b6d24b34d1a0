import iconv from 'iconv-lite';
import { expect, test } from 'vitest';
import { decodeText } from './decode.js';

const rowFor = (name) => `${name},AU,AUD,1250.00,12345678,062000,Invoice 1001\r\n`;
const fileWith = (name, plainRows = 1) =>
  `Name,Country,Currency,Amount,Account,BSB,Reference\r\n${rowFor('Plain Trading').repeat(plainRows)}${rowFor(name)}`;

const WESTERN = ['Société Générale', 'Größe Straße', 'Conceição', 'Jääskeläinen', 'O’Brien – €5', 'Müßig'];
const CHINESE = ['张伟', '王芳', '深圳市华强电子有限公司'];

test.each([...WESTERN.map((name) => ['windows-1252', name]), ...CHINESE.map((name) => ['gb18030', name])])(
  'in %s, %s is read as the only such name in a short file or at the end of a long one',
  (encoding, name) => {
    for (const text of [fileWith(name), fileWith(name, 10_000)])
      expect(decodeText(iconv.encode(text, encoding)).slice(-100)).toBe(text.slice(-100));
  },
);

test.each(['utf8', 'utf16le', 'utf16be'])('%s is read with or without its byte order mark', (encoding) => {
  for (const text of ['Smith', 'Zoë', '张伟'].map((name) => fileWith(name)))
    for (const addBOM of [true, false])
      expect(decodeText(iconv.encode(text, encoding, { addBOM }))).toBe(text);
});

test.each(['utf8', 'windows-1252'])(
  '%s that is padded with zero bytes is not taken for UTF-16',
  (encoding) => {
    for (const zeros of [1, 512]) {
      const text = fileWith('Zoë', 3) + '\0'.repeat(zeros);
      expect(decodeText(iconv.encode(text, encoding))).toBe(text);
    }
  },
);

test.each(['utf16le', 'utf16be'])(
  'the byte order mark of %s is believed, however little of the file is ASCII',
  (encoding) => {
    const text = '交易日期,摘要,金额,借贷\r\n2026-12-21,货款,100.00,贷\r\n2026-12-22,手续费,5.00,借\r\n';
    expect(decodeText(iconv.encode(text, encoding, { addBOM: true }))).toBe(text);
  },
);
