import { z } from 'zod';
import { say, type Language, type Text } from '../text/language.js';

const ruleTexts = new Map<string, Text>();

/** The message of a validation rule. Schemas carry the English, and `describeIssue` finds its Chinese. */
export function rule(english: string, chinese: string): string {
  ruleTexts.set(english, [english, chinese]);
  return english;
}

export const REQUIRED = rule('This is required', '此项为必填项');

const LOCALES = { 'en-AU': z.locales.en().localeError, 'zh-CN': z.locales.zhCN().localeError };

/** Options for `safeParse`, so that zod's own messages come in the reader's language. */
export function parsingIn(language: Language): z.core.ParseContext<z.core.$ZodIssue> {
  return { error: (issue) => (issue.input === undefined ? REQUIRED : LOCALES[language](issue)) };
}

export function describeIssue(message: string, language: Language): string {
  const text = ruleTexts.get(message);
  return text ? say(text, language) : message;
}

export function errorsByField(error: z.ZodError, language: Language): Record<string, string[]> {
  const errors = new Map<string, string[]>();
  for (const issue of error.issues) {
    const field = issue.path.map(String).join('.') || 'body';
    errors.set(field, [...(errors.get(field) ?? []), describeIssue(issue.message, language)]);
  }
  return Object.fromEntries(errors);
}
