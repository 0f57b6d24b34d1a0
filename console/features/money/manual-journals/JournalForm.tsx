import { Typography } from '@mui/material';
import { useNavigate } from 'react-router-dom';
import type { BodyOf } from '#shared/contract/endpoint';
import { MANUAL_ACCOUNTS, proposeJournal } from '#shared/modules/money/manual-journals/contract';
import { Decimal, groupDigits } from '#shared/money/money';
import { classOf, nameOfAccount } from '#shared/reports/chart';
import { wordsOf } from '#shared/text/words';
import { usePathTo } from '#console/platform/app-definition';
import { useTenant } from '#console/platform/hooks/context';
import { useCommand } from '#console/platform/hooks/use-command';
import { CurrencyInput } from '#console/ui/form/CurrencyInput';
import { MoneyField, SelectInput, TextInput } from '#console/ui/form/fields';
import { Form, Submit } from '#console/ui/form/Form';
import { FieldRow, NullableInput } from '#console/ui/form/more-fields';
import { PickerInput } from '#console/ui/form/PickerInput';
import { RowsInput } from '#console/ui/form/RowsInput';
import { useContractForm } from '#console/ui/form/use-contract-form';
import { Page, Panel } from '#console/ui/Page';
import { useToday } from '#console/ui/PeriodPicker';

const ACCOUNTS = MANUAL_ACCOUNTS.map((value) => ({
  value,
  label: nameOfAccount(value),
  detail: wordsOf(classOf(value)),
}));
const SIDES = ['debit', 'credit'].map((value) => ({ value, label: wordsOf(value) }));
const blank = (side: 'debit' | 'credit') => ({ side, amount: '', description: '' });

/** Of what has been typed so far. */
function balanceOf(lines: readonly { side: string; amount: string }[], currency: string): string {
  const excess = lines
    .filter(({ amount }) => /^\d+(\.\d+)?$/.test(amount))
    .reduce((sum, { side, amount }) => (side === 'debit' ? sum.plus(amount) : sum.minus(amount)), Decimal(0));
  if (excess.eq(0)) return 'The debits equal the credits.';
  return `The ${excess.gt(0) ? 'credits' : 'debits'} are ${groupDigits(excess.abs().toFixed())} ${currency} short.`;
}

export function JournalForm() {
  const [navigate, pathTo, command] = [useNavigate(), usePathTo(), useCommand(proposeJournal)];
  const form = useContractForm(proposeJournal.body, {
    date: useToday(),
    reversesOn: null,
    narration: '',
    currencyCode: useTenant().baseCurrencyCode,
    lines: [blank('debit'), blank('credit')],
  });
  const [currency, lines] = form.watch(['currencyCode', 'lines']);

  async function save(body: BodyOf<typeof proposeJournal>) {
    const saved = await command.run({ body }, 'Sent to a second person');
    if (saved) await navigate(pathTo('manualJournal', saved.id), { replace: true });
  }

  return (
    <Page back title="New manual journal">
      <Panel sx={{ maxWidth: 960 }}>
        <Form form={form} onSubmit={save}>
          <TextInput name="narration" label="Narration" />
          <FieldRow>
            <NullableInput name="date" label="Date" type="date" />
            <NullableInput
              name="reversesOn"
              label="Reverses on"
              type="date"
              helperText="Only for an accrual that undoes itself"
            />
            <CurrencyInput name="currencyCode" label="Currency" />
          </FieldRow>
          <RowsInput name="lines" addLabel="Add a line" blank={blank('debit')}>
            {(line) => (
              <>
                <PickerInput name={`${line}.account`} label="Account" options={ACCOUNTS} />
                <SelectInput name={`${line}.side`} label="Side" options={SIDES} sx={{ maxWidth: 110 }} />
                <MoneyField name={`${line}.amount`} label="Amount" currency={currency} />
                <TextInput name={`${line}.description`} label="Description" />
              </>
            )}
          </RowsInput>
          <Typography role="status" color="textSecondary">
            {balanceOf(lines, currency)}
          </Typography>
          <Submit command={command}>Send for approval</Submit>
        </Form>
      </Panel>
    </Page>
  );
}
