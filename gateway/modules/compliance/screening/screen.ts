import { chunk, uniqBy } from 'es-toolkit/array';
import type { BodyOf } from '#shared/contract/endpoint';
import type { Hit } from '#shared/modules/compliance/monitoring/contract';
import {
  screeningRefusals,
  type compareNames,
  type searchLists,
} from '#shared/modules/compliance/screening/contract';
import { MATCH_THRESHOLD, type Match } from '#shared/modules/compliance/screening/match';
import type { Party } from '#shared/modules/compliance/screening/party';
import { SYSTEM } from '#gateway/platform/actor';
import type { CommandContext, ReadContext } from '#gateway/platform/commands/context';
import type { JobRunner } from '#gateway/platform/jobs/job';
import { bankOf, shorterNamesOf, withShorterNames } from './banks.js';
import { withoutCleared } from './clearances.js';
import { askMatcher } from './matcher-thread.js';
import { subjectKeyOf, type Subject } from './matcher/identity.js';
import { phrasesIn } from './matcher/phrases.js';
import { recordOutage } from './outages.js';
import { listedKeyOf, questionOf } from './question.js';
import { stopHitsOn } from './stops.js';
import { contentOf, hasSanctions, listsInForce, type ListInForce } from './store.js';

const NEAR_MISS_THRESHOLD = 0.7;
const MOST_RESULTS = 50;
/** The matcher answers in order, so another client's name waits for no more than these. */
const NAMES_PER_QUESTION = 13;

interface Screening {
  readonly tenantId: string;
  readonly lists: readonly ListInForce[];
  readonly subjects: readonly Subject[];
  readonly threshold: number;
}

/** The matches of each subject, or the cause of the failure. */
async function findMatches(
  { lists, ...question }: Screening,
  fetch: (versionId: string) => Promise<Buffer>,
): Promise<Match[][] | string> {
  const contents = new Map<string, Buffer>();
  for (let attempt = 0; attempt <= lists.length; attempt++) {
    const answer = await askMatcher({
      ...question,
      lists: lists.map(({ source, contentHash: hash }) => ({ source, hash, content: contents.get(hash) })),
    });
    if ('found' in answer) return answer.found;
    if (!('missing' in answer)) return 'error' in answer ? answer.error : 'the matcher gave no result';
    for (const { id, contentHash } of lists)
      if (answer.missing.includes(contentHash)) contents.set(contentHash, await fetch(id));
  }
  return 'the matcher could not load the lists';
}

async function matchesIn(
  context: ReadContext,
  lists: readonly ListInForce[],
  all: readonly Subject[],
  threshold = MATCH_THRESHOLD,
): Promise<Match[][] | string> {
  const matches: Match[][] = [];
  for (const subjects of all.length === 0 ? [all] : chunk(all, NAMES_PER_QUESTION)) {
    const screening = { tenantId: context.tenantId, lists, subjects, threshold };
    const found = await findMatches(screening, (id) => contentOf(context, id));
    if (typeof found === 'string') return found;
    matches.push(...found);
  }
  return matches;
}

/** Builds the indexes outside any transaction, so that no payment holds its locks while that takes seconds. */
export async function warmMatcher(runner: JobRunner, tenantId: string): Promise<void> {
  const lists = await runner.read(tenantId, SYSTEM, listsInForce);
  if (lists.length === 0) return;
  await findMatches({ tenantId, lists, subjects: [], threshold: MATCH_THRESHOLD }, (id) =>
    runner.read(tenantId, SYSTEM, (context) => contentOf(context, id)),
  );
}

/**
 * For each party, the stops on its account and the entries that it or its bank resembles, but for those cleared for its
 * company. Undefined means that screening could not run: there is no list of sanctions, or the matcher failed.
 */
export async function screenParties(
  context: CommandContext,
  parties: readonly { companyId: string; party: Party }[],
  { withPeps = false } = {},
): Promise<Hit[][] | undefined> {
  const lists = await listsInForce(context);
  if (!lists.some(hasSanctions)) return undefined;
  const withBanks = parties.map(({ party }) => [party, bankOf(party) ?? []].flat());
  // A batch's payees share a few banks.
  const subjects = uniqBy(
    withBanks.flat().flatMap((party) => [party, ...shorterNamesOf(party)]),
    subjectKeyOf,
  );
  const found = await matchesIn(context, lists, subjects);
  if (typeof found === 'string') return void (await recordOutage(context, found));

  const stops = await stopHitsOn(
    context,
    parties.map(({ party }) => party),
  );
  const matchesOf = new Map(subjects.map((party, at) => [subjectKeyOf(party), found[at] ?? []]));
  const hitsOn = (party: Party) =>
    withShorterNames(party, (subject) => matchesOf.get(subjectKeyOf(subject)) ?? [])
      .filter(({ entry }) => withPeps || !entry.isPep)
      .map((match) => ({
        ...match,
        party,
        key: questionOf(party, listedKeyOf(match)),
        listVersion: lists.find(({ source }) => source === match.source)?.version ?? 0,
        passedWith: null,
      }));
  return withoutCleared(
    context,
    parties.map(({ companyId }, at) => ({
      companyId,
      hits: [...(stops[at] ?? []), ...(withBanks[at] ?? []).flatMap(hitsOn)],
    })),
  );
}

/** For each listed entry that free text names, the words that are closest to it. If that cannot be told, the whole text. */
export async function listedNamesIn(context: ReadContext, text: string): Promise<string[]> {
  const phrases = phrasesIn(text);
  const lists = await listsInForce(context);
  if (phrases.length === 0 || lists.length === 0) return [];
  const subjects = phrases.map((name) => ({ name }));
  const found = await matchesIn(context, lists, subjects);
  if (typeof found === 'string') return [text];
  const closestLast = phrases
    .flatMap((phrase, at) => (found[at] ?? []).map((match) => ({ ...match, phrase })))
    .filter(({ entry }) => !entry.isPep)
    .sort((one, other) => one.score - other.score);
  return [...new Set(new Map(closestLast.map(({ entry, phrase }) => [entry.id, phrase])).values())];
}

export async function tryName(context: ReadContext, subject: BodyOf<typeof searchLists>) {
  const lists = await listsInForce(context);
  if (lists.length === 0) throw screeningRefusals.noListLoaded();
  const found = await matchesIn(context, lists, [subject], NEAR_MISS_THRESHOLD);
  if (typeof found === 'string') throw screeningRefusals.screeningUnavailable({ cause: found });
  return found
    .flat()
    .slice(0, MOST_RESULTS)
    .map((match) => ({ ...match, isMatch: match.score >= MATCH_THRESHOLD }));
}

export async function scorePair(pair: BodyOf<typeof compareNames>) {
  const answer = await askMatcher(pair);
  if (!('explanation' in answer))
    throw screeningRefusals.screeningUnavailable({ cause: 'error' in answer ? answer.error : 'no result' });
  return { ...answer.explanation, isMatch: answer.explanation.score >= MATCH_THRESHOLD };
}
