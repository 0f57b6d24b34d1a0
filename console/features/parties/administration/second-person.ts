import { createContext } from 'react';

export const NeedsSecondPerson = createContext(false);

export const WAITING = 'Nothing has changed yet. It waits for a second person under Staff changes.';

/** What to tell the user after a call that may have had to wait. */
export const doneOrWaiting =
  (done: string) =>
  ({ pendingChangeId }: { pendingChangeId: string | null }) =>
    pendingChangeId === null ? done : WAITING;
