import { Alert, Button, Checkbox, FormControlLabel } from '@mui/material';
import { useState } from 'react';
import { useNavigate } from 'react-router-dom';
import type { InputOf } from '#shared/contract/endpoint';
import { bookConversion, bookWithSource, checkLimit } from '#shared/modules/dealing/conversions/contract';
import { marginCurrencyOf } from '#shared/modules/dealing/conversions/home-side';
import { limitRefusals } from '#shared/modules/money/limits/contract';
import { amountOf, Decimal, money, parseMoney, percentOf } from '#shared/money/money';
import type { QuoteReply, StaffQuoteReply } from '#shared/modules/market/pricing/contract';
import { usePathTo } from '#console/platform/app-definition';
import { useIsLive, useTenant } from '#console/platform/hooks/context';
import { useCommand } from '#console/platform/hooks/use-command';
import { showMoney, useFormat } from '#console/platform/hooks/use-format';
import { useQuery } from '#console/platform/hooks/use-query';
import { Fact, Facts } from '#console/ui/Facts';
import { CommandFeedback } from '#console/ui/form/Form';
import { useAside } from '#console/platform/hooks/use-loaded';
import { mapLoaded } from '#console/platform/loaded';
import type { Loaded } from '#console/platform/loaded';
import { DrawdownOffer, useDrawdownOffer } from '../../money/credit/DrawdownOffer';
import { DealFacts } from '../../market/pricing/DealFacts';
import { MoneyFirst } from './MoneyFirst';
import { useConversionText } from './messages';

interface BookingProps {
  readonly quote: QuoteReply | StaffQuoteReply;
  readonly isFirm: boolean;
  /** A date was asked for, so it waits for that date even when it is paid. */
  readonly isDated: boolean;
  readonly details: Omit<InputOf<typeof bookConversion>['body'], 'quoteId'>;
  /** The wallet's balance of what is sold, where it is known. */
  readonly available?: string;
  readonly companyId?: string;
  readonly source?: { readonly providerId: string; readonly costRate: string };
}

/** The initial margin that booking a forward would hold. */
export function useInitialMargin(quote: QuoteReply, companyId?: string): Loaded<string | undefined> {
  const sides = { sellCurrency: quote.sellCurrencyCode, buyCurrency: quote.buyCurrencyCode };
  const currencyCode = marginCurrencyOf(sides, useTenant().baseCurrencyCode);
  const amount = currencyCode === quote.sellCurrencyCode ? quote.sellAmount : quote.buyAmount;
  const terms = useQuery(
    checkLimit,
    quote.type === 'spot' ? null : { query: { companyId, currencyCode, amount } },
  );
  return mapLoaded(terms, ({ initialMarginPercent }) => {
    const minor = percentOf(parseMoney(amount, currencyCode).minor, initialMarginPercent);
    return minor ? showMoney(amountOf(money(currencyCode, minor)), currencyCode) : undefined;
  });
}

export function Booking({ quote, isFirm, details, available, companyId, source, isDated }: BookingProps) {
  const [t, format, navigate, pathTo, isLive] = [
    useConversionText(),
    useFormat(),
    useNavigate(),
    usePathTo(),
    useIsLive(),
  ];
  const [plain, covered] = [useCommand(bookConversion), useCommand(bookWithSource)];
  const [clientAuthorised, setClientAuthorised] = useState(false);
  const book = source ? covered : plain;
  const margin = useInitialMargin(quote, companyId);
  const initialMargin = useAside(margin);
  const knowsMargin = margin.state === 'ready' || margin.state === 'unasked';
  const fromWallet = details.settlementType === 'eWallet';
  const onCredit = details.settlementType === 'creditFacility';
  const offer = useDrawdownOffer(
    onCredit && !quote.moneyFirst
      ? {
          companyId,
          currencyCode: quote.sellCurrencyCode,
          amount: quote.sellAmount,
          settlementDate: isDated ? quote.settlementDate : undefined,
        }
      : null,
  );
  const isShort =
    fromWallet &&
    quote.type === 'spot' &&
    available !== undefined &&
    Decimal(available).lt(quote.sellAmount) &&
    !book.pending;

  const needsMoney = quote.moneyFirst !== null && (!fromWallet || quote.type !== 'spot' || isShort);

  async function confirm() {
    const body = { ...details, quoteId: quote.id, clientAuthorised, tenorWeeks: offer.tenorWeeks };
    const conversion = await (source ? covered.run({ body: { ...body, ...source } }) : plain.run({ body }));
    if (conversion) await navigate(pathTo('conversion', conversion.id));
  }

  function arrival(): string {
    if (quote.startDate)
      return t('inWindow', { from: format.date(quote.startDate), to: format.date(quote.settlementDate) });
    if (isDated) return t('onDate', { date: format.date(quote.settlementDate) });
    return fromWallet || onCredit
      ? t('atOnce')
      : t('whenFunded', { date: format.date(quote.fundingDueDate) });
  }

  return (
    <>
      <Facts>
        <DealFacts deal={quote} rate={quote.exchangeRate} />
        {'costRate' in quote && (
          <>
            <Fact label="Cost rate">{quote.costRate}</Fact>
            <Fact label="Sales revenue">{showMoney(quote.spread, quote.profitCurrency)}</Fact>
          </>
        )}
        <Fact label={t('fee')}>{!onCredit && t('noFee')}</Fact>
        <Fact label={t('payWith')}>{t(`type.${details.settlementType}`)}</Fact>
        <Fact label={t('arrives')}>{arrival()}</Fact>
        <Fact label={t('initialMargin')}>{initialMargin}</Fact>
      </Facts>
      {onCredit && !needsMoney && <DrawdownOffer offer={offer} />}
      {initialMargin && <Alert severity="info">{t('marginNote')}</Alert>}
      {details.settlementType === 'rtgsTransfer' && <Alert severity="info">{t('rtgsNote')}</Alert>}
      {quote.needsApproval && <Alert severity="info">{t('needsApproval')}</Alert>}
      {needsMoney && <MoneyFirst quote={quote} />}
      {isShort && !needsMoney && (
        <Alert severity="warning">
          {t('walletShort', { amount: showMoney(available, quote.sellCurrencyCode) })}
        </Alert>
      )}
      <CommandFeedback command={book} />
      {(clientAuthorised || book.problem?.code === limitRefusals.clientAuthorisationNeeded.code) && (
        <FormControlLabel
          label="The client has authorised this deal above its limit"
          control={
            <Checkbox checked={clientAuthorised} onChange={(_, checked) => setClientAuthorised(checked)} />
          }
        />
      )}
      <Button
        variant="contained"
        size="large"
        disabled={!isFirm || !isLive || !offer.isReady || !knowsMargin || needsMoney}
        loading={book.pending}
        onClick={confirm}
      >
        {t(quote.needsApproval ? 'sendForApproval' : 'confirm')}
      </Button>
    </>
  );
}
