import path from 'node:path';
import AREAS from '../../scripts/areas.json';
import { scan } from './sql-uses';

/** The platform confines every command to a tenant and a company, so it must know which exist. */
const SCOPES = ['tenants', 'companies'];

const ownerOfFile = (file) => /^gateway\/modules\/([^/]+\/[^/]+)/.exec(file)?.[1] ?? file.split('/')[1];

/** Workflows, reports, adapters, the demo and the command line stand above every area. */
const heightOf = (owner) =>
  owner === 'platform' ? -1 : owner.includes('/') ? AREAS.indexOf(owner.split('/')[0]) : AREAS.length;

/** `sources` maps each of the gateway's files to its text. A table belongs to the module that declares it in `Tables`. */
export function checkOwnership(sources) {
  const files = Object.entries(sources).map(([file, text]) => ({
    file,
    by: ownerOfFile(file),
    ...scan(text),
  }));
  const [owners, faults, needs] = [new Map(), new Set(), new Map()];
  for (const { file, by, declared } of files)
    for (const table of declared) {
      if (owners.has(table)) faults.add(`${file} declares ${table}, which ${owners.get(table)} owns`);
      else owners.set(table, by);
    }

  const uses = files.flatMap(({ file, by, uses }) =>
    uses
      .map((use) => ({ file, by, ...use, owner: owners.get(use.table) }))
      .filter(
        ({ owner, table, writes }) =>
          owner && owner !== by && (writes || by !== 'platform' || !SCOPES.includes(table)),
      ),
  );
  const need = (by, other) => needs.set(by, new Set(needs.get(by)).add(other));
  for (const { by, owner } of uses) need(by, owner);
  for (const { file, by, imports } of files)
    for (const name of imports.filter((each) => each.startsWith('.')))
      need(by, ownerOfFile(path.posix.join(path.posix.dirname(file), name)));
  const reaches = (from, to, seen = new Set()) =>
    from === to ||
    [...(needs.get(from) ?? [])].some((next) => !seen.has(next) && reaches(next, to, seen.add(next)));

  for (const { file, by, table, owner, writes } of uses) {
    if (writes) faults.add(`${file} writes ${table}, which ${owner} owns`);
    else if (heightOf(owner) > heightOf(by)) faults.add(`${file} reads ${table}, up in ${owner}`);
    else if (heightOf(owner) === heightOf(by) && reaches(owner, by))
      faults.add(`${file} reads ${table}, but ${owner} depends on ${by}`);
  }
  return { owners, faults: [...faults] };
}
