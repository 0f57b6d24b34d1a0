import { Typography } from '@mui/material';
import { correctConversion } from '#shared/modules/dealing/conversions/contract';
import { targetOf } from '#console/ui/ConfirmAction';
import { MoneyField, TextInput } from '#console/ui/form/fields';
import { FormAction } from '#console/ui/FormAction';
import { ValueDateInput } from '../../market/pricing/ValueDateInput';
import { fixedAmountOf, fixedCurrencyIn, type Conversion } from './record';

const terms = correctConversion.body.extend({
  settlementDate: correctConversion.body.shape.settlementDate.nullable(),
});

export function Correct({ conversion }: { conversion: Conversion }) {
  const { referenceNo, currencyPair, exchangeRate, status } = conversion;
  return (
    <FormAction
      label="Correct"
      title={`Correct ${referenceNo}`}
      done="Sent to a second person"
      schema={terms}
      defaults={{ amount: fixedAmountOf(conversion), exchangeRate, reason: '' }}
      endpoint={correctConversion}
      input={({ settlementDate, ...values }) =>
        targetOf(conversion, { ...values, settlementDate: settlementDate ?? undefined })
      }
    >
      <Typography variant="body2">
        Enter the terms as they should have been. Nothing changes until a second person approves, and the
        client pays no charge.
      </Typography>
      <MoneyField name="amount" label="Amount" currency={fixedCurrencyIn(conversion)} />
      <TextInput name="exchangeRate" label="Client rate" />
      {status !== 'completed' && (
        <ValueDateInput
          name="settlementDate"
          label="Value date, if it was wrong"
          pair={currencyPair}
          tenors={false}
        />
      )}
      <TextInput name="reason" label="What went wrong" helperText="The client sees this" />
    </FormAction>
  );
}
