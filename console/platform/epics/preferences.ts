import { distinctUntilChanged, filter, ignoreElements, map, mergeMap, tap } from 'rxjs';
import { writePersisted } from '../persisted';
import type { AppEpic } from '../services';
import { preferencesChanged } from '../state/display';
import { sessionLoaded } from '../state/session';
import { writeStored } from '../storage';
import { showLanguage } from '../text';

export const PREFERENCES_KEY = 'preferences';

export const applyPreferencesEpic: AppEpic = (_, state$, { app }) =>
  state$.pipe(
    map((state) => state.display.preferences),
    distinctUntilChanged(),
    tap(({ language, ...desk }) => {
      writeStored(localStorage, PREFERENCES_KEY, desk);
      showLanguage(app === 'staff' ? 'en-AU' : language);
    }),
    ignoreElements(),
  );

export const persistEpic: AppEpic = (_, state$, { app }) =>
  state$.pipe(
    map((state) => state.persisted),
    distinctUntilChanged(),
    tap((state) => writePersisted(app, state)),
    ignoreElements(),
  );

/** A client's language follows them from one device to the next. */
export const adoptLanguageEpic: AppEpic = (action$) =>
  action$.pipe(
    filter(sessionLoaded.match),
    mergeMap(({ payload: { profile } }) =>
      profile?.role.isCustomer ? [preferencesChanged({ language: profile.language })] : [],
    ),
  );
