import { isUtf8 } from 'node:buffer';
import iconv from 'iconv-lite';
import { detect } from 'jschardet';

const EIGHT_BIT = ['windows-1252', 'GB18030'];

/** A payment file is mostly ASCII, which would drown its few names. So the detector is shown those. */
function sampleOf(content: Buffer): Buffer {
  const words = content.toString('latin1').match(/[a-z]{0,20}[\x80-\xff][a-z\x80-\xff]*/gi) ?? [];
  return Buffer.from(words.join(' '), 'latin1');
}

function encodingOf(content: Buffer): string | null {
  if (/^(fffe|feff)/.test(content.toString('hex', 0, 2))) return 'utf16';
  if (content.includes(0)) {
    const { encoding } = detect(content, { detectEncodings: ['UTF-16LE', 'UTF-16BE', ...EIGHT_BIT] });
    if (encoding?.toUpperCase().startsWith('UTF-16')) return encoding;
  }
  return isUtf8(content) ? 'utf8' : detect(sampleOf(content), { detectEncodings: EIGHT_BIT }).encoding;
}

/** A text file in whichever encoding it was saved, without its byte order mark. */
export function decodeText(content: Buffer): string {
  return iconv.decode(content, encodingOf(content) ?? 'windows-1252');
}
