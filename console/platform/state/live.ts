import { createAction, createSlice, type PayloadAction } from '@reduxjs/toolkit';
import type { RowOf } from '#shared/contract/feed';
import type { notificationsFeed } from '#shared/modules/parties/notifications/contract';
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
  counts: Record<string, number>;
  notifications: Notification[];
}

const initialState: LiveState = { connection: 'connecting', pairs: {}, counts: {}, notifications: [] };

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
    counted(state, { payload }: PayloadAction<{ key: string; count: number }>) {
      state.counts[payload.key] = payload.count;
    },
    notificationsChanged(state, { payload }: PayloadAction<Notification[]>) {
      state.notifications = payload;
    },
  },
  extraReducers: (builder) => builder.addCase(signedOut, () => initialState),
});

export const { connectionChanged, ratesWanted, ratesReleased, counted, notificationsChanged } = live.actions;
export const feedOpened = createAction<FeedRequest>('live/feedOpened');
export const countOpened = createAction<FeedRequest>('live/countOpened');
export const feedClosed = createAction<string>('live/feedClosed');
