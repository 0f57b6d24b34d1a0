import { Alert, Button, Stack } from '@mui/material';
import { useNavigate } from 'react-router-dom';
import { z } from 'zod';
import { bookConversion, type SettlementType } from '#shared/conversions/contract';
import { Decimal } from '#shared/money/money';
import { checkDeal, dealFields, type QuoteReply } from '#shared/pricing/contract';
import { usePathTo } from '#console/platform/app-definition';
import { useIsLive } from '#console/platform/hooks/context';
import { useCommand } from '#console/platform/hooks/use-command';
import { showMoney, useFormat } from '#console/platform/hooks/use-format';
import { useQuote } from '#console/platform/hooks/use-quote';
import { Fact, Facts } from '#console/ui/Facts';
import { SelectInput } from '#console/ui/form/fields';
import { CommandFeedback, Form } from '#console/ui/form/Form';
import { useContractForm } from '#console/ui/form/use-contract-form';
import { Columns, Page, Panel } from '#console/ui/Page';
import { useAvailable } from '../ledger/Balances';
import { useLedgerText } from '../ledger/messages';
import { LiveRateFact, pairBetween } from '../pricing/ClientRates';
import { DealFacts } from '../pricing/DealFacts';
import { DealInputs, useDealDefaults } from '../pricing/DealInputs';
import { QuoteCountdown } from '../pricing/QuoteCountdown';
import { RateChart } from '../pricing/RateChart';
import { useConversionText } from './messages';

const FUNDING = ['eWallet', 'wireTransfer'] as const;
const request = z.object({ ...dealFields, settlementType: z.enum(FUNDING) }).superRefine(checkDeal);

interface BookingProps {
  readonly quote: QuoteReply;
  readonly isFirm: boolean;
  readonly settlementType: SettlementType;
  readonly available: string | undefined;
}

function Booking({ quote, isFirm, settlementType, available }: BookingProps) {
  const [t, format, navigate, pathTo, isLive] = [
    useConversionText(),
    useFormat(),
    useNavigate(),
    usePathTo(),
    useIsLive(),
  ];
  const book = useCommand(bookConversion);
  const fromWallet = settlementType === 'eWallet';
  const isShort =
    fromWallet && available !== undefined && Decimal(available).lt(quote.sellAmount) && !book.pending;

  async function confirm() {
    const conversion = await book.run({ body: { quoteId: quote.id, settlementType } });
    if (conversion) await navigate(pathTo('conversion', conversion.id));
  }

  return (
    <>
      <Facts>
        <DealFacts deal={quote} rate={quote.exchangeRate} />
        <Fact label={t('fee')}>{t('noFee')}</Fact>
        <Fact label={t('payWith')}>{t(`type.${settlementType}`)}</Fact>
        <Fact label={t('arrives')}>
          {fromWallet ? t('atOnce') : t('whenFunded', { date: format.date(quote.fundingDueDate) })}
        </Fact>
      </Facts>
      {quote.needsApproval && <Alert severity="info">{t('needsApproval')}</Alert>}
      {isShort && (
        <Alert severity="warning">
          {t('walletShort', { amount: showMoney(available, quote.sellCurrencyCode) })}
        </Alert>
      )}
      <CommandFeedback command={book} />
      <Button
        variant="contained"
        size="large"
        disabled={!isFirm || !isLive}
        loading={book.pending}
        onClick={confirm}
      >
        {t(quote.needsApproval ? 'sendForApproval' : 'confirm')}
      </Button>
    </>
  );
}

export function Convert() {
  const [t, ledger, isLive] = [useConversionText(), useLedgerText(), useIsLive()];
  const form = useContractForm(request, { ...useDealDefaults(), settlementType: 'eWallet' });
  const { state, request: requestQuote, drop } = useQuote();
  const { settlementType, ...deal } = form.watch();
  const pair = pairBetween(deal.sellCurrencyCode, deal.buyCurrencyCode);
  const available = useAvailable(deal.sellCurrencyCode);
  const ask = () => requestQuote(deal);

  return (
    <Page title={t('convert')}>
      <Columns ratio={[1, 1]}>
        {'quote' in state ? (
          <Panel title={t('yourQuote')} action={<Button onClick={drop}>{t('change')}</Button>}>
            <Stack spacing={2}>
              <QuoteCountdown state={state} onRequote={ask} />
              <Booking
                key={state.quote.id}
                quote={state.quote}
                isFirm={state.status === 'firm'}
                settlementType={settlementType}
                available={available}
              />
            </Stack>
          </Panel>
        ) : (
          <Panel>
            <Form form={form} onSubmit={ask}>
              <DealInputs />
              <SelectInput
                name="settlementType"
                label={t('payWith')}
                options={FUNDING.map((value) => ({ value, label: t(`type.${value}`) }))}
                helperText={
                  available && ledger('available', { amount: showMoney(available, deal.sellCurrencyCode) })
                }
              />
              <Facts>
                <LiveRateFact pair={pair} sellCurrency={deal.sellCurrencyCode} />
              </Facts>
              {state.status === 'refused' && <QuoteCountdown state={state} onRequote={ask} />}
              <Button
                type="submit"
                variant="contained"
                size="large"
                disabled={!isLive}
                loading={state.status === 'requested'}
              >
                {t('getQuote')}
              </Button>
            </Form>
          </Panel>
        )}
        {pair && <RateChart pair={pair} />}
      </Columns>
    </Page>
  );
}
