import { useEffect } from 'react';
import { useDispatch } from 'react-redux';
import { quoteDropped, quoteRequested, type QuoteRequest } from '../state/quote';
import { useAppState } from './context';

/** The quote on screen, which the quote epic counts down. It is dropped when the screen goes. */
export function useQuote() {
  const dispatch = useDispatch();
  useEffect(() => () => void dispatch(quoteDropped()), [dispatch]);
  return {
    state: useAppState((state) => state.quote),
    request: (request: QuoteRequest) => void dispatch(quoteRequested(request)),
    drop: () => void dispatch(quoteDropped()),
  };
}
