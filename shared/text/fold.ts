/** `Société` is `Societe`. Letters of other scripts stay, where `any-ascii` would spell them in Latin. */
export const withoutAccents = (text: string) => text.normalize('NFD').replace(/\p{M}/gu, '');

/** A name's letters and digits, whatever their case, accents, width and separators. */
export const nameKeyOf = (name: string) =>
  withoutAccents(name.normalize('NFKD'))
    .toLowerCase()
    .replace(/[^\p{L}\p{N}]/gu, '');
