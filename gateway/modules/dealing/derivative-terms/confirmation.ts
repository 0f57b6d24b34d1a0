import { dateIn } from '#shared/calendar/zone';
import { say, type Language, type Text } from '#shared/text/language';
import type { ReadContext } from '#gateway/platform/commands/context';
import { tenantOf } from '../../parties/tenants/index.js';

const TEXTS = {
  executedAt: ['Executed at', '执行时间'],
  governedBy: ['Governed by', '适用条款'],
  termsOfBusiness: ['The terms of business of {{tenant}}', '{{tenant}} 的业务条款'],
  disclosure: ['Disclosure', '披露文件'],
  accepted: ['{{title}}, accepted on {{date}}', '《{{title}}》，于 {{date}} 接受'],
} satisfies Record<string, Text>;

interface Dealt {
  readonly companyId: string;
  /** Null for a deal from another system, whose terms these were not. */
  readonly executedAt: Date | null;
  readonly isDerivative: boolean;
}

/** The rows of a confirmation that say when a deal was made, and under what, as they stood then. */
export async function executionFactsOf(
  context: ReadContext,
  { companyId, executedAt, isDerivative }: Dealt,
  language: Language,
): Promise<[label: string, value: string][]> {
  if (executedAt === null) return [];
  const [{ name, timeZone, settings }, at] = [await tenantOf(context), executedAt.toISOString()];
  const text = (key: keyof typeof TEXTS, values = {}) => say(TEXTS[key], language, values);
  const governing = settings.governingTerms.findLast(({ from }) => from <= at)?.text;
  const facts: [string, string][] = [
    [text('executedAt'), `${at.slice(0, 10)} ${at.slice(11, 19)} UTC`],
    [text('governedBy'), governing || text('termsOfBusiness', { tenant: name })],
  ];
  const accepted =
    isDerivative &&
    (await context.tx
      .selectFrom('disclosureAcceptances as a')
      .innerJoin('disclosures as d', 'd.id', 'a.disclosureId')
      .select(['title', 'acceptedAt'])
      .where('companyId', '=', companyId)
      .where('acceptedAt', '<=', executedAt)
      .orderBy('a.seq', 'desc')
      .executeTakeFirst());
  if (!accepted) return facts;
  const values = { title: accepted.title, date: dateIn(timeZone, accepted.acceptedAt) };
  return [...facts, [text('disclosure'), text('accepted', values)]];
}
