import { createRequire } from 'node:module';
import anyAscii from 'any-ascii';
import type * as Pinyin from 'pinyin-pro';
import type { EntityType } from '#shared/modules/compliance/screening/party';
import { withoutAccents } from '#shared/text/fold';
import { asKoreansWrite, consonantsOf, isPinyinName, soundOf } from './spelling.js';
import {
  GENERIC_WORDS,
  HAN_LEGAL_FORMS,
  LEGAL_FORMS,
  LINKING_WORDS,
  PARTICLES,
  STANDARD_FORMS,
  TITLES,
} from './vocabulary.js';

export interface Spelling {
  /** In lower-case Latin letters and digits. */
  readonly text: string;
  readonly sound: string;
  readonly consonants: string;
  /** From a script that leaves out short vowels. */
  readonly vowelless: boolean;
  /** From any script but Latin, whose vowels a table and a person will write differently. */
  readonly transliterated: boolean;
  /** From a script, such as kana, that only comes near foreign sounds. */
  readonly approximate: boolean;
}

export interface Word extends Spelling {
  readonly written: string;
  /** Only `name` and `initial` words say who is meant. */
  readonly role: 'name' | 'initial' | 'generic' | 'particle' | 'title' | 'legalForm';
}

/** Neighbouring words, as they would be if written as one. */
export interface Run extends Spelling {
  readonly at: number;
  readonly length: number;
}

/** One reading of a name, ready to compare. */
export interface Name {
  readonly words: readonly Word[];
  readonly runs: readonly Run[];
  /** Every letter in the order written, in its own script. */
  readonly letters: string;
  /** The same in Latin letters. */
  readonly latin: string;
  /** Without titles and legal forms, and with a family name that came before a comma put last. */
  readonly core: string;
  /** The words in alphabetical order. */
  readonly sorted: string;
  /** For Chinese characters: each one's pinyin, with its tone. */
  readonly tones: string | null;
  readonly isPinyin: boolean;
  /** A part in brackets was left out. */
  readonly shortened: boolean;
  /** The legal form that was parted from a word, as in VELTRANAJSC. */
  readonly parted?: string;
  /** It is as long as a bank's field, which may have cut it. */
  readonly mayBeCut?: boolean;
  /** Two names are one where a key of one's `respellings` is among the other's `spellings`. */
  readonly respellings?: readonly string[];
  readonly spellings?: readonly string[];
}

const MAX_WORDS = 30;
const LONGEST_RUN = 3;
const HAN = /\p{Script=Han}/u;
const VOWELLESS = /[\p{Script=Arabic}\p{Script=Hebrew}]/u;
const NOT_LATIN = /^[^\p{Script=Latin}\d]+$/u;
const APPROXIMATE = /^[^\p{Script=Latin}\p{Script=Cyrillic}\p{Script=Arabic}\p{Script=Hebrew}\d]{2,}$/u;
const KOREAN_NAME = /^\p{Script=Hangul}{2,4}$/u;
const LOOK_ALIKES = new Map(
  'аa вb еe кk мm нh оo рp сc тt уy хx іi οo αa 0o 1i 3e 5s'
    .split(' ')
    .map((pair) => [pair.charAt(0), pair.charAt(1)]),
);

// Its dictionary takes a while to load, and many tenants never see a Chinese character.
const require = createRequire(import.meta.url);
function pinyinOf(characters: string, type: EntityType, toneType: 'none' | 'num'): string[] {
  const { pinyin } = require('pinyin-pro') as typeof Pinyin;
  return pinyin(characters, { type: 'array', toneType, surname: type === 'person' ? 'head' : 'off' });
}

