import anyAscii from 'any-ascii';

/** What each format cannot carry, once text is in Latin letters. */
const OUTSIDE = {
  aba: /[^A-Za-z0-9 ^_[\]',?;:=#/.*()&%!$@+-]/g,
  iso20022: /[^A-Za-z0-9 /?:().,'+&@#%*=!_;$-]/g,
};

/** Text as a bank takes it: `Müller "Söhne"` becomes `Muller 'Sohne'`. It can grow, so measure it afterwards. */
export function bankText(text: string, format: keyof typeof OUTSIDE): string {
  return anyAscii(text).replace(/["`]/g, "'").replace(OUTSIDE[format], ' ').replace(/ +/g, ' ').trim();
}

/** A field that a format cannot carry whole. Nothing is ever cut to fit. */
export interface Misfit {
  readonly field: 'name' | 'address' | 'reference' | 'accountNumber' | 'amount' | 'payer';
  readonly limit: number;
}

export function firstMisfit(
  fields: readonly (readonly [Misfit['field'], string, number])[],
): Misfit | undefined {
  const found = fields.find(
    ([field, value, limit]) => value.length > limit || (field === 'name' && value === ''),
  );
  return found && { field: found[0], limit: found[2] };
}
