import { Alert, Stack } from '@mui/material';
import {
  changeSettlementType,
  conversionsFeed,
  type ConversionStep,
} from '#shared/modules/dealing/conversions/contract';
import { paymentsFeed } from '#shared/modules/transfers/payments/contract';
import { useMay } from '#console/platform/hooks/context';
import { useRows } from '#console/platform/hooks/use-feed';
import { showMoney, useFormat } from '#console/platform/hooks/use-format';
import { DetailLayout, LiveRecord } from '#console/ui/DetailLayout';
import { Fact, Facts } from '#console/ui/Facts';
import { useUiText } from '#console/ui/messages';
import { Panel } from '#console/ui/Page';
import { ScreenButton, ScreenLink } from '#console/ui/ScreenLink';
import { Timeline } from '#console/ui/Timeline';
import { useAside } from '#console/platform/hooks/use-loaded';
import { PaymentRow } from '../transfers/payments/PaymentList';
import { DealFacts, describeDeal } from '../market/pricing/DealFacts';
import { ConversionActions } from '../dealing/conversions/ConversionActions';
import { Family } from '../dealing/conversions/Family';
import { ChangeMethod, Prioritise } from '../dealing/conversions/FundingActions';
import { useConversionText } from '../dealing/conversions/messages';
import { PendingAmendment } from '../dealing/conversions/PendingAmendment';
import type { Conversion } from '../dealing/conversions/record';
import { ConversionStatusChip } from '../dealing/conversions/status';

function stepsAhead({ status, funded }: Conversion): ConversionStep[] {
  if (status === 'pendingApproval') return ['approved', 'booked', 'settled'];
  if (status !== 'processing' && status !== 'overdue') return [];
  return funded ? ['settled'] : ['funded', 'settled'];
}

function NextSteps({ conversion }: { conversion: Conversion }) {
  const [t, format, may] = [useConversionText(), useFormat(), useMay()];
  const { id, sellAmount, sellCurrencyCode, settlementDate, settlementType, status } = conversion;
  const isDebited = settlementType === 'directDebit' && status !== 'overdue';
  return (
    <Alert severity={status === 'overdue' ? 'warning' : 'info'}>
      {t(isDebited ? 'awaitingDebit' : 'awaitingMoney', {
        amount: showMoney(sellAmount, sellCurrencyCode),
        date: format.date(settlementDate),
      })}
      <Stack direction="row" sx={{ gap: 1, flexWrap: 'wrap', '&:not(:empty)': { mt: 1.5 } }}>
        <ScreenButton
          to="addMoney"
          variant={isDebited ? 'outlined' : 'contained'}
          query={{ currency: sellCurrencyCode, amount: sellAmount, method: isDebited ? '' : settlementType }}
        >
          {t('addMoney')}
        </ScreenButton>
        <ScreenButton to="pay" query={{ conversion: id }}>
          {t('payFromIt')}
        </ScreenButton>
        {conversion.allowedActions.includes('prioritise') && <Prioritise conversion={conversion} />}
        {may(changeSettlementType.access) && <ChangeMethod conversion={conversion} />}
      </Stack>
    </Alert>
  );
}

function Replacements({ conversion: { childConversions } }: { conversion: Conversion }) {
  const t = useConversionText();
  return (
    childConversions.length > 0 && (
      <Alert severity="info" sx={{ '& a': { ml: 1 } }}>
        {t('replaced')}
        {childConversions.map(({ id, referenceNo }) => (
          <ScreenLink key={id} to="conversion" id={id}>
            {referenceNo}
          </ScreenLink>
        ))}
      </Alert>
    )
  );
}

function BoundPayments({ conversionId }: { conversionId: string }) {
  const t = useConversionText();
  const payments = useAside(useRows(paymentsFeed, useMay()(paymentsFeed.access) ? { conversionId } : null));
  return !payments?.length ? null : (
    <Panel title={t('boundPayments')}>
      {payments.map((payment) => (
        <PaymentRow key={payment.id} payment={payment} />
      ))}
    </Panel>
  );
}

const linkTo = (deal: Pick<Conversion, 'id' | 'referenceNo'> | null) =>
  deal && (
    <ScreenLink to="conversion" id={deal.id}>
      {deal.referenceNo}
    </ScreenLink>
  );

