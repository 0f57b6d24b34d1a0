import { Autocomplete, TextField } from '@mui/material';
import { useMemo } from 'react';
import { useController } from 'react-hook-form';
import { pairOf, type Pair } from '#shared/money/pair';
import { listCurrencies } from '#shared/modules/market/pricing/contract';
import { showPair } from '#console/platform/hooks/use-format';
import { useQuery } from '#console/platform/hooks/use-query';
import { matching } from '#console/ui/form/matching';
import { PickerInput } from '#console/ui/form/PickerInput';

/** Every pair that can be priced, directly or as a cross. */
function usePairs(): Pair[] {
  const currencies = useQuery(listCurrencies, {}).value;
  return useMemo(() => {
    const codes = (currencies ?? []).map((currency) => currency.currencyCode);
    return codes.flatMap((one, index) => codes.slice(index + 1).map((other) => pairOf(one, other))).sort();
  }, [currencies]);
}

export function PairInput({ name = 'pair' }: { name?: string }) {
  return (
    <PickerInput
      name={name}
      label="Pair"
      options={usePairs().map((pair) => ({ value: pair, label: pair }))}
    />
  );
}

export function PairsInput({ name, disabled }: { name: string; disabled?: boolean }) {
  const { field, fieldState } = useController<Record<string, Pair[]>>({ name });
  return (
    <Autocomplete
      multiple
      autoHighlight
      size="small"
      disabled={disabled}
      options={usePairs()}
      value={field.value}
      onChange={(_, pairs) => field.onChange(pairs)}
      getOptionLabel={showPair}
      filterOptions={(pairs, { inputValue }) => matching(pairs, inputValue, showPair)}
      renderInput={(params) => (
        <TextField
          {...params}
          label="Pairs"
          error={fieldState.invalid}
          helperText={fieldState.error?.message}
        />
      )}
      sx={{ flex: 3 }}
    />
  );
}
