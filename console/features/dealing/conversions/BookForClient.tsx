import { Box } from '@mui/material';
import { z } from 'zod';
import { id, optionalText } from '#shared/contract/fields';
import { bookWithSource } from '#shared/modules/dealing/conversions/contract';
import { useMay } from '#console/platform/hooks/context';
import { TextInput } from '#console/ui/form/fields';
import { useContractForm } from '#console/ui/form/use-contract-form';
import { Columns, Page, Panel } from '#console/ui/Page';
import { CompanyInput } from '../../parties/clients/CompanyInput';
import { Balances } from '../../money/ledger/Balances';
import { useDealDefaults } from '../../market/pricing/DealInputs';
import { Booking } from './Booking';
import { QuoteSteps } from './QuoteSteps';
import { checkSource, sourceIn, SourceInputs, sourceInputs } from './SourceInputs';
import { checkTerms, quoteRequestOf, TermsInputs, termsInputs } from './TermsInputs';

const note = optionalText(256).optional();
const schema = z
  .object({ ...termsInputs, ...sourceInputs, companyId: id, comment: note, commentInternal: note })
  .superRefine(checkTerms)
  .superRefine(checkSource);

export function BookForClient() {
  const form = useContractForm(schema, {
    ...useDealDefaults(),
    when: 'spot',
    settlementType: 'wireTransfer',
  });
  const values = form.watch();
  const { companyId, settlementType, comment, commentInternal, when } = values;
  const source = sourceIn(values);
  const mayCover = useMay()(bookWithSource.access);

  return (
    <Box sx={{ maxWidth: 1100 }}>
      <Page back title="Book a conversion">
        <Columns ratio={[1, 1]}>
          <QuoteSteps
            form={form}
            request={{ ...quoteRequestOf(values), companyId, costRate: source?.costRate }}
            booking={(quote, isFirm) => (
              <Booking
                quote={quote}
                isFirm={isFirm}
                isDated={when !== 'spot'}
                details={{ settlementType, comment, commentInternal }}
                companyId={companyId}
                source={source}
              />
            )}
          >
            <CompanyInput />
            <TermsInputs />
            {mayCover && <SourceInputs />}
            <TextInput name="comment" label="Comment for the client" />
            <TextInput name="commentInternal" label="Internal comment" />
          </QuoteSteps>
          {companyId && (
            <Panel title="Client's wallet">
              <Balances companyId={companyId} />
            </Panel>
          )}
        </Columns>
      </Page>
    </Box>
  );
}
