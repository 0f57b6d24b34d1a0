// Audit packs as an auditor opens them, and as someone might alter them.
import { createHash } from 'node:crypto';
import { unzipSync, zipSync } from 'fflate';
import Papa from 'papaparse';

export const sha256 = (content) => createHash('sha256').update(content).digest('hex');

export const reviewOf = async (desk, month?) =>
  (await desk.as('treasury')).get(`report/monthend${month ? `?month=${month}` : ''}`);

/** Acknowledges every warning. Gives the whole reply, which may be a refusal. */
export async function tryClosing(desk, month, changes = {}) {
  const acknowledged = (await reviewOf(desk, month)).warnings.map(({ key }) => key);
  const body = { month, acknowledged, note: 'Seen by the finance manager', ...changes };
  return (await desk.as('treasury')).send('POST', 'report/closedmonths', body);
}

export const packOf = async (desk, { id }) =>
  (await desk.as('treasury')).get(`report/closedmonths/pack/${id}`);

const textOf = (bytes) => new TextDecoder().decode(bytes);

/** Each row by its headings. */
export const rowsIn = (pack, file) =>
  Papa.parse(textOf(unzipSync(pack)[file]), { header: true, skipEmptyLines: true }).data;

/**
 * `changes` has a function for each file, which is given its rows or its JSON and changes them in place. The manifest's
 * hashes are then mended, and `sign` is given the parts.
 */
export function altered(pack, changes, sign = (parts) => parts) {
  const parts = unzipSync(pack);
  const manifest = JSON.parse(textOf(parts['manifest.json']));
  for (const [file, change] of Object.entries(changes)) {
    const content = file.endsWith('.json') ? JSON.parse(textOf(parts[file])) : rowsIn(pack, file);
    change(content);
    parts[file] = Buffer.from(file.endsWith('.json') ? JSON.stringify(content) : Papa.unparse(content));
    manifest.files[file] = sha256(parts[file]);
  }
  return zipSync(sign({ ...parts, 'manifest.json': Buffer.from(JSON.stringify(manifest)) }));
}
