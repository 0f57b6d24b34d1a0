import { useSearchParams } from 'react-router-dom';
import { z } from 'zod';
import { showMoney } from '#console/platform/hooks/use-format';
import { Facts } from '#console/ui/Facts';
import { useContractForm } from '#console/ui/form/use-contract-form';
import { Columns, Page } from '#console/ui/Page';
import { useAvailable } from '../../money/ledger/Balances';
import { useLedgerText } from '../../money/ledger/messages';
import { DisclosureNotice } from '../derivative-terms/Disclosure';
import { OrderChart } from '../orders/OrderChart';
import { LiveRateFact, pairBetween } from '../../market/pricing/ClientRates';
import { useDealDefaults } from '../../market/pricing/DealInputs';
import { Booking } from './Booking';
import { useConversionText } from './messages';
import { QuoteSteps } from './QuoteSteps';
import { checkTerms, quoteRequestOf, TermsInputs, termsInputs } from './TermsInputs';

const schema = z.object(termsInputs).superRefine(checkTerms);

export function Convert() {
  const [t, ledger] = [useConversionText(), useLedgerText()];
  const method = termsInputs.settlementType.catch('eWallet').parse(useSearchParams()[0].get('method'));
  const form = useContractForm(schema, { ...useDealDefaults(), when: 'spot', settlementType: method });
  const terms = form.watch();
  const { sellCurrencyCode, buyCurrencyCode, settlementType, when } = terms;
  const pair = pairBetween(sellCurrencyCode, buyCurrencyCode);
  const available = useAvailable(sellCurrencyCode);

  return (
    <Page title={t('convert')}>
      {when !== 'spot' && <DisclosureNotice />}
      <Columns ratio={[1, 1]}>
        <QuoteSteps
          form={form}
          request={quoteRequestOf(terms)}
          booking={(quote, isFirm) => (
            <Booking
              quote={quote}
              isFirm={isFirm}
              isDated={when !== 'spot'}
              details={{ settlementType }}
              available={available}
            />
          )}
        >
          <TermsInputs
            methodHint={available && ledger('available', { amount: showMoney(available, sellCurrencyCode) })}
          />
          {when === 'spot' && (
            <Facts>
              <LiveRateFact pair={pair} sellCurrency={sellCurrencyCode} />
            </Facts>
          )}
        </QuoteSteps>
        {pair && <OrderChart pair={pair} />}
      </Columns>
    </Page>
  );
}
