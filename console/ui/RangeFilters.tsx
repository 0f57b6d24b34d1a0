import Tune from '@mui/icons-material/Tune';
import { Button, Chip, Popover, Stack } from '@mui/material';
import { useState } from 'react';
import { z } from 'zod';
import { addDays } from '#shared/calendar/date';
import { dateIn } from '#shared/calendar/zone';
import { datedRanges, type Ranges } from '#shared/contract/ranges';
import { rule } from '#shared/contract/validation';
import { groupDigits } from '#shared/money/money';
import { useTenant } from '#console/platform/hooks/context';
import { useFormat } from '#console/platform/hooks/use-format';

import { CurrencyInput } from './form/CurrencyInput';
import { MoneyField, TextInput } from './form/fields';
import { Form } from './form/Form';
import { FieldRow } from './form/more-fields';
import { useContractForm } from './form/use-contract-form';
import { useUiText } from './messages';

interface Props {
  readonly ranges: Ranges;
  readonly hasValueDate: boolean;
  readonly onChange: (ranges: Ranges) => void;
}

const DAYS_BACK = [
  ['today', 0],
  ['week', 7],
  ['month', 30],
] as const;

const orEmpty = (field: z.ZodOptional<z.ZodType<string, string>>) =>
  z
    .string()
    .optional()
    .transform((value) => value || undefined)
    .pipe(field);

const schema = z
  .object(Object.fromEntries(Object.entries(datedRanges).map(([name, field]) => [name, orEmpty(field)])))
  .refine(({ from, to }) => !from || !to || from <= to, {
    path: ['to'],
    error: rule('This is before the first day', '结束日期早于开始日期'),
  })
  .refine(({ minAmount = '0', maxAmount }) => !maxAmount || Number(minAmount) <= Number(maxAmount), {
    path: ['maxAmount'],
    error: rule('This is below the lowest amount', '最高金额低于最低金额'),
  });

const NONE = Object.fromEntries(Object.keys(datedRanges).map((name) => [name, undefined]));

function RangeForm({ ranges, hasValueDate, onChange }: Props) {
  const [t, { timeZone }] = [useUiText(), useTenant()];
  const form = useContractForm(schema, ranges);
  const dateInput = (name: 'from' | 'to' | 'valueDate') => (
    <TextInput
      name={name}
      type="date"
      label={t(`range.${name}`)}
      slotProps={{ inputLabel: { shrink: true } }}
    />
  );

  function goBack(days: number): void {
    form.setValue('from', addDays(dateIn(timeZone, new Date()), -days));
    form.setValue('to', '');
  }

  return (
    <Form form={form} onSubmit={(values) => onChange({ ...NONE, ...values })}>
      <Stack direction="row" sx={{ gap: 1, flexWrap: 'wrap' }}>
        {DAYS_BACK.map(([period, days]) => (
          <Chip key={period} variant="outlined" label={t(`period.${period}`)} onClick={() => goBack(days)} />
        ))}
      </Stack>
      <FieldRow>
        {dateInput('from')}
        {dateInput('to')}
      </FieldRow>
      <FieldRow>
        <CurrencyInput name="currencyCode" label={t('range.currencyCode')} />
        {hasValueDate && dateInput('valueDate')}
      </FieldRow>
      <FieldRow>
        <MoneyField name="minAmount" label={t('range.minAmount')} />
        <MoneyField name="maxAmount" label={t('range.maxAmount')} />
      </FieldRow>
      <Button type="submit" variant="contained">
        {t('apply')}
      </Button>
    </Form>
  );
}

/** A button that asks for dates, a currency and amounts, and a chip for each that applies. */
export function RangeFilters(props: Props) {
  const { ranges, onChange } = props;
  const [t, format] = [useUiText(), useFormat()];
  const [anchor, setAnchor] = useState<HTMLElement>();
  const shown = [
    ['from', format.date],
    ['to', format.date],
    ['valueDate', format.date],
    ['currencyCode', String],
    ['minAmount', groupDigits],
    ['maxAmount', groupDigits],
  ] as const;

  function apply(chosen: Ranges): void {
    onChange(chosen);
    setAnchor(undefined);
  }

  return (
    <>
      <Button startIcon={<Tune />} aria-haspopup="dialog" onClick={(event) => setAnchor(event.currentTarget)}>
        {t('ranges')}
      </Button>
      {anchor && (
        <Popover
          open
          anchorEl={anchor}
          anchorOrigin={{ vertical: 'bottom', horizontal: 'left' }}
          onClose={() => setAnchor(undefined)}
          slotProps={{ paper: { role: 'dialog', 'aria-label': t('ranges'), sx: { p: 2, width: 420 } } }}
        >
          <RangeForm {...props} onChange={apply} />
        </Popover>
      )}
      {shown.map(([name, show]) => {
        const value = ranges[name];
        return (
          value && (
            <Chip
              key={name}
              size="small"
              label={`${t(`range.${name}`)} ${show(value)}`}
              onDelete={() => onChange({ [name]: undefined })}
            />
          )
        );
      })}
    </>
  );
}
