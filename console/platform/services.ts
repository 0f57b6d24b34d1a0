import type { Action } from '@reduxjs/toolkit';
import type { Epic } from 'redux-observable';
import type { Observable, SchedulerLike, Subject } from 'rxjs';
import type { Frame } from '#shared/contract/feed';
import type { Problem } from '#shared/contract/refusal';
import type { Api } from './api';
import type { AppName } from './app-name';
import type { Attention } from './attention';
import type { Credentials } from './credentials';
import type { Page } from './page';
import type { PriceBoard } from './price-board';
import type { CommandOutcome } from './state/commands';
import type { RootState } from './state/root';
import type { Transport } from './transport';

type FeedEvent = { readonly key: string } & ({ readonly frame: Frame } | { readonly problem: Problem });

/** All that the epics touch outside the store, passed in so that tests can run them on virtual time. */
export interface Services {
  readonly app: AppName;
  readonly api: Api;
  readonly credentials: Credentials;
  readonly transport: Transport;
  readonly scheduler: SchedulerLike;
  readonly attention: Attention;
  readonly page: Page;
  /** The user's key presses and pointer movements. */
  readonly activity$: Observable<unknown>;
  /** What the epics hand to components without going through Redux. */
  readonly prices: PriceBoard;
  readonly feedEvents$: Subject<FeedEvent>;
  readonly outcomes$: Subject<CommandOutcome>;
  /** Every read that has failed tries again. */
  readonly retries$: Subject<void>;
}

export type AppEpic = Epic<Action, Action, RootState, Services>;
