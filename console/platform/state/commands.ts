import { createSlice, type PayloadAction } from '@reduxjs/toolkit';
import type { Endpoint } from '#shared/contract/endpoint';
import type { Problem } from '#shared/contract/refusal';
import type { RawInput } from '../api';

export interface CommandRequest {
  /** Also its `Idempotency-Key`. */
  readonly id: string;
  readonly endpoint: Endpoint;
  readonly input: RawInput;
  /** What to tell the user when it succeeds. */
  readonly done?: string;
}

export type CommandOutcome = { readonly id: string } & (
  { readonly reply: unknown } | { readonly problem: Problem }
);

const initialState: Record<string, 'sent' | 'slow'> = {};

/** The commands in flight. */
export const commands = createSlice({
  name: 'commands',
  initialState,
  reducers: {
    commandRequested(state, { payload }: PayloadAction<CommandRequest>) {
      state[payload.id] = 'sent';
    },
    commandSlow(state, { payload: id }: PayloadAction<string>) {
      state[id] = 'slow';
    },
    commandSettled(state, { payload: id }: PayloadAction<string>) {
      delete state[id];
    },
  },
});

export const { commandRequested, commandSlow, commandSettled } = commands.actions;
