import { configureStore, type Action } from '@reduxjs/toolkit';
import { combineEpics, createEpicMiddleware } from 'redux-observable';
import { asyncScheduler, fromEvent, merge, Subject } from 'rxjs';
import { Api } from './api';
import type { AppName } from './app-name';
import { browserAttention } from './attention';
import { Credentials } from './credentials';
import { commandEpic } from './epics/commands';
import { connectionEpic } from './epics/connection';
import { countEpic, feedEpic } from './epics/feeds';
import { notificationsEpic } from './epics/notifications';
import { followWorkplaceEpic, newBuildEpic } from './epics/page';
import { adoptLanguageEpic, applyPreferencesEpic, persistEpic, PREFERENCES_KEY } from './epics/preferences';
import { quoteEpic } from './epics/quote';
import { ratesEpic } from './epics/rates';
import { idleEpic, loadSessionEpic, refreshTokenEpic, signOutEpic } from './epics/session';
import { browserPage } from './page';
import { readPersisted } from './persisted';
import { PriceBoard } from './price-board';
import type { Services } from './services';
import { initialDisplay, type Preferences } from './state/display';
import { rootReducer, type RootState } from './state/root';
import { readStored } from './storage';
import { socketTransport } from './transport';

const rootEpic = combineEpics(
  loadSessionEpic,
  signOutEpic,
  refreshTokenEpic,
  idleEpic,
  connectionEpic,
  feedEpic,
  countEpic,
  ratesEpic,
  commandEpic,
  quoteEpic,
  notificationsEpic,
  applyPreferencesEpic,
  adoptLanguageEpic,
  persistEpic,
  newBuildEpic,
  followWorkplaceEpic,
);

export function browserServices(app: AppName): Services {
  const credentials = new Credentials(app);
  const api = new Api(credentials);
  return {
    app,
    api,
    credentials,
    transport: socketTransport(() => api.idToken()),
    scheduler: asyncScheduler,
    attention: browserAttention,
    page: browserPage,
    activity$: merge(
      ...['keydown', 'pointerdown', 'pointermove', 'wheel'].map((type) =>
        fromEvent(window, type, { passive: true }),
      ),
    ),
    prices: new PriceBoard(),
    feedEvents$: new Subject(),
    outcomes$: new Subject(),
    retries$: new Subject(),
  };
}

export function createStore(services: Services) {
  const epics = createEpicMiddleware<Action, Action, RootState, Services>({ dependencies: services });
  const persisted = readPersisted(services.app);
  const store = configureStore({
    reducer: rootReducer,
    preloadedState: {
      display: initialDisplay(
        readStored<Preferences>(localStorage, PREFERENCES_KEY),
        persisted.app.language ?? navigator.language,
      ),
      persisted,
    },
    // Command actions carry contracts, files and passwords, which are neither serialisable nor for a debugger.
    middleware: (defaults) => defaults({ serializableCheck: false, thunk: false }).concat(epics),
    devTools: false,
  });
  epics.run(rootEpic);
  return store;
}
