import fs from 'node:fs';
import { memoize } from 'es-toolkit/function';
import { create, type Font } from 'fontkit';
import { builtFile } from '../built-files.js';

export type Weight = 'regular' | 'bold';

/** It has English, Chinese and Japanese. */
export const MAIN_FAMILY = 'noto-sans-sc';

/**
 * A word is set in the first that has all its letters. Noto Sans has the rest of Latin, Greek and Cyrillic, and
 * Devanagari. Noto's Arabic draws dots apart from their letters, which garbles a copied name in some readers.
 */
const FAMILIES = [
  MAIN_FAMILY,
  'noto-sans',
  'ibm-plex-sans-arabic',
  'noto-sans-hebrew',
  'noto-sans-thai',
  'noto-sans-bengali',
  'noto-sans-gujarati',
  'noto-sans-gurmukhi',
  'noto-sans-kannada',
  'noto-sans-malayalam',
  'noto-sans-tamil',
  'noto-sans-telugu',
  'noto-sans-sinhala',
  'noto-sans-khmer',
  'noto-sans-lao',
  'noto-sans-myanmar',
  'noto-sans-armenian',
  'noto-sans-georgian',
  'noto-sans-ethiopic',
  'noto-sans-kr',
];

export const faceOf = (family: string, weight: Weight) => `${family}.${weight}`;

/** A file can be 10 MB, so it is read once, when it is first needed. */
export const bytesOf = memoize((face: string) => fs.readFileSync(builtFile(`fonts/${face}.ttf`)));

export const fontOf = memoize((family: string) => create(bytesOf(faceOf(family, 'regular'))) as Font);

export function familyFor(text: string): string | undefined {
  const points = Array.from(text.replace(/\p{DI}|\p{Cc}/gu, ''), (letter) => letter.codePointAt(0) ?? 0);
  return FAMILIES.find((family) => points.every((point) => fontOf(family).hasGlyphForCodePoint(point)));
}
