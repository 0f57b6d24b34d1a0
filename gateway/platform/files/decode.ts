import { isUtf8 } from 'node:buffer';
import iconv from 'iconv-lite';

/** Chinese text is runs of high bytes, where a Western accent is a lone one among letters. */
function looksChinese(content: Buffer): boolean {
  const runs = content.toString('latin1').match(/[\x80-\xff]+/g) ?? [];
  return runs.some((run) => run.length >= 4) && !iconv.decode(content, 'gb18030').includes('\uFFFD');
}

function encodingOf(content: Buffer): string {
  const start = [...content.subarray(0, 200)];
  const zerosAt = (parity: number) =>
    start.filter((byte, index) => byte === 0 && index % 2 === parity).length;
  if ((start[0] === 0xff && start[1] === 0xfe) || zerosAt(1) > start.length / 4) return 'utf16le';
  if ((start[0] === 0xfe && start[1] === 0xff) || zerosAt(0) > start.length / 4) return 'utf16be';
  if (isUtf8(content)) return 'utf8';
  return looksChinese(content) ? 'gb18030' : 'windows-1252';
}

/** A text file in whichever encoding it was saved, without its byte order mark. */
export function decodeText(content: Buffer): string {
  return iconv.decode(content, encodingOf(content));
}
