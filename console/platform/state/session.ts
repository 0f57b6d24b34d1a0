import { createAction, createSlice, type PayloadAction } from '@reduxjs/toolkit';
import type { Profile } from '#shared/modules/parties/identity/contract';
import type { TenantInfo } from '#shared/modules/parties/tenants/contract';

export type SignOutCause = 'asked' | 'idle' | 'rejected';

interface SessionState {
  readonly status: 'loading' | 'ready' | 'unreachable' | 'unavailable';
  readonly tenant: TenantInfo | null;
  readonly profile: Profile | null;
  readonly endedBy: SignOutCause | null;
}

const initialState: SessionState = { status: 'loading', tenant: null, profile: null, endedBy: null };

export const session = createSlice({
  name: 'session',
  initialState,
  reducers: {
    sessionRequested: (state) => ({ ...state, status: 'loading' }),
    sessionLoaded: (state, { payload }: PayloadAction<Pick<SessionState, 'tenant' | 'profile'>>) => ({
      ...state,
      ...payload,
      status: 'ready',
    }),
    sessionFailed: (state, { payload }: PayloadAction<'unreachable' | 'unavailable'>) => ({
      ...state,
      status: payload,
    }),
    profileChanged: (state, { payload }: PayloadAction<Profile>) => ({ ...state, profile: payload }),
    signedOut: (state, { payload }: PayloadAction<SignOutCause>) => ({
      ...state,
      profile: null,
      endedBy: state.profile ? payload : state.endedBy,
    }),
  },
});

export const { sessionRequested, sessionLoaded, sessionFailed, profileChanged, signedOut } = session.actions;
export const signOutRequested = createAction<SignOutCause>('session/signOutRequested');
