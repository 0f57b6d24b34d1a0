import type { Hit } from '#shared/monitoring/contract';
import type { Party } from '#shared/screening/party';
import type { ReadContext } from '#gateway/platform/commands/context';
import { MATCH_THRESHOLD, scoreNames } from './matcher.js';

/**
 * The listed names that these parties resemble and that compliance has not cleared, or undefined when there is no
 * list to screen against. The entry's type decides the rules, since a client could declare any type for a payee.
 */
export async function screenParties(
  { tx }: ReadContext,
  companyId: string,
  parties: readonly Party[],
): Promise<Hit[] | undefined> {
  const entries = await tx.selectFrom('watchlistEntries').selectAll().orderBy('seq').execute();
  if (entries.length === 0) return undefined;

  const hits = parties
    .flatMap((party) =>
      entries.map((entry) => ({
        party: party.role,
        partyName: party.name,
        entryId: entry.id,
        listedName: entry.name,
        listedCountryCode: entry.countryCode,
        listedNote: entry.note,
        score: scoreNames(party.name, entry.name, entry.entityType),
      })),
    )
    .filter((hit) => hit.score >= MATCH_THRESHOLD);
  if (hits.length === 0) return hits;

  const cleared = await tx.selectFrom('clearances').selectAll().where('companyId', '=', companyId).execute();
  const isCleared = (hit: Hit) =>
    cleared.some(
      (each) =>
        each.entryId === hit.entryId &&
        each.listedName === hit.listedName &&
        each.partyName === hit.partyName,
    );
  return hits.filter((hit) => !isCleared(hit)).sort((a, b) => b.score - a.score);
}
