// Cuts a line of text into what a font can shape in one piece, and puts the pieces in the order in which they are seen.
import bidiFactory, { type Bidi } from 'bidi-js';
import { once } from 'es-toolkit/function';
import { familyFor, MAIN_FAMILY } from './pdf-fonts.js';

export interface Run {
  readonly text: string;
  readonly family: string;
  readonly isRightToLeft: boolean;
}

/** Its types are those of a module, though Node loads it as CommonJS. */
const bidiOf = once(bidiFactory as unknown as () => Bidi);

/** A font shapes a word by the script of its first letter, and would reverse the digits of a right-to-left one. */
const WORD_OR_SIGN =
  /\p{sc=Latin}[\p{sc=Latin}\p{M}]*|(?:(?!\p{sc=Latin})[\p{L}\p{M}\p{Join_Control}])+|./gsu;
const LETTER = /\P{M}\p{M}*|\p{M}+/gsu;
const UNSEEN = /\p{Bidi_Control}|\p{Cc}/gu;

function piecesOf(line: string) {
  return [...line.matchAll(WORD_OR_SIGN)].flatMap(({ 0: word, index }) => {
    const family = familyFor(word);
    if (family) return [{ text: word, index, family }];
    return [...word.matchAll(LETTER)].map(({ 0: text, index: within }) => ({
      text,
      index: index + within,
      family: familyFor(text) ?? MAIN_FAMILY,
    }));
  });
}

/** From left to right, by Unicode's bidirectional algorithm. The font reverses the letters within a run. */
export function runsOf(text: string): Run[] {
  const [bidi, line] = [bidiOf(), text.normalize().replaceAll('\t', ' ').trimEnd()];
  const embedding = bidi.getEmbeddingLevels(line);
  const places = new Map(bidi.getReorderedIndices(line, embedding).map((index, place) => [index, place]));
  const placeOf = ({ index }: { index: number }) => places.get(index) ?? 0;

  const runs: Run[] = [];
  for (const { family, index, ...piece } of piecesOf(line).sort(
    (one, other) => placeOf(one) - placeOf(other),
  )) {
    const isRightToLeft = (embedding.levels[index] ?? 0) % 2 === 1;
    const seen = ((isRightToLeft && bidi.getMirroredCharacter(piece.text)) || piece.text).replace(UNSEEN, '');
    const last = runs.at(-1);
    if (family === MAIN_FAMILY && last?.family === MAIN_FAMILY)
      runs.splice(-1, 1, { ...last, text: last.text + seen });
    else runs.push({ text: seen, family, isRightToLeft });
  }
  return runs;
}

/** Keeps a name that is written from right to left from drawing the figures beside it into its own order. */
export const isolated = (name: string) => (/[^\p{ASCII}]/u.test(name) ? `\u2068${name}\u2069` : name);
