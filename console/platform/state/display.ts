import { createSlice, type PayloadAction } from '@reduxjs/toolkit';
import { languageOf, type Language } from '#shared/text/language';

export interface Preferences {
  readonly language: Language;
  readonly staffTheme: 'dark' | 'light';
  readonly sound: boolean;
}

export interface Toast {
  readonly text: string;
  readonly tone: 'success' | 'info' | 'warning' | 'error';
}

interface DisplayState {
  readonly preferences: Preferences;
  readonly toast: Toast | null;
}

export function initialDisplay(stored?: Partial<Preferences>, browserLanguage?: string): DisplayState {
  return {
    preferences: { language: languageOf(browserLanguage), staffTheme: 'dark', sound: true, ...stored },
    toast: null,
  };
}

export const display = createSlice({
  name: 'display',
  initialState: initialDisplay(),
  reducers: {
    preferencesChanged: (state, { payload }: PayloadAction<Partial<Preferences>>) => ({
      ...state,
      preferences: { ...state.preferences, ...payload },
    }),
    toastShown: (state, { payload }: PayloadAction<Toast>) => ({ ...state, toast: payload }),
    toastHidden: (state) => ({ ...state, toast: null }),
  },
});

export const { preferencesChanged, toastShown, toastHidden } = display.actions;
