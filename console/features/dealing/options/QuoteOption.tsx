import { useNavigate } from 'react-router-dom';
import { z } from 'zod';
import type { ReplyOf } from '#shared/contract/endpoint';
import { getPricingInputs, quoteQuotation, quotationsFeed } from '#shared/modules/dealing/options/contract';
import { hasBarrier } from '#shared/modules/dealing/options/structure';
import { SOLVABLE } from '#shared/modules/dealing/options/valuation';
import { usePathTo } from '#console/platform/app-definition';
import { useFormat } from '#console/platform/hooks/use-format';
import { useQuery } from '#console/platform/hooks/use-query';
import { LiveRecord } from '#console/ui/DetailLayout';
import { Facts } from '#console/ui/Facts';
import { SelectInput, TextInput } from '#console/ui/form/fields';
import { CommandFeedback, Form, Submit } from '#console/ui/form/Form';
import { FieldRow, NullableInput, WholeNumberInput } from '#console/ui/form/more-fields';
import { useEditForm } from '#console/ui/form/use-edit';
import { Columns, Page, Panel } from '#console/ui/Page';
import { PlainTable } from '#console/ui/PlainTable';
import { Empty, WhenLoaded } from '#console/ui/States';
import { LivePrice } from './LivePrice';
import { StructureFacts, type Quotation } from './StructureFacts';

const schema = quoteQuotation.body
  .omit({ solveFor: true, expectedVersion: true })
  .required({ marginPercent: true })
  .extend({ solve: z.enum(['nothing', ...SOLVABLE]) });
const bodyOf = ({ solve, ...values }: z.output<typeof schema>) => ({
  ...values,
  solveFor: solve === 'nothing' ? null : solve,
});
const percent = (rate: number) => `${(100 * rate).toFixed(2)}%`;

function Pricer({ quotation, inputs }: { quotation: Quotation; inputs: ReplyOf<typeof getPricingInputs> }) {
  const [navigate, pathTo, format] = [useNavigate(), usePathTo(), useFormat()];
  const { terms, currencyPair: pair } = quotation;
  const isCollar = terms.product === 'collar';
  const [form, command] = useEditForm(quoteQuotation, quotation, schema, {
    ...terms,
    marginPercent: inputs.marginPercent,
    validMinutes: 30,
    solve: terms.product === 'vanilla' ? 'nothing' : isCollar && terms.strike ? 'obligationStrike' : 'strike',
  });
  const values = form.watch();
  const { data } = schema.safeParse(values);

  async function send(checked: z.output<typeof schema>) {
    if (await command.run({ params: { id: quotation.id }, body: bodyOf(checked) }, 'Quoted'))
      await navigate(pathTo('optionQuotation', quotation.id), { replace: true });
  }

  const solvable = [
    { value: 'nothing', label: 'Nothing: charge a premium' },
    { value: 'strike', label: 'The strike, for zero cost' },
    ...(isCollar ? [{ value: 'obligationStrike', label: 'The best rate, for zero cost' }] : []),
  ];
  return (
    <Columns ratio={[1, 1]}>
      <Panel title="Request">
        <Form form={form} onSubmit={send}>
          <Facts>
            <StructureFacts of={quotation} />
          </Facts>
          {terms.product !== 'vanilla' && <SelectInput name="solve" label="Solve for" options={solvable} />}
          <FieldRow>
            {values.solve !== 'strike' && <NullableInput name="strike" label="Strike" />}
            {isCollar && values.solve !== 'obligationStrike' && (
              <NullableInput name="obligationStrike" label="Best rate" />
            )}
            {hasBarrier(terms) && <NullableInput name="barrier" label="Barrier" />}
          </FieldRow>
          <FieldRow>
            <TextInput name="marginPercent" label="Margin (% of protected amount)" />
            <WholeNumberInput name="validMinutes" label="Firm for (minutes)" />
          </FieldRow>
          <CommandFeedback command={command} />
          <Submit command={command}>Send the quote</Submit>
          <PlainTable
            name="Rates and volatility"
            headers={['Expiry', 'Volatility', pair.slice(0, 3), pair.slice(3)]}
            figuresFrom={1}
            rows={inputs.expiries.map((each) => [
              format.date(each.expiryDate),
              ...[each.volatility, each.foreignRate, each.domesticRate].map(percent),
            ])}
          />
        </Form>
      </Panel>
      <Panel title="Live price">
        {data ? (
          <LivePrice {...bodyOf(data)} terms={{ ...terms, ...data }} expiries={inputs.expiries} />
        ) : (
          <Empty>Complete the terms to see a price.</Empty>
        )}
      </Panel>
    </Columns>
  );
}

function QuotePage({ quotation }: { quotation: Quotation }) {
  const { firstExpiry, repeatType, totalExpiries } = quotation.terms;
  const query = {
    pair: quotation.currencyPair,
    firstExpiry,
    repeatType,
    totalExpiries,
    companyId: quotation.companyId ?? undefined,
  };
  return (
    <Page
      back
      title={`Price ${quotation.referenceNo}`}
      subtitle={[quotation.clientName, quotation.comment].filter(Boolean).join(' · ')}
    >
      <WhenLoaded loaded={useQuery(getPricingInputs, { query })}>
        {(inputs) => <Pricer quotation={quotation} inputs={inputs} />}
      </WhenLoaded>
    </Page>
  );
}

export function QuoteOption() {
  return <LiveRecord feed={quotationsFeed}>{(quotation) => <QuotePage quotation={quotation} />}</LiveRecord>;
}
