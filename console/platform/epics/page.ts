import {
  catchError,
  defer,
  EMPTY,
  exhaustMap,
  filter,
  ignoreElements,
  map,
  pairwise,
  tap,
  timestamp,
} from 'rxjs';
import { APP_OF_CATEGORY, APP_PATHS } from '../app-name';
import type { AppEpic } from '../services';

const AWAY_MS = 5 * 60_000;

/** Someone who comes back after a while is between tasks, which is the time to take a new build. */
export const newBuildEpic: AppEpic = (_, __, { page, scheduler }) =>
  page.visible$.pipe(
    timestamp(scheduler),
    pairwise(),
    filter(([before, now]) => !before.value && now.value && now.timestamp - before.timestamp > AWAY_MS),
    exhaustMap(() => defer(() => page.isOutdated()).pipe(catchError(() => EMPTY))),
    tap((isOutdated) => isOutdated && page.reload()),
    ignoreElements(),
  );

/** A sign-in can move to another company or product, in this tab or another. What was on screen must not stay. */
export const followWorkplaceEpic: AppEpic = (_, state$, { app, page, credentials }) =>
  state$.pipe(
    map((state) => state.session.profile),
    pairwise(),
    tap(([before, now]) => {
      if (!now || now === before) return;
      const home = APP_OF_CATEGORY[now.role.category];
      const hasLeftCompany = before?.company && before.company.id !== now.company?.id;
      if (home === app && !hasLeftCompany) return;
      credentials.assignTo(home);
      page.open(`${APP_PATHS[home]}/`);
    }),
    ignoreElements(),
  );
