import { Button, Checkbox, FormControlLabel, Stack, Typography } from '@mui/material';
import { useState, type KeyboardEvent } from 'react';
import { companiesFeed } from '#shared/modules/parties/clients/contract';
import { bookConversion } from '#shared/modules/dealing/conversions/contract';
import { DEALERS, limitRefusals } from '#shared/modules/money/limits/contract';
import type { StaffQuoteReply } from '#shared/modules/market/pricing/contract';
import { useIsLive, useMay } from '#console/platform/hooks/context';
import { useCommand } from '#console/platform/hooks/use-command';
import { useRows } from '#console/platform/hooks/use-feed';
import { showMoney, showPair, useFormat } from '#console/platform/hooks/use-format';
import type { QuoteState } from '#console/platform/state/quote';
import { CommandFeedback } from '#console/ui/form/Form';
import { useAside } from '#console/platform/hooks/use-loaded';
import { describeDeal } from '../market/pricing/DealFacts';
import { PipRate } from '../market/pricing/PipRate';
import { QuoteCountdown } from '../market/pricing/QuoteCountdown';
import type { Ticket } from './ticket';

interface TicketQuoteProps {
  readonly state: QuoteState & { status: 'firm' | 'expired' };
  readonly ticket: Ticket;
  readonly onRequote: () => unknown;
  readonly onClose: (booked: boolean) => void;
}

export function TicketQuote({ state, ticket, onRequote, onClose }: TicketQuoteProps) {
  const [format, isLive, may] = [useFormat(), useIsLive(), useMay()];
  const book = useCommand(bookConversion);
  const [clientAuthorised, setAuthorised] = useState(false);
  // What was quoted, whatever the form holds by now.
  const [{ companyId, settlementType }] = useState(ticket);
  const client = useAside(useRows(companiesFeed, { id: companyId }))?.[0];
  const quote = state.quote as StaffQuoteReply;
  const asksAuthorisation =
    clientAuthorised || (book.problem?.code === limitRefusals.clientAuthorisationNeeded.code && may(DEALERS));

  async function confirm() {
    if (
      await book.run(
        { body: { quoteId: quote.id, settlementType, clientAuthorised } },
        `Booked ${describeDeal(quote)}`,
      )
    )
      onClose(true);
  }

  function onKey(event: KeyboardEvent) {
    // An Enter that is still held down from quoting must not book.
    if (event.key === 'Enter' && event.repeat) event.preventDefault();
    if (event.key === 'Escape') onClose(false);
  }

  return (
    <Stack spacing={0.75} onKeyDown={onKey}>
      <Typography noWrap sx={{ fontWeight: 600 }}>
        {client?.name ?? '…'}
      </Typography>
      <Stack direction="row" sx={{ justifyContent: 'space-between', alignItems: 'baseline' }}>
        <Typography>{`${showPair(quote.currencyPair)} for ${format.date(quote.settlementDate)}`}</Typography>
        <Typography sx={{ fontSize: '1.1rem' }}>
          <PipRate rate={quote.exchangeRate} />
        </Typography>
      </Stack>
      <Typography
        sx={{ fontWeight: 600 }}
      >{`Sells ${showMoney(quote.sellAmount, quote.sellCurrencyCode)}, buys ${showMoney(quote.buyAmount, quote.buyCurrencyCode)}`}</Typography>
      <Typography variant="body2" color="textSecondary">
        {`Cost ${quote.costRate} · margin ${quote.marginPercent}% · revenue ${showMoney(quote.spread, quote.profitCurrency)}`}
      </Typography>
      <QuoteCountdown state={state} onRequote={onRequote} />
      <CommandFeedback command={book} />
      {asksAuthorisation && (
        <FormControlLabel
          label="The client has authorised this deal"
          control={
            <Checkbox
              autoFocus
              size="small"
              checked={clientAuthorised}
              onChange={(_, checked) => setAuthorised(checked)}
            />
          }
        />
      )}
      <Stack direction="row" sx={{ gap: 1 }}>
        <Button variant="outlined" fullWidth onClick={() => onClose(false)}>
          Back
        </Button>
        <Button
          variant="contained"
          fullWidth
          autoFocus
          disabled={state.status !== 'firm' || !isLive}
          loading={book.pending}
          onClick={confirm}
        >
          Book
        </Button>
      </Stack>
    </Stack>
  );
}
