import { z } from 'zod';
import { endpoint } from '../../../contract/endpoint.js';
import { countryCode, text } from '../../../contract/fields.js';

export const listCountries = endpoint({
  method: 'GET',
  path: 'application/geos/countrycodes',
  summary: 'Countries, named in your language, with their calling codes',
  access: 'signedIn',
  reply: z.array(z.object({ countryCode: z.string(), name: z.string(), callingCode: z.string() })),
});

export const listStates = endpoint({
  method: 'GET',
  path: 'application/geos/states',
  summary: 'The states or regions of Australia, New Zealand or Hong Kong. Other countries have none listed',
  access: 'signedIn',
  query: z.object({ countryCode }),
  reply: z.array(z.object({ code: z.string(), name: z.string() })),
});

export const listCities = endpoint({
  method: 'GET',
  path: 'application/geos/cities',
  summary: 'The main cities or districts there, as suggestions',
  access: 'signedIn',
  query: z.object({ countryCode, state: text(100).optional() }),
  reply: z.array(z.string()),
});
