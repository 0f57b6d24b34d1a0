import { createAction, createSlice, type PayloadAction } from '@reduxjs/toolkit';
import type { RowOf } from '#shared/contract/feed';
import type { notificationsFeed } from '#shared/modules/parties/notifications/contract';
import { LOADING, type Loaded } from '../loaded';
import { signedOut } from './session';

export type Notification = RowOf<typeof notificationsFeed>;

export interface FeedRequest {
  readonly key: string;
  readonly feed: string;
  readonly filter: Record<string, unknown>;
  readonly crossTenantId?: string;
}

interface LiveState {
  connection: 'connecting' | 'live' | 'lost';
  /** The pairs that each mounted component wants prices for. */
  pairs: Record<string, string[]>;
  counts: Record<string, Loaded<number>>;
  notifications: Loaded<readonly Notification[]>;
}

const initialState: LiveState = { connection: 'connecting', pairs: {}, counts: {}, notifications: LOADING };

export const live = createSlice({
  name: 'live',
  initialState,
  reducers: {
    connectionChanged(state, { payload: connected }: PayloadAction<boolean>) {
      if (connected) state.connection = 'live';
      else if (state.connection === 'live') state.connection = 'lost';
    },
    ratesWanted(state, { payload }: PayloadAction<{ key: string; pairs: string[] }>) {
      state.pairs[payload.key] = payload.pairs;
    },
    ratesReleased(state, { payload: key }: PayloadAction<string>) {
      delete state.pairs[key];
    },
    counted(state, { payload }: PayloadAction<{ key: string; count: Loaded<number> }>) {
      return { ...state, counts: { ...state.counts, [payload.key]: payload.count } };
    },
    notificationsChanged(state, { payload }: PayloadAction<LiveState['notifications']>) {
      return { ...state, notifications: payload };
    },
  },
  extraReducers: (builder) =>
    builder
      .addCase(signedOut, () => initialState)
      .addCase(feedClosed, (state, { payload: key }) => void delete state.counts[key]),
});

export const { connectionChanged, ratesWanted, ratesReleased, counted, notificationsChanged } = live.actions;
export const feedOpened = createAction<FeedRequest>('live/feedOpened');
export const countOpened = createAction<FeedRequest>('live/countOpened');
export const feedClosed = createAction<string>('live/feedClosed');
