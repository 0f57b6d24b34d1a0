import i18next from 'i18next';
import { initReactI18next, useTranslation } from 'react-i18next';
import { languageOf, type Language, type Text, type TextValues } from '#shared/text/language';

void i18next.use(initReactI18next).init({
  lng: 'en-AU',
  fallbackLng: 'en-AU',
  resources: {},
  initAsync: false,
  keySeparator: false,
  saveMissing: true,
  missingKeyHandler: (_, namespace, key) => console.warn(`There is no text for ${namespace}:${key}`),
  // React escapes what it renders.
  interpolation: { escapeValue: false },
});

export function showLanguage(language: Language): void {
  document.documentElement.lang = language;
  void i18next.changeLanguage(language);
}

export function currentLanguage(): Language {
  return languageOf(i18next.language);
}

export function useLanguage(): Language {
  return languageOf(useTranslation().i18n.language);
}

/**
 * Registers a feature's messages and returns the hook that reads them. Each has both languages, so a missing
 * translation does not compile. Text that only staff see is written in place, in English.
 */
export function defineText<Key extends string>(namespace: string, messages: Record<Key, Text>) {
  const inLanguage = (index: 0 | 1) =>
    Object.fromEntries(Object.entries<Text>(messages).map(([key, text]) => [key, text[index]]));
  i18next.addResourceBundle('en-AU', namespace, inLanguage(0));
  i18next.addResourceBundle('zh-CN', namespace, inLanguage(1));

  return function useText(): (key: Key, values?: TextValues) => string {
    const { t } = useTranslation(namespace);
    return (key, values) => t(String(key), { replace: values });
  };
}
