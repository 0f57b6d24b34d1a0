import { useEffect, useEffectEvent, useMemo, useRef } from 'react';
import type { Endpoint } from '#shared/contract/endpoint';
import type { Problem } from '#shared/contract/refusal';
import { useLanguage } from '../text';
import { problemIn } from '../translate-problem';

/** For words that were chosen earlier, such as a form's errors. */
export function useOnLanguageChange(reword: () => void): void {
  const language = useLanguage();
  const shown = useRef(language);
  const onChange = useEffectEvent(reword);
  useEffect(() => {
    if (shown.current !== language) onChange();
    shown.current = language;
  }, [language]);
}

export function useTranslatedProblem(endpoint: Endpoint, problem: Problem | undefined): Problem | undefined {
  const language = useLanguage();
  return useMemo(() => problem && problemIn(language, endpoint, problem), [language, endpoint, problem]);
}
