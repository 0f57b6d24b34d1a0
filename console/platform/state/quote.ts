import { createSlice, type PayloadAction } from '@reduxjs/toolkit';
import type { InputOf } from '#shared/contract/endpoint';
import type { Problem } from '#shared/contract/refusal';
import type { createQuote, QuoteReply } from '#shared/modules/market/pricing/contract';

export type QuoteRequest = InputOf<typeof createQuote>['body'];

export type QuoteState =
  | { readonly status: 'none' | 'requested' }
  | { readonly status: 'refused'; readonly problem: Problem }
  | {
      readonly status: 'firm' | 'expired';
      readonly quote: QuoteReply;
      readonly secondsLeft: number;
      readonly secondsInAll: number;
    };

export const quote = createSlice({
  name: 'quote',
  initialState: (): QuoteState => ({ status: 'none' }),
  reducers: {
    quoteRequested: (_state, _action: PayloadAction<QuoteRequest>): QuoteState => ({ status: 'requested' }),
    quoteChanged: (_state, { payload }: PayloadAction<QuoteState>) => payload,
    quoteDropped: (): QuoteState => ({ status: 'none' }),
  },
});

export const { quoteRequested, quoteChanged, quoteDropped } = quote.actions;
