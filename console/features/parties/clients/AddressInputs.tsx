import { Stack } from '@mui/material';
import { useId } from 'react';
import { useWatch } from 'react-hook-form';
import { listCities, listStates } from '#shared/modules/parties/geos/contract';
import { useQuery } from '#console/platform/hooks/use-query';
import { TextInput } from '#console/ui/form/fields';
import { useAside } from '#console/platform/hooks/use-loaded';

/** For staff. States and cities are suggested where we know them, and anything may be typed. */
export function AddressInputs({ countryCode }: { countryCode: string }) {
  const [statesId, citiesId] = [useId(), useId()];
  const typed = useWatch<Record<string, string>>({ name: 'state' });
  const states = useAside(useQuery(listStates, { query: { countryCode } }));
  const state = states?.find(({ code, name }) => typed === code || typed === name)?.code;
  const cities = useAside(useQuery(listCities, { query: { countryCode, state } }));
  return (
    <>
      <TextInput name="address" label="Street address" />
      <Stack direction="row" spacing={1}>
        <TextInput name="state" label="State or region" slotProps={{ htmlInput: { list: statesId } }} />
        <TextInput name="city" label="City" slotProps={{ htmlInput: { list: citiesId } }} />
        <TextInput name="postcode" label="Postcode" sx={{ maxWidth: 100 }} />
      </Stack>
      <datalist id={statesId}>
        {states?.map(({ name }) => (
          <option key={name} value={name} />
        ))}
      </datalist>
      <datalist id={citiesId}>
        {cities?.map((city) => (
          <option key={city} value={city} />
        ))}
      </datalist>
    </>
  );
}
