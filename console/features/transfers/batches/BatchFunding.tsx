import { Alert, Button, Typography } from '@mui/material';
import { useEffect, useState } from 'react';
import type { BatchTotal } from '#shared/modules/transfers/batches/contract';
import { balancesFeed } from '#shared/modules/money/ledger/contract';
import { amountOf, money, parseMoney } from '#shared/money/money';
import { createQuote, type QuoteReply } from '#shared/modules/market/pricing/contract';
import { useMay, useServices, useTenant } from '#console/platform/hooks/context';
import { useCommand } from '#console/platform/hooks/use-command';
import { useRows } from '#console/platform/hooks/use-feed';
import { showMoney } from '#console/platform/hooks/use-format';
import { Fact, Facts } from '#console/ui/Facts';
import { CommandFeedback } from '#console/ui/form/Form';
import { useUiText } from '#console/ui/messages';
import { useAside } from '#console/platform/hooks/use-loaded';
import { usePricingText } from '../../market/pricing/messages';
import { useBatchText } from './messages';

export function BatchTotals({ totals }: { totals: readonly BatchTotal[] }) {
  const t = useBatchText();
  return (
    <Facts>
      {totals.map(({ currencyCode: currency, payments, fee, total }) => (
        <Fact
          key={currency}
          strong
          label={t('totalOf', { payments, currency, fee: showMoney(fee, currency) })}
        >
          {showMoney(total, currency)}
        </Fact>
      ))}
    </Facts>
  );
}

/** What the wallet lacks for a batch, and one quote for each foreign currency to make it up. */
export function useFunding(totals: readonly BatchTotal[], isWanted = true) {
  const home = useTenant().baseCurrencyCode;
  const { app } = useServices();
  const mayRead = useMay()(balancesFeed.access) && app !== 'staff';
  const wallet = useRows(balancesFeed, isWanted && mayRead ? {} : null);
  const balances = useAside(wallet);
  const command = useCommand(createQuote);
  const [held, setHeld] = useState<{ quotes: QuoteReply[]; forKey: string; secondsLeft: number }>();

  const shortfalls = (balances ? totals : []).flatMap(({ currencyCode: currency, total }) => {
    const available = balances?.find((balance) => balance.currencyCode === currency)?.available ?? '0';
    const minor = parseMoney(total, currency).minor - parseMoney(available, currency).minor;
    return minor > 0n ? { currency, amount: amountOf(money(currency, minor)) } : [];
  });
  const toBuy = shortfalls.filter(({ currency }) => currency !== home);
  const key = JSON.stringify(toBuy);
  const firm = held?.forKey === key && held.secondsLeft > 0 ? held : undefined;

  useEffect(() => {
    if (!firm) return;
    const timer = setTimeout(() => setHeld({ ...firm, secondsLeft: firm.secondsLeft - 1 }), 1000);
    return () => clearTimeout(timer);
  }, [firm]);

  async function getQuotes() {
    const [quotes, startedMs] = [[] as QuoteReply[], Date.now()];
    for (const { currency, amount } of toBuy) {
      const quote = await command.run({
        body: { sellCurrencyCode: home, buyCurrencyCode: currency, fixedSide: 'buy', amount },
      });
      if (!quote) return;
      quotes.push(quote);
    }
    const lifeMs = Math.min(
      ...quotes.map((quote) => Date.parse(quote.expiresAt) - Date.parse(quote.quotedAt)),
    );
    setHeld({ quotes, forKey: key, secondsLeft: Math.floor((startedMs + lifeMs - Date.now()) / 1000) });
  }

  const isKnown = wallet.state === 'ready' || wallet.state === 'unasked';
  const isCovered = isKnown && shortfalls.length === (firm?.quotes.length ?? 0);
  return {
    home,
    shortfalls,
    canBuy: toBuy.length > 0,
    firm,
    quoteIds: firm?.quotes.map((quote) => quote.id),
    isCovered,
    getQuotes,
    command,
  };
}

export function BatchFunding({ funding }: { funding: ReturnType<typeof useFunding> }) {
  const [t, ui, pricing] = [useBatchText(), useUiText(), usePricingText()];
  const { home, shortfalls, canBuy, firm, getQuotes, command } = funding;
  return (
    <>
      {shortfalls.map(({ currency, amount }) => {
        const quote = firm?.quotes.find((each) => each.buyCurrencyCode === currency);
        return (
          <Alert key={currency} severity={quote ? 'success' : 'warning'}>
            {quote
              ? t('quoted', {
                  buy: showMoney(quote.buyAmount, currency),
                  sell: showMoney(quote.sellAmount, home),
                  rate: quote.exchangeRate,
                })
              : t('short', { amount: showMoney(amount, currency) })}
          </Alert>
        );
      })}
      {firm && (
        <Typography role="timer" variant="body2" sx={{ fontWeight: 600 }}>
          {pricing('firmFor', { seconds: firm.secondsLeft })}
        </Typography>
      )}
      {canBuy && (
        <Button variant="outlined" loading={command.pending} onClick={getQuotes}>
          {firm ? ui('newPrice') : t('getQuotes', { currency: home })}
        </Button>
      )}
      <CommandFeedback command={command} />
    </>
  );
}
