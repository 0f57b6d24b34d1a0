import { useState } from 'react';
import type { Problem } from '#shared/contract/refusal';
import { isStaleRefusal, type Stale } from '#console/platform/hooks/use-command';

/**
 * What an edit started from, while the record moves on to `latest`. `values` are those that the form would be filled with
 * now, and `refill` fills it with them.
 */
export function useSeen<Seen>(
  command: { readonly problem: Problem | undefined; readonly reset: () => void },
  latest: Seen,
  values: unknown,
  refill?: () => void,
) {
  const json = JSON.stringify(values);
  const [read, setRead] = useState<{ seen: Seen; json?: string }>({ seen: latest, json });
  const replacesTyping = read.json !== json;
  const catchUp = () => setRead({ seen: latest, json });

  function loadLatest() {
    if (replacesTyping) refill?.();
    catchUp();
    command.reset();
  }

  return {
    seen: read.seen,
    replacesTyping,
    catchUp,
    /** After a save, the values of the new version are unknown until it arrives. */
    moveTo: (seen: Seen) => setRead({ seen }),
    /** It is stale once the server has said so, or the caller knows it to be behind. */
    staleness: (isBehind = false): Stale | undefined =>
      isBehind || isStaleRefusal(command.problem) ? { loadLatest, replacesTyping } : undefined,
  };
}
