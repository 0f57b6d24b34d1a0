import { Typography } from '@mui/material';
import { useEffect, useEffectEvent } from 'react';

import {
  approveConversion,
  getConfirmation,
  rejectConversion,
  withdrawConversion,
} from '#shared/conversions/contract';
import { useAppState, useServices } from '#console/platform/hooks/context';
import { showRate } from '#console/platform/hooks/use-format';
import { useQuote } from '#console/platform/hooks/use-quote';
import { ConfirmAction, targetOf } from '#console/ui/ConfirmAction';
import { DownloadButton } from '#console/ui/DownloadButton';
import { Fact, Facts } from '#console/ui/Facts';
import { RejectRequest } from '../approvals/ApprovalActions';
import { useApprovalText } from '../approvals/messages';
import { DealFacts } from '../pricing/DealFacts';
import { QuoteCountdown } from '../pricing/QuoteCountdown';
import { Amend } from './Amend';
import { Correct } from './Correct';
import { Unbind } from './FundingActions';
import { useConversionText } from './messages';
import { AmendmentActions } from './PendingAmendment';
import { fixedAmountOf, type Conversion } from './record';

function RequestFacts({ conversion }: { conversion: Conversion }) {
  return (
    <Facts>
      <DealFacts
        deal={conversion}
        rate={conversion.exchangeRate}
        rateLabel={useConversionText()('requestedRate')}
      />
    </Facts>
  );
}

/** The approver sees the rate that was asked for beside a live quote, and approving books that quote. */
function Requote({ conversion }: { conversion: Conversion }) {
  const t = useConversionText();
  const { state, request } = useQuote();
  const { sellCurrencyCode, buyCurrencyCode, fixedSide, settlesWhenFunded, startDate, settlementDate } =
    conversion;
  const ask = () =>
    request({
      sellCurrencyCode,
      buyCurrencyCode,
      fixedSide,
      amount: fixedAmountOf(conversion),
      startDate,
      settlementDate: settlesWhenFunded ? null : settlementDate,
    });
  const askOnOpening = useEffectEvent(ask);
  useEffect(() => askOnOpening(), []);

  return (
    <>
      <Facts>
        <Fact label={t('requestedRate')}>{showRate(conversion.currencyPair, conversion.exchangeRate)}</Fact>
        {'quote' in state && (
          <DealFacts deal={state.quote} rate={state.quote.exchangeRate} rateLabel={t('quotedRate')} />
        )}
      </Facts>
      <QuoteCountdown state={state} onRequote={ask} />
    </>
  );
}

function Approve({ conversion }: { conversion: Conversion }) {
  const [t, approvals] = [useConversionText(), useApprovalText()];
  const isStaff = useServices().app === 'staff';
  const quoteId = useAppState(({ quote }) => (quote.status === 'firm' ? quote.quote.id : undefined));
  const values = { reference: conversion.referenceNo };
  return (
    <ConfirmAction
      tone="main"
      label={approvals('approve')}
      title={approvals('approveTitle', values)}
      done={approvals('approveDone', values)}
      ready={isStaff || quoteId !== undefined}
      endpoint={approveConversion}
      input={() => targetOf(conversion, { quoteId })}
    >
      {isStaff ? (
        <>
          <RequestFacts conversion={conversion} />
          <Typography>{t('atLiveRate')}</Typography>
        </>
      ) : (
        <Requote conversion={conversion} />
      )}
    </ConfirmAction>
  );
}

export function ConversionActions({ conversion }: { conversion: Conversion }) {
  const t = useConversionText();
  const { id, referenceNo: reference, allowedActions: allowed } = conversion;
  return (
    <>
      {allowed.includes('reject') && (
        <RejectRequest record={conversion} endpoint={rejectConversion}>
          <RequestFacts conversion={conversion} />
        </RejectRequest>
      )}
      {allowed.includes('approve') && <Approve conversion={conversion} />}
      {allowed.includes('withdraw') && (
        <ConfirmAction
          tone="danger"
          label={t('withdraw')}
          title={t('withdrawTitle', { reference })}
          done={t('withdrawDone', { reference })}
          endpoint={withdrawConversion}
          input={() => targetOf(conversion, {})}
        >
          <RequestFacts conversion={conversion} />
        </ConfirmAction>
      )}
      <AmendmentActions conversion={conversion} />
      <Amend conversion={conversion} change="split" />
      <Amend conversion={conversion} change="dateChange" />
      <Amend conversion={conversion} change="cancel" />
      {allowed.includes('unbind') && <Unbind conversion={conversion} />}
      {allowed.includes('correct') && <Correct conversion={conversion} />}
      {allowed.includes('confirmation') && (
        <DownloadButton endpoint={getConfirmation} input={{ params: { id } }} fileName={`${reference}.pdf`}>
          {t('confirmation')}
        </DownloadButton>
      )}
    </>
  );
}