function toLatin(written: string): string {
  const lower = written.toLowerCase();
  if (/^[a-z]+$/.test(lower)) return lower;
  // Among Latin letters, a digit or a Cyrillic letter stands for the one that it resembles.
  const disguised = /[a-z].*[a-z].*[a-z]/.test(lower) && !/\d\d/.test(lower);
  const plain = disguised
    ? lower.replace(/(?<=\D)\d(?=\D)|[^a-z\d]/gu, (letter) => LOOK_ALIKES.get(letter) ?? letter)
    : lower;
  return anyAscii(
    plain
      .replace(/[اأإآىع]/g, 'a')
      .replace(/ة/g, 'ah')
      .replace(/ئ/g, 'y')
      .replace(/ژ/g, 'j')
      .replace(/^[אע]/, 'a')
      .replace(/ב/g, 'b')
      .replace(/^μπ/, 'b')
      .replace(/^ντ/, 'd')
      .replace(/ο[υύ]/g, 'ou'),
  )
    .toLowerCase()
    .replace(/[^a-z0-9]/g, '');
}

function spell(text: string, written: string): Spelling {
  return {
    text,
    sound: soundOf(text),
    consonants: consonantsOf(text),
    vowelless: VOWELLESS.test(written),
    transliterated: NOT_LATIN.test(written),
    approximate: APPROXIMATE.test(written),
  };
}

