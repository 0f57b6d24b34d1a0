import fs from 'node:fs';
import path from 'node:path';

/** The folder of outside test data. Without it, the tests that need it are skipped. */
export const referenceFolder = process.env.REFERENCE_DATA;

function cellsOf(line) {
  return [...`${line},`.matchAll(/("(?:[^"]|"")*"|[^,]*),/g)].map(([, cell]) =>
    cell.replace(/^"|"$/g, '').replaceAll('""', '"'),
  );
}

export function referenceRows(file) {
  const [header, ...rows] = fs
    .readFileSync(path.join(referenceFolder, file), 'utf8')
    .trim()
    .split(/\r?\n/)
    .map(cellsOf);
  return rows.map((cells) => Object.fromEntries(header.map((name, index) => [name, cells[index]])));
}
