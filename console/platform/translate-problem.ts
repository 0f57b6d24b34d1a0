// A problem is worded once, when it happens, and may still be on screen when the language changes.
import type { Endpoint } from '#shared/contract/endpoint';
import { refusals, type Problem } from '#shared/contract/refusal';
import { say, type Language, type Text, type TextValues } from '#shared/text/language';
import { OWN_PROBLEMS } from './api';

/** What fills the template's blanks to make the sentence, if anything does. */
function valuesIn(sentence: string, template: string): TextValues | undefined {
  const [first = '', ...rest] = template.split(/\{\{(\w+)\}\}/);
  const literally = (words: string) => words.replace(/[$()*+.?[\\\]^{|}]/g, '\\$&');
  const names = rest.filter((_, index) => index % 2 === 0);
  const between = [first, ...rest.filter((_, index) => index % 2 === 1)];
  const found = new RegExp(`^${between.map(literally).join('(.*?)')}$`, 's').exec(sentence);
  return found ? Object.fromEntries(names.map((name, index) => [name, found[index + 1] ?? ''])) : undefined;
}

/** The same object if it is in that language already, or its wording is not known here. */
export function problemIn(language: Language, endpoint: Endpoint | undefined, problem: Problem): Problem {
  const kind = [...(endpoint?.refusals ?? []), ...Object.values(refusals)].find(
    ({ code }) => code === problem.code,
  );
  const texts: readonly Text[] = kind ? [kind.rule.text] : OWN_PROBLEMS;
  for (const text of texts) {
    const values = valuesIn(problem.detail, text[language === 'zh-CN' ? 0 : 1]);
    if (values) return { ...problem, detail: say(text, language, values) };
  }
  return problem;
}