function split(name: string): string[] {
  return name
    .replace(/['’‘`ʼʻʿʾ\u0640]/g, '')
    .replace(/(?<![\p{L}\p{N}])\p{L}(?:[./]\p{L}(?![\p{L}\p{N}]))+/gu, (dotted) =>
      dotted.replace(/[./]/g, '\0'),
    )
    .replace(/(?<![\p{L}\p{M}])ال(?!له)(?=\p{L}{3})/gu, 'ال ')
    .split(/[^\p{L}\p{M}\p{N}\0]+/u)
    .filter(Boolean);
}

interface Draft {
  readonly written: string;
  text: string;
  role: Word['role'];
}

/** A particle stands before a name, so the last word of Ko Tae Bin is none. */
function personRole(text: string, isLast: boolean): Word['role'] {
  if (TITLES.has(text)) return 'title';
  if (text.length === 1) return 'initial';
  return PARTICLES.has(text) && !isLast ? 'particle' : 'name';
}

function markOrganisation(drafts: Draft[]): Draft[] {
  for (let at = 0; at < drafts.length; at++) {
    const form = LEGAL_FORMS.find(
      (words) =>
        words[0] === drafts[at]?.text && words.every((word, index) => drafts[at + index]?.text === word),
    );
    for (const draft of drafts.slice(at, at + (form?.length ?? 0))) draft.role = 'legalForm';
  }
  const merged: Draft[] = [];
  for (const draft of drafts) {
    const text = STANDARD_FORMS.get(draft.text) ?? draft.text.replace(/^(\d+)(st|nd|rd|th)$/, '$1');
    const last = merged.at(-1);
    if (last && /^[2-9]0$/.test(last.text) && /^[1-9]$/.test(text) && text !== draft.text) {
      merged[merged.length - 1] = {
        written: `${last.written} ${draft.written}`,
        text: last.text.charAt(0) + text,
        role: 'name',
      };
      continue;
    }
    const role = LINKING_WORDS.has(text) ? 'particle' : GENERIC_WORDS.has(text) ? 'generic' : 'name';
    merged.push({ written: draft.written, text, role: draft.role === 'legalForm' ? draft.role : role });
  }
  return merged;
}

/** Chinese writes a foreigner's name by its sounds, with a dot between the words. */
const isTranscribed = (name: string) => /\p{Script=Han}{2}[·•‧・]\p{Script=Han}{2}/u.test(name);

function draftsOf(name: string, type: EntityType): Draft[] {
  // Dotted letters are a person's initials, but one word of a firm's name.
  const parts = split(name).flatMap((part) =>
    type === 'person' ? part.split('\0') : [part.replaceAll('\0', '')],
  );
  // A Korean's name has a word for each syllable. A longer one is a foreigner's.
  const isKorean = type === 'person' && KOREAN_NAME.test(parts.join(''));
  const isBySound = isTranscribed(name);
  const draftOf = (written: string, text: string): Draft => ({ written, text, role: 'name' });
  return parts
    .flatMap((part) =>
      isKorean
        ? [...part].map((syllable) => draftOf(syllable, asKoreansWrite(toLatin(syllable))))
        : draftOf(part, toLatin(isBySound ? pinyinOf(part, 'organisation', 'none').join('') : part)),
    )
    .filter(({ text }) => text !== '')
    .slice(0, MAX_WORDS);
}

function runsOf(words: readonly Word[]): Run[] {
  const runs: Run[] = [];
  for (const [at, first] of words.entries()) {
    for (let length = 2; length <= LONGEST_RUN && at + length <= words.length; length++) {
      const { text, sound, consonants, vowelless, transliterated, approximate } = spell(
        textsOf(words.slice(at, at + length)).join(''),
        first.written,
      );
      runs.push({ text, sound, consonants, vowelless, transliterated, approximate, at, length });
    }
  }
  return runs;
}

const textsOf = (words: readonly { text: string }[]) => words.map((word) => word.text);
const lettersOf = (name: string) =>
  withoutAccents(name)
    .replace(/[^\p{L}\p{N}]|[ʼʻʿʾ\u0640]/gu, '')
    .normalize()
    .toLowerCase();

function wordOf({ written, text, role }: Draft): Word {
  const { sound, consonants, vowelless, transliterated, approximate } = spell(text, written);
  return { text, sound, consonants, vowelless, transliterated, approximate, written, role };
}

function readHan(name: string, type: EntityType, shortened: boolean): Name {
  const letters = lettersOf(name);
  const characters = (type === 'organisation' && letters.replace(HAN_LEGAL_FORMS, '')) || letters;
  const syllables = pinyinOf(characters, type, 'none');
  const words = [...characters].map((written, at) =>
    wordOf({ written, text: toLatin(syllables[at] ?? written), role: 'name' }),
  );
  const core = textsOf(words).join('');
  const tones = pinyinOf(characters, type, 'num').join(' ');
  return { words, runs: [], letters, latin: core, core, sorted: core, tones, isPinyin: false, shortened };
}

const read = (name: string, type: EntityType, shortened: boolean) =>
  (HAN.test(name) && !/[a-z]{4}/i.test(name) ? readHan : readWords)(name, type, shortened);

function readWords(name: string, type: EntityType, shortened: boolean): Name {
  const asWritten = textsOf(draftsOf(name, type));
  const drafts = draftsOf(type === 'person' ? name.replace(/^([^,]+),([^,]+)$/, '$2 $1') : name, type);
  const marked =
    type === 'person'
      ? drafts.map((draft, at) => ({ ...draft, role: personRole(draft.text, at === drafts.length - 1) }))
      : markOrganisation(drafts);
  const saysWho = marked.some(({ role }) => role === 'name');
  const words = marked.map((draft) => wordOf(saysWho ? draft : { ...draft, role: 'name' }));
  const core = textsOf(words.filter(({ role }) => role !== 'title' && role !== 'legalForm'));
  return {
    words,
    runs: runsOf(words),
    letters: lettersOf(name),
    latin: asWritten.join(''),
    core: core.join(''),
    sorted: asWritten.toSorted().join(' '),
    tones: null,
    isPinyin: type === 'person' && isPinyinName(core),
    shortened,
  };
}

/** The name as written; without its brackets; and, where it is given in both Chinese and Latin letters, each alone. */
export function readingsOf(written: string, type: EntityType): Name[] {
  const name = written.normalize('NFKC').replace(/\p{Cf}/gu, '');
  const readings = [read(name, type, false)];
  const outside = name.replace(/\([^()]*\)/g, ' ');
  if (outside !== name) readings.push(read(outside, type, true));
  if (HAN.test(name) && /[a-z]{4}/i.test(name)) {
    const characters = name.replace(/\P{Script=Han}/gu, '');
    readings.push(read(name.replace(/\p{Script=Han}/gu, ' '), type, false));
    if (characters.replace(HAN_LEGAL_FORMS, '').length >= 2) readings.push(read(characters, type, false));
  }
  if (type === 'person' && isTranscribed(name)) readings.push(readWords(name, type, false));
  return readings.filter(({ words }) => words.length > 0);
}
