import { useEffect, useState } from 'react';
import { useProfile } from './context';

/** In memory alone, since it holds bank details. */
const kept = new Map<string, unknown>();

/** Has the browser ask before the page is closed or reloaded. */
export function useAskBeforeUnload(isNeeded: boolean): void {
  useEffect(() => {
    if (!isNeeded) return;
    const ask = (event: BeforeUnloadEvent) => event.preventDefault();
    addEventListener('beforeunload', ask);
    return () => removeEventListener('beforeunload', ask);
  }, [isNeeded]);
}

/** A place for this user's unfinished work, where it waits while they follow a link. */
export function useKept<Work>(name: string) {
  const { id, company } = useProfile();
  const [place] = useState(() => {
    const key = [id, company?.id, name].join('/');
    return {
      /** What was there when the screen opened. */
      found: kept.get(key) as Work | undefined,
      keep: (work: Work) => void kept.set(key, work),
      forget: () => void kept.delete(key),
    };
  });
  return place;
}
