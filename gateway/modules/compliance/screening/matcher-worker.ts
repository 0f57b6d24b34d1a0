import { parentPort } from 'node:worker_threads';
import { causeOf } from '#gateway/platform/operator-error';
import { unpack } from './edition.js';
import type { Answer, Question, ScreenQuestion } from './matcher-thread.js';
import { compareNames } from './matcher/explain.js';
import { subjectKeyOf, type Subject } from './matcher/identity.js';
import { ListMatcher } from './matcher/list-matcher.js';

/** By the hash of their content, so that tenants with the same list share its index. */
const matchers = new Map<string, ListMatcher>();
const hashesByTenant = new Map<string, string[]>();

const MOST_REMEMBERED = 50_000;
/** A payee is screened when it is saved, when it is paid and at each authorisation. Most resemble nobody on a list. */
const unlisted = new Set<string>();

function matchesOn(hash: string, subject: Subject, threshold: number) {
  const key = `${hash} ${threshold} ${subjectKeyOf(subject)}`;
  const matcher = matchers.get(hash);
  if (!matcher || unlisted.has(key)) return [];
  const found = matcher.screen(subject, { threshold });
  if (unlisted.size >= MOST_REMEMBERED) unlisted.clear();
  if (found.length === 0) unlisted.add(key);
  return found;
}

function screen({ tenantId, lists, subjects, threshold }: ScreenQuestion): Answer {
  hashesByTenant.set(
    tenantId,
    lists.map(({ hash }) => hash),
  );
  const inUse = [...hashesByTenant.values()].flat();
  for (const hash of matchers.keys()) if (!inUse.includes(hash)) matchers.delete(hash);
  for (const { hash, content } of lists)
    if (content && !matchers.has(hash)) matchers.set(hash, new ListMatcher(unpack(content)));

  const missing = lists.map(({ hash }) => hash).filter((hash) => !matchers.has(hash));
  if (missing.length > 0) return { missing };
  const found = subjects.map((subject) =>
    lists
      .flatMap(({ hash, source }) => matchesOn(hash, subject, threshold).map((each) => ({ ...each, source })))
      .sort((one, other) => other.score - one.score),
  );
  return { found };
}

function answer(question: Question): Answer {
  try {
    return 'lists' in question
      ? screen(question)
      : { explanation: compareNames(question.query, question.candidate, question.entityType) };
  } catch (error) {
    return { error: causeOf(error) };
  }
}

parentPort?.on('message', (question: Question) => parentPort?.postMessage(answer(question)));
