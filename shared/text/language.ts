export const LANGUAGES = ['en-AU', 'zh-CN'] as const;
export type Language = (typeof LANGUAGES)[number];

/** Text that a client can read. Holding both languages in one value means that neither can be forgotten. */
export type Text = readonly [english: string, chinese: string];
export type TextValues = Readonly<Record<string, string | number>>;

/** Picks the language and fills each `{{name}}`. Values are inserted as they are, never expanded again. */
export function say(text: Text, language: Language, values: TextValues = {}): string {
  const template = language === 'zh-CN' ? text[1] : text[0];
  return template.replace(/\{\{(\w+)\}\}/g, (_, name: string) => String(values[name] ?? ''));
}

export function languageOf(preference: string | undefined): Language {
  return preference?.toLowerCase().startsWith('zh') ? 'zh-CN' : 'en-AU';
}