function Detail({ conversion }: { conversion: Conversion }) {
  const [t, ui, format] = [useConversionText(), useUiText(), useFormat()];
  const labelOf = (step: ConversionStep) => t(`step.${step}`);
  const ahead = stepsAhead(conversion);
  const {
    startDate,
    settlementDate,
    originalSettlementDate,
    initialMargin,
    amendmentCost,
    marginCurrencyCode,
  } = conversion;
  return (
    <DetailLayout
      title={describeDeal(conversion)}
      referenceNo={conversion.referenceNo}
      status={<ConversionStatusChip status={conversion.status} />}
      actions={<ConversionActions conversion={conversion} />}
      aside={
        <Timeline
          entries={conversion.timeline}
          labelOf={labelOf}
          setbacks={[
            'rejected',
            'withdrawn',
            'overdue',
            'amendmentRejected',
            'correctionRejected',
            'cancelled',
            'closedOut',
            'voided',
          ]}
          ahead={ahead.map(labelOf)}
        />
      }
    >
      <PendingAmendment conversion={conversion} />
      <Replacements conversion={conversion} />
      {ahead.includes('funded') && <NextSteps conversion={conversion} />}
      <Panel title={ui('details')}>
        <Facts>
          {'costRate' in conversion && (
            <Fact label="Client">
              <ScreenLink to="company" id={conversion.companyId}>
                {conversion.companyName}
              </ScreenLink>
            </Fact>
          )}
          <DealFacts
            deal={conversion}
            rate={conversion.exchangeRate}
            rateLabel={conversion.status === 'pendingApproval' ? t('requestedRate') : undefined}
          />
          {'costRate' in conversion && (
            <>
              <Fact label="Cost rate">{conversion.costRate}</Fact>
              <Fact label={conversion.lossIsError ? 'To the error account' : 'Sales revenue'}>
                {showMoney(conversion.spread, conversion.profitCurrency)}
              </Fact>
              <Fact label="Corrects">{linkTo(conversion.corrects)}</Fact>
              <Fact label="Corrected by">{linkTo(conversion.correctedBy)}</Fact>
              <Fact label="Global revenue">
                {conversion.spreadGlobal && showMoney(conversion.spreadGlobal, conversion.sellCurrencyCode)}
              </Fact>
              <Fact label="From option">
                {conversion.optionId && (
                  <ScreenLink to="option" id={conversion.optionId}>
                    View the option
                  </ScreenLink>
                )}
              </Fact>
              <Fact label="Internal comment">{conversion.commentInternal}</Fact>
            </>
          )}
          <Fact label={t('product')}>{t(`product.${conversion.type}`)}</Fact>
          <Fact label={t('initialMargin')}>
            {Number(initialMargin) > 0 && showMoney(initialMargin, marginCurrencyCode)}
          </Fact>
          <Fact label={t('amendmentCost')}>
            {amendmentCost && showMoney(amendmentCost, marginCurrencyCode)}
          </Fact>
          <Fact label={t('priority')}>{ahead.includes('funded') && conversion.priority}</Fact>
          <Fact label={t('payWith')}>{t(`type.${conversion.settlementType}`)}</Fact>
          <Fact label={t('drawdown')}>
            {conversion.loanId && (
              <ScreenLink to="loan" id={conversion.loanId}>
                {t('viewDrawdown')}
              </ScreenLink>
            )}
          </Fact>
          <Fact label={t('tradeDate')}>{format.date(conversion.tradeDate)}</Fact>
          <Fact label={t('windowOpens')}>{startDate && format.date(startDate)}</Fact>
          <Fact label={t('settlementDate')}>{format.date(conversion.settledOn ?? settlementDate)}</Fact>
          <Fact label={t('agreedDate')}>
            {!conversion.settlesWhenFunded &&
              (conversion.settledOn ?? settlementDate) !== settlementDate &&
              format.date(settlementDate)}
          </Fact>
          <Fact label={t('originalDate')}>
            {originalSettlementDate !== settlementDate && format.date(originalSettlementDate)}
          </Fact>
          <Fact label={t('fromOrder')}>
            {conversion.orderId && (
              <ScreenLink to="order" id={conversion.orderId}>
                {t('viewOrder')}
              </ScreenLink>
            )}
          </Fact>
          <Fact label={t('comment')}>{conversion.comment}</Fact>
          <Fact label={ui('createdBy')}>{conversion.userName}</Fact>
        </Facts>
      </Panel>
      <Family conversion={conversion} />
      <BoundPayments conversionId={conversion.id} />
    </DetailLayout>
  );
}

export function ConversionDetail() {
  return (
    <LiveRecord feed={conversionsFeed}>
      {(conversion) => <Detail key={conversion.id} conversion={conversion} />}
    </LiveRecord>
  );
}
