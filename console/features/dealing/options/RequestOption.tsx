import { Box, Typography } from '@mui/material';
import { useNavigate } from 'react-router-dom';
import type { z } from 'zod';
import { quotationsFeed, requestQuotation } from '#shared/modules/dealing/options/contract';
import { hasBarrier, PRODUCTS, REPEAT_TYPES, WINDOW_TYPES } from '#shared/modules/dealing/options/structure';
import { PRODUCT_NAMES, PRODUCT_NOTES } from '#shared/modules/dealing/options/text';
import { wordsOf } from '#shared/text/words';
import { usePathTo } from '#console/platform/app-definition';
import { useCommand } from '#console/platform/hooks/use-command';
import { LiveRecord } from '#console/ui/DetailLayout';
import { SelectInput, TextInput } from '#console/ui/form/fields';
import { CommandFeedback, Form, Submit } from '#console/ui/form/Form';
import { FieldRow, NullableInput, WholeNumberInput } from '#console/ui/form/more-fields';
import { useContractForm } from '#console/ui/form/use-contract-form';
import { Page, Panel } from '#console/ui/Page';
import { CompanyInput } from '../../parties/clients/CompanyInput';
import { DealInputs, useDealDefaults } from '../../market/pricing/DealInputs';
import { WINDOW_NAMES, type Quotation } from './StructureFacts';

const schema = requestQuotation.body;
const BARRIER_TYPES = [
  { value: 'down', label: 'Downside' },
  { value: 'up', label: 'Upside' },
];
const optionsOf = <Value extends string>(values: readonly Value[], labelOf: (value: Value) => string) =>
  values.map((value) => ({ value, label: labelOf(value) }));

export function RequestOption({ like }: { like?: Quotation }) {
  const [command, navigate, pathTo] = [useCommand(requestQuotation), useNavigate(), usePathTo()];
  const blank = {
    ...useDealDefaults(),
    fixedSide: 'buy',
    product: 'collar',
    leverage: '1',
    participationPercent: '50',
    windowType: 'wholeTerm',
    repeatType: 'monthly',
    totalExpiries: 6,
  } as const;
  const form = useContractForm(
    schema,
    like
      ? {
          ...like.terms,
          companyId: like.companyId ?? undefined,
          prospectName: like.companyId ? undefined : like.clientName,
        }
      : blank,
  );
  const { product, repeatType, companyId } = form.watch();

  async function send(values: z.output<typeof schema>) {
    const body = {
      ...values,
      totalExpiries: repeatType === 'none' ? 1 : values.totalExpiries,
      leverage: product === 'vanilla' ? '1' : values.leverage,
    };
    const quotation = await command.run({ body }, 'Sent to treasury');
    if (quotation) await navigate(pathTo('optionRequest', quotation.id), { replace: true });
  }

  return (
    <Box sx={{ maxWidth: 720 }}>
      <Page back title="Ask for an option price" subtitle={like && `A copy of ${like.referenceNo}`}>
        <Panel>
          <Form form={form} onSubmit={send}>
            <CompanyInput />
            {!companyId && <TextInput name="prospectName" label="Or a prospect's name" />}
            <SelectInput
              name="product"
              label="Product"
              options={optionsOf(PRODUCTS, (each) => PRODUCT_NAMES[each][0])}
              helperText={PRODUCT_NOTES[product][0]}
            />
            <DealInputs />
            <Typography variant="body2" color="textSecondary">
              The amount is for each expiry. Leave a rate empty for treasury to find the one that costs
              nothing.
            </Typography>
            <FieldRow>
              <NullableInput name="strike" label="Strike" />
              {product === 'collar' && <NullableInput name="obligationStrike" label="Best rate" />}
              {product === 'participatingForward' && (
                <TextInput name="participationPercent" label="Participation (%)" />
              )}
              {product !== 'vanilla' && <TextInput name="leverage" label="Leverage" />}
            </FieldRow>
            {hasBarrier({ product }) && (
              <FieldRow>
                <SelectInput name="barrierType" label="Barrier type" options={BARRIER_TYPES} />
                <NullableInput name="barrier" label="Barrier" />
                <SelectInput
                  name="windowType"
                  label="Watched for"
                  options={optionsOf(WINDOW_TYPES, (each) => WINDOW_NAMES[each])}
                />
              </FieldRow>
            )}
            <FieldRow>
              <NullableInput name="firstExpiry" label="First expiry" type="date" />
              <SelectInput
                name="repeatType"
                label="Repeats"
                options={optionsOf(REPEAT_TYPES, (each) => (each === 'none' ? 'Never' : wordsOf(each)))}
              />
              {repeatType !== 'none' && <WholeNumberInput name="totalExpiries" label="Expiries" />}
            </FieldRow>
            <TextInput name="comment" label="Note for treasury" />
            <CommandFeedback command={command} />
            <Submit command={command}>Ask for a price</Submit>
          </Form>
        </Panel>
      </Page>
    </Box>
  );
}

export function ReplicateOption() {
  return <LiveRecord feed={quotationsFeed}>{(quotation) => <RequestOption like={quotation} />}</LiveRecord>;
}
