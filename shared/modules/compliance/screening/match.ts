import { z } from 'zod';

export const LIST_SOURCES = ['ofac', 'un', 'dfat', 'watchlist'] as const;
export const listSource = z.enum(LIST_SOURCES);
export type ListSource = z.output<typeof listSource>;

export const LIST_NAMES: Record<ListSource, string> = {
  ofac: 'OFAC SDN',
  un: 'UN consolidated',
  dfat: 'DFAT consolidated',
  watchlist: 'Our watchlist',
};

const ENTRY_KINDS = ['person', 'organisation', 'vessel', 'aircraft'] as const;

export const listEntry = z.object({
  /** The publisher's own reference. */
  id: z.string(),
  kind: z.enum(ENTRY_KINDS),
  name: z.string(),
  aliases: z.array(z.string()),
  /** Nicknames and acronyms that the publisher sets apart as too broad. They match only when exact. */
  weakAliases: z.array(z.string()),
  /** Each a date, a year, or a range of years such as `1955/1958`. */
  births: z.array(z.string()),
  countryCodes: z.array(z.string()),
  idNumbers: z.array(z.string()),
  programme: z.string(),
  remarks: z.string(),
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
