// Checks a pack by itself: its signature, its hashes, and every figure worked out again.
import { createPublicKey, verify, type KeyObject } from 'node:crypto';
import { z } from 'zod';
import { differences, forEachRecord } from './compare.js';
import type { Cells, Table } from './csv.js';
import {
  FACTS,
  fingerprintOf,
  MANIFEST,
  packFacts,
  PUBLIC_KEY,
  sha256,
  SIGNATURE,
  type PackFacts,
} from './format.js';
import { LISTINGS, Tally, type Listing } from './listings.js';
import { jsonIn, openPack, type OpenPack } from './open.js';
import { recompute, untied } from './recompute.js';
import { profitsOf, tablesOf } from './tables.js';

const MOST_OF_A_FILE = 20;

const reasonOf = (error: unknown) =>
  error instanceof z.ZodError
    ? `its ${error.issues[0]?.path.join('.')} is not valid`
    : error instanceof Error
      ? error.message
      : String(error);

function bounded(file: string, problems: readonly string[]): string[] {
  const more = problems.length - MOST_OF_A_FILE;
  return more > 0
    ? [...problems.slice(0, MOST_OF_A_FILE), `${file}: ${more} more rows differ.`]
    : [...problems];
}

function keyIn({ parts }: OpenPack): KeyObject | undefined {
  try {
    const key = createPublicKey(Buffer.from(parts.get(PUBLIC_KEY) ?? []));
    return key.asymmetricKeyType === 'ed25519' ? key : undefined;
  } catch {
    return undefined;
  }
}

function signatureProblems(
  { parts, signed }: OpenPack,
  key: KeyObject | undefined,
  expected?: string,
): string[] {
  const signature = parts.get(SIGNATURE);
  if (!key) return [`${PUBLIC_KEY} is missing or damaged, so the signature cannot be checked.`];
  if (!signature) return [`${SIGNATURE} is missing, so the pack is not signed.`];
  return [
    ...(verify(null, signed, key, signature)
      ? []
      : [`The signature does not fit ${MANIFEST}, so one of them has been changed.`]),
    ...(expected === undefined || expected === fingerprintOf(key)
      ? []
      : [`The pack's key is not the one expected, whose fingerprint is ${expected}.`]),
  ];
}

function hashProblems({ parts, hashes }: OpenPack): string[] {
  const names = new Set(
    [...hashes.keys(), ...parts.keys()].filter((name) => name !== MANIFEST && name !== SIGNATURE),
  );
  return [...names].flatMap((name) => {
    const content = parts.get(name);
    if (!content) return `${name} has been removed.`;
    if (!hashes.has(name)) return `${name} has been added.`;
    return sha256(content) === hashes.get(name) ? [] : `${name} has been changed.`;
  });
}

/** Adds to `problems`, and gives the profit that the pack's own records lead to. */
async function checkFigures(
  { parts, hashes }: OpenPack,
  facts: PackFacts,
  problems: string[],
): Promise<string> {
  function read(table: Pick<Table, 'file' | 'headers'>, visit: (cells: Cells, row: number) => void): boolean {
    const content = parts.get(table.file);
    if (content) forEachRecord(content, table, (problem) => problems.push(problem), visit);
    else if (!hashes.has(table.file)) problems.push(`${table.file} has been removed.`);
    return content !== undefined;
  }
  function compare(table: Table): void {
    const rows: Cells[] = [];
    if (read(table, (cells) => rows.push(cells)))
      problems.push(...bounded(table.file, differences(rows, table)));
  }

  const tally = new Tally();
  for (const file of Object.keys(LISTINGS) as Listing[]) {
    const unread: string[] = [];
    read({ file, headers: LISTINGS[file] }, (cells, row) => {
      try {
        tally.add(file, cells);
      } catch (error) {
        unread.push(`${file}: row ${row} cannot be read: ${reasonOf(error)}.`);
      }
    });
    problems.push(...bounded(file, unread));
  }
  compare(tally.digestTable);

  const results = await recompute(facts, tally);
  (await tablesOf(facts, results)).forEach(compare);
  problems.push(...bounded(FACTS, untied(facts, tally, results)));
  return profitsOf(facts, results).total;
}

/** `expected` is the fingerprint of the key that should have signed it. Throws `Unopenable`. */
export async function checkPack(content: Uint8Array, expected?: string) {
  const pack = openPack(content);
  const key = keyIn(pack);
  const problems = [...signatureProblems(pack, key, expected), ...hashProblems(pack)];
  let [facts, profit]: [PackFacts?, string?] = [];
  try {
    const json = jsonIn(pack.parts.get(FACTS) ?? new Uint8Array());
    if (json === undefined) throw new Error('it is missing or damaged');
    facts = packFacts.parse(json);
    profit = await checkFigures(pack, facts, problems);
  } catch (error) {
    problems.push(`The figures cannot be worked out from ${FACTS}: ${reasonOf(error)}.`);
  }
  return { facts, profit, sha256: sha256(content), fingerprint: key && fingerprintOf(key), problems };
}
