import {
  Alert,
  Checkbox,
  FormControl,
  FormControlLabel,
  FormGroup,
  FormHelperText,
  FormLabel,
  InputAdornment,
  MenuItem,
  Radio,
  RadioGroup,
  TextField,
} from '@mui/material';
import { useController } from 'react-hook-form';
import { MAX_ANSWER_LENGTH, type Choice, type Component } from '#shared/modules/compliance/onboarding/form';
import { useCountryOptions } from '#console/ui/form/CountryInput';
import { SelectInput, TextInput } from '#console/ui/form/fields';
import { PickerInput } from '#console/ui/form/PickerInput';
import { FieldRow, MultiPickerInput, NullableInput } from '#console/ui/form/more-fields';
import { PhoneInput } from '../../../parties/sign-in/PhoneInput';
import { useOnboardingText } from '../messages';
import { useWords } from './context';
import { SafeHtml } from './SafeHtml';
import { TermsInput } from './TermsInput';
import { UploadInput } from './UploadInput';

interface Props {
  readonly name: string;
  readonly label: string;
  readonly component: Component;
}

function ListInput({ name, label, component: { options = [], optionsFrom, multiple, tips } }: Props) {
  const [words, countries] = [useWords(), useCountryOptions()];
  const listed = optionsFrom
    ? countries
    : options.map(({ value, label }) => ({ value, label: words(label) }));
  const Input = multiple ? MultiPickerInput : optionsFrom ? PickerInput : SelectInput;
  return <Input name={name} label={label} options={listed} helperText={words(tips)} />;
}

function TickedInput({ name, label, component: { type, options = [] } }: Props) {
  const words = useWords();
  const { field, fieldState } = useController<Record<string, string | string[] | undefined>>({ name });
  const chosen = [field.value ?? []].flat();
  const toggle = (value: string) =>
    field.onChange(chosen.includes(value) ? chosen.filter((each) => each !== value) : [...chosen, value]);
  return (
    <FormControl component="fieldset" error={fieldState.invalid}>
      <FormLabel component="legend">{label}</FormLabel>
      {type === 'radio' ? (
        <RadioGroup row value={chosen[0] ?? ''} onChange={(_, value) => field.onChange(value)}>
          {options.map(({ value, label }) => (
            <FormControlLabel key={value} value={value} label={words(label)} control={<Radio />} />
          ))}
        </RadioGroup>
      ) : (
        <FormGroup row>
          {options.map(({ value, label }) => (
            <FormControlLabel
              key={value}
              label={words(label)}
              control={<Checkbox checked={chosen.includes(value)} onChange={() => toggle(value)} />}
            />
          ))}
        </FormGroup>
      )}
      {fieldState.error && <FormHelperText sx={{ mx: 0 }}>{fieldState.error.message}</FormHelperText>}
    </FormControl>
  );
}

/** One list for each level, each narrowed by the choice before it. */
function CascaderInput({ name, label, component }: Props) {
  const [t, words] = [useOnboardingText(), useWords()];
  const { field, fieldState } = useController<Record<string, string[] | undefined>>({ name });
  const path = field.value ?? [];
  const levels: Choice[][] = [];
  for (
    let options: Choice[] | undefined = component.options;
    options?.length;
    options = options.find(({ value }) => value === path[levels.length - 1])?.children
  )
    levels.push(options);
  return (
    <FieldRow>
      {levels.map((options, level) => (
        <TextField
          key={level}
          select
          label={level === 0 ? label : t('level', { label, level: level + 1 })}
          value={path[level] ?? ''}
          onChange={({ target }) => field.onChange([...path.slice(0, level), target.value])}
          error={fieldState.invalid && level === levels.length - 1}
          helperText={level === levels.length - 1 && fieldState.error?.message}
          sx={{ minWidth: 0 }}
        >
          {options.map(({ value, label }) => (
            <MenuItem key={value} value={value}>
              {words(label)}
            </MenuItem>
          ))}
        </TextField>
      ))}
    </FieldRow>
  );
}

export function ComponentInput({ name, component }: Omit<Props, 'label'>) {
  const [t, words] = [useOnboardingText(), useWords()];
  const { required, tips, placeholder, prepend, append } = component;
  const label = required ? words(component.label) : t('optional', { label: words(component.label) });
  const props = { name, label, component };
  switch (component.type) {
    case 'input': {
      const input = {
        startAdornment: prepend && <InputAdornment position="start">{prepend}</InputAdornment>,
        endAdornment: append && <InputAdornment position="end">{append}</InputAdornment>,
      };
      return (
        <TextInput
          name={name}
          label={label}
          placeholder={words(placeholder)}
          helperText={words(tips)}
          slotProps={{ input, htmlInput: { maxLength: MAX_ANSWER_LENGTH } }}
        />
      );
    }
    case 'select':
      return <ListInput {...props} />;
    case 'date':
      return <NullableInput name={name} label={label} type="date" helperText={words(tips)} />;
    case 'radio':
    case 'checkbox':
      return <TickedInput {...props} />;
    case 'cascader':
    case 'threeLevelCascader':
      return <CascaderInput {...props} />;
    case 'phoneNumber':
      return <PhoneInput name={name} label={label} />;
    case 'upload':
      return <UploadInput {...props} />;
    case 'terms':
      return <TermsInput {...props} />;
    case 'text':
      return (
        <Alert severity="info" role="note" sx={{ '& p': { m: '0 !important' } }}>
          <SafeHtml html={words(component.extraSetting?.html)} />
        </Alert>
      );
  }
}
