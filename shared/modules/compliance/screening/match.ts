import { z } from 'zod';

export const LIST_SOURCES = [
  'ofac',
  'un',
  'dfat',
  'watchlist',
  'nzRussia',
  'nzTerrorists',
  'openSanctions',
  'peps',
] as const;
export const listSource = z.enum(LIST_SOURCES);
export type ListSource = z.output<typeof listSource>;

export const LIST_NAMES: Record<ListSource, string> = {
  ofac: 'OFAC SDN',
  un: 'UN consolidated',
  dfat: 'DFAT consolidated',
  watchlist: 'Our watchlist',
  nzRussia: 'NZ Russia sanctions',
  nzTerrorists: 'NZ terrorist designations',
  openSanctions: 'OpenSanctions',
  peps: 'Politically exposed persons',
};

/** An entry of unknown kind is screened by the rules for people, and by those for organisations. */
const ENTRY_KINDS = ['person', 'organisation', 'vessel', 'aircraft', 'unknown'] as const;

/** Among an entry's births, it stands for a date that could not be read. */
export const UNCLEAR_BIRTH = 'unclear';

export const listEntry = z.object({
  /** The publisher's own reference. */
  id: z.string(),
  kind: z.enum(ENTRY_KINDS),
  name: z.string(),
  aliases: z.array(z.string()),
  /** Nicknames and acronyms that the publisher sets apart as too broad. They match only when exact. */
  weakAliases: z.array(z.string()),
  /** Each a date, a year, a range of years such as `1955/1958`, or `unclear`. */
  births: z.array(z.string()),
  countryCodes: z.array(z.string()),
  idNumbers: z.array(z.string()),
  programme: z.string(),
  remarks: z.string(),
  /** Listed only as a politically exposed person, or as one's relative or associate. A match holds no money. */
  isPep: z.boolean().optional(),
});
export type ListEntry = z.output<typeof listEntry>;

const markedWords = z.array(
  z.object({ text: z.string(), mark: z.enum(['same', 'close', 'different', 'ignored']) }),
);
export type MarkedWords = z.output<typeof markedWords>;

/** A score from 0 to 1, which is 1 plus the `effect` of each reason. */
export const explanation = z.object({
  score: z.number(),
  reasons: z.array(z.object({ text: z.string(), effect: z.number() })),
  ourWords: markedWords,
  listedWords: markedWords,
});
export type Explanation = z.output<typeof explanation>;

/** Null where either side does not know. */
const agreement = z.enum(['same', 'close', 'different']).nullable();
export type Agreement = z.output<typeof agreement>;

export const match = explanation.extend({
  source: listSource,
  /** The entry's name or alias that scored highest. */
  listedName: z.string(),
  entry: listEntry,
  /** Changes whenever the entry does. */
  entryHash: z.string(),
  birth: agreement,
  country: agreement,
  idNumber: agreement,
});
export type Match = z.output<typeof match>;

export const MATCH_THRESHOLD = 0.85;
