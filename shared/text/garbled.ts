const SCRIPTS = ['Latin', 'Greek', 'Cyrillic', 'Armenian', 'Hebrew', 'Arabic', 'Syriac', 'Thaana'].map(
  (script) => new RegExp(`^(?=\\p{L})\\p{scx=${script}}+$`, 'u'),
);

/**
 * Two Chinese characters can be too few to tell a file's encoding by. Misread, they make a word of four Western accents
 * and signs, or of two letters from no one alphabet.
 */
export function looksGarbled(name: string): boolean {
  return name
    .split(/[\s,.()-]+/)
    .some(
      (word) =>
        /^[\xa1-\xffŒœŠšŸŽžƒˆ˜\u2013-\u203a€™]{4,}$/u.test(word) ||
        (/^[\x80-\u07ff]{2,3}$/u.test(word) && !SCRIPTS.some((script) => script.test(word))),
    );
}
