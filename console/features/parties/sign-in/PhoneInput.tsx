import { Stack, TextField } from '@mui/material';
import {
  getCountries,
  getCountryCallingCode,
  isSupportedCountry,
  parsePhoneNumberFromString,
  type CountryCode,
} from 'libphonenumber-js/min';
import { useMemo, useState } from 'react';
import { useController } from 'react-hook-form';
import { useTenant } from '#console/platform/hooks/context';
import { useFormat } from '#console/platform/hooks/use-format';
import { useAccountText } from './messages';

/** A country selector and a number as people write it at home. The form gets E.164, or what was typed if it is no number. */
export function PhoneInput({ name, label }: { name: string; label: string }) {
  const [t, format, { countryCode: home }] = [useAccountText(), useFormat(), useTenant()];
  const { field, fieldState } = useController<Record<string, string | null | undefined>>({ name });
  const [entry, setEntry] = useState(() => {
    const stored = parsePhoneNumberFromString(field.value ?? '');
    return {
      country: stored?.country ?? (isSupportedCountry(home) ? home : 'AU'),
      typed: stored?.formatNational() ?? field.value ?? '',
    };
  });
  const countries = useMemo(
    () =>
      getCountries()
        .map((code) => ({ code, name: format.country(code) }))
        .sort((a, b) => a.name.localeCompare(b.name)),
    [format],
  );

  function change(country: CountryCode, typed: string) {
    const number = parsePhoneNumberFromString(typed, country);
    setEntry({ country: (typed.startsWith('+') && number?.country) || country, typed });
    field.onChange(number?.number ?? typed);
  }

  return (
    <Stack direction={{ xs: 'column', sm: 'row' }} spacing={{ xs: 2, sm: 1 }}>
      <TextField
        select
        label={t('callingCode')}
        value={entry.country}
        onChange={({ target }) => change(target.value as CountryCode, entry.typed)}
        slotProps={{ select: { native: true } }}
        sx={{ flex: { sm: '0 0 42%' } }}
      >
        {countries.map(({ code, name: country }) => (
          <option key={code} value={code}>{`${country} +${getCountryCallingCode(code)}`}</option>
        ))}
      </TextField>
      <TextField
        type="tel"
        name={name}
        label={label}
        autoComplete="tel-national"
        value={entry.typed}
        onChange={({ target }) => change(entry.country, target.value)}
        onBlur={field.onBlur}
        inputRef={field.ref}
        error={fieldState.invalid}
        helperText={fieldState.error?.message}
      />
    </Stack>
  );
}
