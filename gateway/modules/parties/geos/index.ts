import { getCountries, getCountryCallingCode } from 'libphonenumber-js/min';
import { isCountry } from '#shared/contract/fields';
import { listCities, listCountries, listStates } from '#shared/modules/parties/geos/contract';
import { read } from '#gateway/platform/http/route';
import type { Module } from '#gateway/platform/module';
import { REGIONS } from './regions.js';

export const geosModule: Module = {
  routes: [
    read(listCountries, ({ actor: { language } }) => {
      const names = new Intl.DisplayNames(language, { type: 'region' });
      return getCountries()
        .filter(isCountry)
        .map((code) => ({
          countryCode: code,
          name: names.of(code) ?? code,
          callingCode: `+${getCountryCallingCode(code)}`,
        }))
        .sort((one, other) => one.name.localeCompare(other.name, language));
    }),
    read(listStates, (_, { query }) =>
      (REGIONS[query.countryCode] ?? []).map(([code, name]) => ({ code, name })),
    ),
    read(listCities, (_, { query: { countryCode, state } }) =>
      (REGIONS[countryCode] ?? [])
        .filter(([code, name]) => state === undefined || state === code || state === name)
        .flatMap(([, , cities]) => cities.split(', ')),
    ),
  ],
};
