import {
  catchError,
  defer,
  EMPTY,
  exhaustMap,
  filter,
  ignoreElements,
  interval,
  map,
  merge,
  of,
  switchMap,
  take,
  tap,
  throttleTime,
  timer,
} from 'rxjs';
import { getProfile, signOut, type Profile } from '#shared/modules/parties/identity/contract';
import { getTenantInfo } from '#shared/modules/parties/tenants/contract';
import { DEMO_TENANT_KEY, problemOf } from '../api';
import type { AppName } from '../app-name';
import type { AppEpic, Services } from '../services';
import {
  sessionFailed,
  sessionLoaded,
  sessionRequested,
  signedOut,
  signOutRequested,
} from '../state/session';
import { writeStored } from '../storage';
import { whileSignedIn } from './signed-in';

const MINUTE_MS = 60_000;
const REFRESH_CHECK_MS = 5 * MINUTE_MS;
const REFRESH_WITHIN_MS = 10 * MINUTE_MS;
const ACTIVITY_DEBOUNCE_MS = 250;
const IDLE_CHECK_MS = 5000;

const idleLimitMs = (app: AppName) => (app === 'staff' ? 60 : 15) * MINUTE_MS;

function isIdle({ app, credentials, scheduler }: Services): boolean {
  return scheduler.now() - credentials.lastActiveMs >= idleLimitMs(app);
}

async function endSignIn({ api, credentials }: Services): Promise<void> {
  // With no connection the server cannot be told, but the tokens are gone from this browser all the same.
  if (credentials.tokens) await api.call(signOut, {}).catch(() => undefined);
  credentials.forget();
}

async function loadProfile(services: Services): Promise<Profile | null> {
  if (isIdle(services)) await endSignIn(services);
  if (!services.credentials.tokens) return null;
  return services.api.call(getProfile, {}).catch((error: unknown) => {
    if (problemOf(error).status === 401) return null;
    throw error;
  });
}

export const loadSessionEpic: AppEpic = (action$, _, services) =>
  action$.pipe(
    filter(sessionRequested.match),
    switchMap(() =>
      defer(async () => {
        const profile = await loadProfile(services);
        if (profile) writeStored(sessionStorage, DEMO_TENANT_KEY, profile.tenantId);
        return sessionLoaded({ profile, tenant: await services.api.call(getTenantInfo, {}) });
      }).pipe(
        catchError((error: unknown) =>
          of(sessionFailed(problemOf(error).status === 0 ? 'unreachable' : 'unavailable')),
        ),
      ),
    ),
  );

export const signOutEpic: AppEpic = (action$, _, services) =>
  merge(
    action$.pipe(
      filter(signOutRequested.match),
      exhaustMap(({ payload: cause }) => endSignIn(services).then(() => signedOut(cause))),
    ),
    services.api.rejected$.pipe(
      tap(() => services.credentials.forget()),
      map(() => signedOut('rejected')),
    ),
  );

export const refreshTokenEpic: AppEpic = (_, state$, { api, transport, scheduler }) =>
  whileSignedIn(state$, () =>
    merge(
      // Another tab may have done the refreshing, so the socket is given the current token either way.
      timer(0, REFRESH_CHECK_MS, scheduler).pipe(
        exhaustMap(() => defer(() => api.idToken(REFRESH_WITHIN_MS)).pipe(catchError(() => EMPTY))),
      ),
      api.tokenRenewed$,
    ).pipe(
      tap(() => transport.renew()),
      ignoreElements(),
    ),
  );

export const idleEpic: AppEpic = (_, state$, services) =>
  whileSignedIn(state$, () =>
    merge(
      services.activity$.pipe(
        throttleTime(ACTIVITY_DEBOUNCE_MS, services.scheduler),
        // Waking a machine that slept past the limit must not count as having been active.
        tap(() => isIdle(services) || services.credentials.markActive()),
      ),
      interval(IDLE_CHECK_MS, services.scheduler),
    ).pipe(
      filter(() => isIdle(services)),
      take(1),
      map(() => signOutRequested(services.credentials.tokens ? 'idle' : 'rejected')),
    ),
  );
