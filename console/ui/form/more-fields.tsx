import { Autocomplete, Stack, TextField } from '@mui/material';
import type { ReactNode } from 'react';
import { useController } from 'react-hook-form';
import type { Option } from './fields';
import { matchingOptions } from './PickerInput';
import { useChoices, type Choices } from './use-choices';

interface Props {
  readonly name: string;
  readonly label: string;
  readonly helperText?: ReactNode;
}

/** Fields side by side, and one above the other on a phone. */
export function FieldRow({ children }: { children: ReactNode }) {
  return (
    <Stack direction={{ xs: 'column', sm: 'row' }} sx={{ gap: 2, '& > *': { flex: { sm: 1 } } }}>
      {children}
    </Stack>
  );
}

/** Gives the form null while it is empty. */
export function NullableInput({
  name,
  helperText,
  type = 'text',
  ...props
}: Props & { type?: 'date' | 'time' | 'text' }) {
  const {
    field: { ref, value, onChange },
    fieldState,
  } = useController<Record<string, string | null | undefined>>({ name });
  return (
    <TextField
      {...props}
      name={name}
      type={type}
      inputRef={ref}
      value={value ?? ''}
      onChange={({ target }) => onChange(target.value || null)}
      error={fieldState.invalid}
      helperText={fieldState.error?.message ?? helperText}
      slotProps={{ inputLabel: { shrink: type !== 'text' || undefined } }}
    />
  );
}

export function WholeNumberInput({ name, helperText, ...props }: Props) {
  const {
    field: { ref, value, onChange },
    fieldState,
  } = useController<Record<string, number | null | undefined>>({ name });
  return (
    <TextField
      {...props}
      name={name}
      type="number"
      inputRef={ref}
      value={value ?? ''}
      onChange={({ target }) => onChange(target.value === '' ? null : Number(target.value))}
      error={fieldState.invalid}
      helperText={fieldState.error?.message ?? helperText}
    />
  );
}

/** Several from a list, kept in the order in which they were picked. */
export function MultiPickerInput({
  name,
  label,
  helperText,
  options: choices,
}: Props & { options: Choices<Option> }) {
  const { list: options, failure, whileEmpty } = useChoices(choices);
  const {
    field: { ref, value, onChange },
    fieldState,
  } = useController<Record<string, string[] | undefined>>({ name });
  return (
    <Autocomplete
      multiple
      openOnFocus
      autoHighlight
      filterSelectedOptions
      options={options}
      value={(value ?? []).flatMap((chosen) => options.find((option) => option.value === chosen) ?? [])}
      onChange={(_, chosen) => onChange(chosen.map((option) => option.value))}
      isOptionEqualToValue={(one, other) => one.value === other.value}
      getOptionKey={(option) => option.value}
      filterOptions={matchingOptions}
      {...whileEmpty}
      renderInput={(params) => (
        <TextField
          {...params}
          inputRef={ref}
          label={label}
          error={fieldState.invalid}
          helperText={fieldState.error?.message ?? failure ?? helperText}
        />
      )}
    />
  );
}
