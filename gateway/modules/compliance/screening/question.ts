import { createHash } from 'node:crypto';
import { compact } from '#shared/identifiers/check';
import type { Hit } from '#shared/modules/compliance/monitoring/contract';
import type { Party, PartyAccount } from '#shared/modules/compliance/screening/party';

type Listed = Pick<Hit, 'source' | 'entry' | 'entryHash' | 'stop'>;

export const STOP_KEY = 'stop ';

/** What a party is compared with: a list's entry as it stands, or a stopped account. */
export const listedKeyOf = ({ source, entry, entryHash, stop }: Listed) =>
  stop ? STOP_KEY + stop.alertId : `${source} ${entry.id} ${entryHash}`;

/** Only spellings that are certainly one account share a key, since a difference merely asks compliance again. */
function accountKeyOf({ bankCode, branchCode, accountNumber }: PartyAccount): string {
  return [compact(bankCode).replace(/(?<=^\w{8})XXX$/, ''), branchCode ?? '', compact(accountNumber)].join();
}

/** A bank is the same bank for every account at it. */
const accountOf = ({ role, account }: Party) => (account && role !== 'bank' ? accountKeyOf(account) : '');

const personOf = ({ name, birthDate, idNumber }: Party) =>
  [name.toLowerCase(), birthDate ?? '', idNumber ?? ''].join('\n');

/** Is this party, at this account, the listed one? An answer holds for one client, until any part of that changes. */
export function questionOf(party: Party, listedKey: string): string {
  const { role, countryCode, recordId } = party;
  // A payer's country is only read from its account.
  const place = role === 'payer' ? role : (countryCode ?? '');
  const parts = [personOf(party), place, accountOf(party), recordId ?? '', listedKey];
  return createHash('sha256').update(JSON.stringify(parts)).digest('base64url').slice(0, 24);
}

export const questionIn = (hit: Hit) => questionOf(hit.party, listedKeyOf(hit));

/** Two matches with one entry, of whoever holds one account or of its bank, as payee or payer and under any spelling. */
export function isAtSameAccount(one: Hit, other: Hit): boolean {
  const [ours, theirs] = [one, other].map(
    ({ party: { role, account } }) =>
      account?.accountNumber && `${role === 'bank' ? role : ''} ${accountKeyOf(account)}`,
  );
  return Boolean(ours) && ours === theirs && listedKeyOf(one) === listedKeyOf(other);
}

/** Two matches with one entry, whose parties nothing that we know tells apart. */
export function mayBeSameParty(one: Hit, other: Hit): boolean {
  const differ = (read: (party: Party) => string | null | undefined) =>
    new Set([read(one.party), read(other.party)].filter(Boolean)).size > 1;
  return (
    listedKeyOf(one) === listedKeyOf(other) &&
    !differ(personOf) &&
    !differ(accountOf) &&
    !differ(({ recordId }) => recordId)
  );
}
