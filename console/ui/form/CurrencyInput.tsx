import type { SxProps } from '@mui/material/styles';
import { listCurrencies } from '#shared/modules/market/pricing/contract';
import { useFormat } from '#console/platform/hooks/use-format';
import { useQuery } from '#console/platform/hooks/use-query';
import { mapLoaded } from '#console/platform/loaded';
import type { Loaded } from '#console/platform/loaded';
import { type Option } from './fields';
import { PickerInput } from './PickerInput';

export function useCurrencyOptions(): Loaded<Option[]> {
  const format = useFormat();
  return mapLoaded(useQuery(listCurrencies, {}), (currencies) =>
    currencies.map(({ currencyCode: code }) => ({
      value: code,
      label: code,
      detail: format.currency(code),
      flag: code,
    })),
  );
}

export function CurrencyInput(props: { name: string; label: string; sx?: SxProps }) {
  return <PickerInput {...props} options={useCurrencyOptions()} />;
}
