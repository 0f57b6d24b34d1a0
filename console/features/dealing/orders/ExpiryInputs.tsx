import { Stack } from '@mui/material';
import { useMemo } from 'react';
import { useWatch } from 'react-hook-form';
import type { RowOf } from '#shared/contract/feed';
import { EXPIRY_TYPES, type ExpiryInput, type ordersFeed } from '#shared/modules/dealing/orders/contract';
import { useProfile } from '#console/platform/hooks/context';
import { useFormat } from '#console/platform/hooks/use-format';
import { SelectInput, TextInput } from '#console/ui/form/fields';
import { PickerInput } from '#console/ui/form/PickerInput';
import { useOrderText } from './messages';

type Expiry = Pick<RowOf<typeof ordersFeed>, keyof ExpiryInput>;

const showZone = (zone: string) => zone.replaceAll('_', ' ');
const ALWAYS_ABOVE = { inputLabel: { shrink: true } };

export function useExpiryText(): (expiry: Expiry) => string {
  const [t, format] = [useOrderText(), useFormat()];
  return ({ expiryDate, expiryTime: time, expiryTimeZone }) => {
    if (!expiryDate) return t('goodTillCancel');
    const values = { date: format.date(expiryDate), zone: showZone(expiryTimeZone ?? '') };
    return time ? t('atTime', { ...values, time }) : t('endOfDay', values);
  };
}

export function useExpiryDefaults(expiry?: Expiry): ExpiryInput {
  const { timeZone } = useProfile();
  return {
    expiryType: expiry?.expiryType ?? 'goodTillCancel',
    expiryDate: expiry?.expiryDate ?? '',
    expiryTime: expiry?.expiryTime ?? '',
    expiryTimeZone: expiry?.expiryTimeZone ?? timeZone,
  };
}

/** A form keeps blank and hidden inputs, which the call must not carry. */
export function withoutBlankExpiry<Values extends ExpiryInput>(values: Values): Values {
  const isDated = values.expiryType === 'goodTillDate';
  return {
    ...values,
    expiryDate: (isDated && values.expiryDate) || undefined,
    expiryTime: (isDated && values.expiryTime) || undefined,
  };
}

export function ExpiryInputs() {
  const t = useOrderText();
  const [type, chosen] = useWatch<ExpiryInput, ['expiryType', 'expiryTimeZone']>({
    name: ['expiryType', 'expiryTimeZone'],
  });
  const zones = useMemo(
    () =>
      [...new Set([chosen ?? 'UTC', 'UTC', ...Intl.supportedValuesOf('timeZone')])].map((value) => ({
        value,
        label: showZone(value),
      })),
    [chosen],
  );
  return (
    <>
      <SelectInput
        name="expiryType"
        label={t('expiry')}
        options={EXPIRY_TYPES.map((value) => ({ value, label: t(value) }))}
      />
      {type === 'goodTillDate' && (
        <>
          <Stack direction={{ xs: 'column', sm: 'row' }} sx={{ gap: 2 }}>
            <TextInput name="expiryDate" type="date" label={t('expiryDate')} slotProps={ALWAYS_ABOVE} />
            <TextInput name="expiryTime" type="time" label={t('expiryTime')} slotProps={ALWAYS_ABOVE} />
          </Stack>
          <PickerInput name="expiryTimeZone" label={t('timeZone')} options={zones} />
        </>
      )}
    </>
  );
}
