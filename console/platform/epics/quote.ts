import {
  catchError,
  defer,
  distinctUntilChanged,
  EMPTY,
  filter,
  map,
  of,
  switchMap,
  takeWhile,
  timer,
  type Observable,
  type SchedulerLike,
} from 'rxjs';
import { createQuote, type QuoteReply } from '#shared/modules/market/pricing/contract';
import { problemOf } from '../api';
import type { AppEpic } from '../services';
import { quoteChanged, quoteDropped, quoteRequested, type QuoteState } from '../state/quote';
import { randomId } from '../storage';

const CHECK_EVERY_MS = 250;

/** Counted from when the quote was asked for, on this machine's own clock, which may not agree with the server's. */
function countDown(quote: QuoteReply, askedAtMs: number, scheduler: SchedulerLike): Observable<QuoteState> {
  const lifeMs = Date.parse(quote.expiresAt) - Date.parse(quote.quotedAt);
  return timer(0, CHECK_EVERY_MS, scheduler).pipe(
    map(() => Math.max(0, Math.ceil((askedAtMs + lifeMs - scheduler.now()) / 1000))),
    distinctUntilChanged(),
    takeWhile((secondsLeft) => secondsLeft > 0, true),
    map((secondsLeft) => ({
      status: secondsLeft > 0 ? 'firm' : 'expired',
      quote,
      secondsLeft,
      secondsInAll: lifeMs / 1000,
    })),
  );
}

export const quoteEpic: AppEpic = (action$, _, { api, scheduler }) =>
  action$.pipe(
    filter((action) => quoteRequested.match(action) || quoteDropped.match(action)),
    switchMap((action) => {
      if (!quoteRequested.match(action)) return EMPTY;
      const askedAtMs = scheduler.now();
      return defer(() => api.call(createQuote, { body: action.payload }, randomId())).pipe(
        switchMap((quote) => countDown(quote, askedAtMs, scheduler)),
        catchError((error: unknown) => of<QuoteState>({ status: 'refused', problem: problemOf(error) })),
      );
    }),
    map((state) => quoteChanged(state)),
  );
