import { expect, test } from 'vitest';
import { countryNamed } from './country-names';

test.each([
  ['IR', ['IRN', 'Iran, Islamic Republic of', 'Iran (Islamic Republic of)', 'ISLAMIC REPUBLIC OF IRAN']],
  ['KP', ['PRK', 'Korea, North', "Korea (the Democratic People's Republic of)", 'DPRK']],
  ['KR', ['KOR', 'Korea, Republic of']],
  ['MM', ['MMR', 'Burma', 'Republic of the Union of Myanmar']],
  ['CN', ['CHN', "People's Republic of China"]],
  ['TW', ['Republic of China']],
  ['AT', ['AUT']],
  ['NA', ['NA', 'Namibia']],
  [undefined, ['N/A', 'Korea', 'Republic', 'Union St', '']],
])('%s goes by its codes and formal names', (code, names) => {
  expect(names.map(countryNamed)).toEqual(names.map(() => code));
});
