import { expect, test } from 'vitest';
import { NameIndex } from './names.js';

function areAlike(one, other) {
  const index = new NameIndex();
  index.add(one, true);
  return index.find(other, () => true) ?? false;
}

test.each([
  ['Acme Pty Ltd', 'ACME PTY. LIMITED', true],
  ['Acme', 'Acrne', true],
  ['Acme', 'A.C.M.E.', true],
  ['Acme', 'Acme Payments', true],
  ['Müller & Söhne GmbH', 'Muller and Sohne', true],
  ['Ironbark Packaging', 'Iron Bark Packaging', true],
  ['Ironbark Packaging', 'Ironbark Pakcaging', true],
  ['Ironbark Packaging', 'Ironbark Packaging - use this one', true],
  ['Wei Zhang', 'Zhang Wei', true],
  ["O'Neil Tools", 'ONeil Tools', true],
  ['Southern Freight Pty Ltd', 'Southern Frt', true],
  ['Southern Freight', 'Sthn Frt Services', true],
  ['Ironbark Packaging', 'Ironbark Pkg P/L', true],
  ['Ironbark Packaging', 'Ironbark Pack.', true],
  ['Kestrel International', "Kestrel Int'l", true],
  ['National Paper Manufacturing', 'Natl Paper Mfg', true],
  ['Smith Brothers', 'Smith Bros', true],
  ['Euro Co', 'EURO Pty Ltd', true],
  ['Euro Co', 'Euro Co Sydney', true],
  ['Euro Co', 'Euro Payments', true],
  ['Euro Co', 'Euro Hay', false],
  ['Pacific Pty Ltd', 'Pacific Timber', false],
  ['Euro Highway', 'Euro Hay', false],
  ['Southern Freight', 'Southern Fruit', false],
  ['Southern Freight', 'Nthn Frt', false],
  ['Lin Wei', 'Liang Wei', false],
  ['Ironbark Packaging', 'Ironbark Transport', false],
  ['Southern Supplies', 'Northern Supplies', false],
  ['Supplier 1 Pty Ltd', 'Supplier 2 Pty Ltd', false],
  ['J Smith', 'K Smith', false],
  ['Ann Lee', 'Ann Le', false],
  ['The Company Ltd', 'New Co', false],
])('%s and %s are alike: %s', (one, other, expected) => {
  expect([areAlike(one, other), areAlike(other, one)]).toEqual([expected, expected]);
});
