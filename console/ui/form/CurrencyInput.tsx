import type { SxProps } from '@mui/material/styles';
import { listCurrencies } from '#shared/pricing/contract';
import { useFormat } from '#console/platform/hooks/use-format';
import { useQuery } from '#console/platform/hooks/use-query';
import { PickerInput } from './fields';

export function CurrencyInput(props: { name: string; label: string; sx?: SxProps }) {
  const format = useFormat();
  const currencies = useQuery(listCurrencies, {}).value ?? [];
  const options = currencies.map(({ currencyCode: code }) => ({
    value: code,
    label: code,
    detail: format.currency(code),
    flag: code,
  }));
  return <PickerInput {...props} options={options} />;
}
