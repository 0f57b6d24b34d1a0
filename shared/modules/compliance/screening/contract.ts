import { z } from 'zod';
import { endpoint } from '../../../contract/endpoint.js';
import { feed, filterOf, listEndpoint, search } from '../../../contract/feed.js';
import { byId, countryCode, expectedVersion, id, optionalText, text } from '../../../contract/fields.js';
import { defineRefusals } from '../../../contract/refusal.js';
import { day, moment, version } from '../../../contract/reply.js';
import { rule } from '../../../contract/validation.js';
import { explanation, listEntry, listSource, match } from './match.js';
import { entityType, party } from './party.js';

export const MAX_WATCHLIST_ENTRIES = 10_000;
/** OFAC's file of names in other scripts has about 125 MB. */
export const LIST_FILE_LIMITS = { megabytes: 200, files: 5 };

export const screeningRefusals = defineRefusals({
  listShrunk: {
    status: 422,
    text: [
      'This file has {{now}} {{what}} where the list in force has {{before}}, so it may be incomplete, and was not loaded. If the publisher really removed them, load it again and confirm its {{entries}} entries.',
      '此文件的条目远少于现行名单（{{now}} / {{before}}），可能不完整，因此未加载。如发布方确已删除，请重新加载并确认其 {{entries}} 个条目。',
    ],
    field: 'files',
  },
  listOlder: {
    status: 422,
    text: [
      'This file was published on {{now}}, before the list in force ({{before}}), and was not loaded. To go back to it, load it again and confirm its {{entries}} entries.',
      '此文件发布于 {{now}}，早于现行名单（{{before}}），因此未加载。如需恢复，请重新加载并确认其 {{entries}} 个条目。',
    ],
    field: 'files',
  },
  watchlistFull: {
    status: 422,
    text: ['The watchlist holds at most {{limit}} entries.', '监控名单最多 {{limit}} 个条目。'],
  },
  noDownloadAddress: {
    status: 409,
    text: ['This list has no address to download from.', '此名单未设置下载地址。'],
  },
  screeningUnavailable: {
    status: 503,
    text: ['Screening is not available: {{cause}}.', '筛查暂不可用：{{cause}}。'],
  },
  noListLoaded: {
    status: 409,
    text: ['No list is loaded, so there is nothing to screen against.', '尚未加载任何名单，无法筛查。'],
  },
});

const READ = ['COMPLIANCE.SETTING:read'] as const;
const SCREEN = ['COMPLIANCE.TRANSACTION-MONITORING:read'] as const;

const counts = z.object({
  entries: z.number(),
  /** Primary names and aliases, without the weak ones. */
  names: z.number(),
  person: z.number(),
  organisation: z.number(),
  vessel: z.number(),
  aircraft: z.number(),
  /** Of the entries, those who are only politically exposed. */
  peps: z.number().optional(),
  added: z.number(),
  changed: z.number(),
  removed: z.number(),
});
export type ListCounts = z.output<typeof counts>;

const change = z.object({
  change: z.enum(['added', 'changed', 'removed']),
  id: z.string(),
  name: z.string(),
  detail: z.string(),
});
export type ListChange = z.output<typeof change>;

/** A publisher's slip, and how the row is screened in spite of it. */
const oddRow = z.object({ where: z.string(), problem: z.string(), treatment: z.string() });
export type OddRow = z.output<typeof oddRow>;

const list = z.object({
  id: z.string(),
  source: listSource,
  /** Null until a list is loaded. */
  version: z.number().nullable(),
  counts: counts.nullable(),
  publishedOn: day.nullable(),
  loadedAt: moment.nullable(),
  /** When a file last showed the list to be current, even if it changed nothing. */
  checkedAt: moment.nullable(),
  /** The law of the tenant's country applies it. */
  isRequired: z.boolean(),
  /** `POST compliance/listupdates` starts its downloads. */
  isSwitched: z.boolean(),
  /** In the latest file that was loaded, with the first 200. */
  oddRowCount: z.number(),
  oddRows: z.array(oddRow),
  /** Where it is downloaded from. With none, it is not. */
  urls: z.array(z.string()),
  publisherUrls: z.array(z.string()),
  /** `urls` are the publisher's own. */
  isFromPublisher: z.boolean(),
  everyHours: z.number(),
  /** Of `urls` and `everyHours`. `version` is the list's own. */
  downloadVersion: version,
  /** Why the last download was not loaded. */
  lastError: z.string().nullable(),
});

export const listsFeed = feed({ name: 'lists', access: READ, filter: filterOf({}), row: list });
export const listLists = listEndpoint(
  listsFeed,
  'compliance/lists',
  'Each sanctions list, with its version and age',
);

export const uploadList = endpoint({
  method: 'POST',
  path: 'compliance/lists/{source}',
  summary: "Load a list from its publisher's files. A watchlist file adds to the watchlist",
  access: ['COMPLIANCE.SETTING:create'],
  params: z.object({ source: listSource }),
  /** The file's number of entries, to load one that was refused as shrunken or older. */
  query: z.object({ confirmEntries: z.coerce.number<number>().int().min(1).max(1_000_000).optional() }),
  uploads: ['csv', 'xml', 'xlsx'],
  uploadLimits: LIST_FILE_LIMITS,
  reply: list,
  refusals: [screeningRefusals.listShrunk, screeningRefusals.listOlder, screeningRefusals.watchlistFull],
});

const published = z.object({ source: listSource.exclude(['watchlist']) });

export const listAddress = z
  .url({
    protocol: /^https?$/,
    error: rule('Enter an address that starts with https://', '请输入以 https:// 开头的地址'),
    abort: true,
  })
  .max(500)
  .regex(/^[!-~]+$/, { error: rule('Write the address without spaces', '地址不能包含空格'), abort: true })
  .refine(
    (url) => new URL(url).username === '' && new URL(url).password === '',
    rule('Leave out the user name and password', '请勿包含用户名和密码'),
  );

export const setListDownload = endpoint({
  method: 'PUT',
  path: 'compliance/lists/download/{source}',
  summary: "Set the addresses of a list's files, and how often to download them. None stops downloads",
  access: ['COMPLIANCE.SETTING:update'],
  params: published,
  body: z.object({
    urls: z.array(listAddress).max(LIST_FILE_LIMITS.files).meta({ example: [] }),
    everyHours: z.int().min(1).max(168),
    expectedVersion,
  }),
  reply: list,
});

export const switchListUpdates = endpoint({
  method: 'POST',
  path: 'compliance/listupdates',
  summary:
    "Start or stop downloading the lists of the tenant's country, the UN's and OFAC's from their publishers",
  access: ['COMPLIANCE.SETTING:update'],
  body: z.object({ enabled: z.boolean().meta({ example: false }) }),
  reply: z.null(),
});

export const downloadListNow = endpoint({
  method: 'POST',
  path: 'compliance/lists/download/{source}',
  summary: 'Start a download ahead of its time',
  access: ['COMPLIANCE.SETTING:update'],
  params: published,
  reply: list,
  refusals: [screeningRefusals.noDownloadAddress],
});

const listVersion = z.object({
  id: z.string(),
  source: listSource,
  version: z.number(),
  counts,
  publishedOn: day.nullable(),
  /** The files' names, or the edit. */
  origin: z.string(),
  loadedBy: z.string(),
  creationTime: moment,
});

export const listVersionsFeed = feed({
  name: 'listVersions',
  access: READ,
  filter: filterOf({ source: listSource.optional() }),
  row: listVersion,
});
export const listListVersions = listEndpoint(
  listVersionsFeed,
  'compliance/listversions',
  'Every load of a list',
);

export const getListChanges = endpoint({
  method: 'GET',
  path: 'compliance/listversions/{id}/changes',
  summary: 'The entries that a load added, changed or removed: the first 1,000 of each',
  access: READ,
  params: byId,
  reply: z.array(change),
});

const watched = listEntry.extend({ creationTime: moment });

export const watchlistFeed = feed({
  name: 'watchlist',
  access: READ,
  filter: filterOf({ search }),
  row: watched,
});
export const listWatchlist = listEndpoint(
  watchlistFeed,
  'compliance/watchlist',
  "The tenant's own watchlist",
);

const birthDate = z.iso.date(rule('Enter a real date as YYYY-MM-DD', '请输入有效日期（YYYY-MM-DD）'));
const identity = {
  countryCode: countryCode.optional(),
  birthDate: birthDate.optional(),
  idNumber: optionalText(40).optional(),
};

export const addToWatchlist = endpoint({
  method: 'POST',
  path: 'compliance/watchlist',
  summary: 'Add a name. Every party, and each payment that has not been released, is screened again',
  access: ['COMPLIANCE.SETTING:create'],
  body: z.object({
    name: text(200).refine(
      (name) => /[\p{L}\p{N}]/u.test(name),
      rule('Enter a name with a letter or digit', '名称须包含文字或数字'),
    ),
    entityType,
    aliases: z.array(text(200)).max(20).optional(),
    ...identity,
    note: optionalText(256).optional(),
  }),
  reply: watched,
  refusals: [screeningRefusals.watchlistFull],
});

export const removeFromWatchlist = endpoint({
  method: 'PUT',
  path: 'compliance/watchlist/remove/{id}',
  summary: 'Take a name off the watchlist',
  access: ['COMPLIANCE.SETTING:update'],
  params: byId,
  body: z.object({ reason: text(200) }),
  reply: z.null(),
});

export const compareNames = endpoint({
  method: 'POST',
  path: 'compliance/screening/compare',
  summary: 'Score two names with the matcher and threshold that screen payments',
  access: SCREEN,
  body: z.object({ query: text(300), candidate: text(300), entityType }),
  reply: explanation.extend({ isMatch: z.boolean() }),
});

export const searchLists = endpoint({
  method: 'POST',
  path: 'compliance/screening/search',
  summary: 'Try a name against every list. It gives the matches and the near misses, and stores nothing',
  access: SCREEN,
  body: z.object({ name: text(300), ...identity }),
  reply: z.array(match.extend({ isMatch: z.boolean() })),
  refusals: [screeningRefusals.noListLoaded, screeningRefusals.screeningUnavailable],
});

export const clearancesFeed = feed({
  name: 'clearances',
  access: SCREEN,
  filter: filterOf({ search, companyId: id.optional() }),
  row: z.object({
    id: z.string(),
    companyName: z.string().nullable(),
    partyName: z.string(),
    /** Who was reviewed. It is null, and the clearance applies to nobody, when that was not recorded. */
    party: party.nullable(),
    source: listSource,
    listedName: z.string(),
    comment: z.string(),
    clearedBy: z.string(),
    creationTime: moment,
  }),
});
export const listClearances = listEndpoint(
  clearancesFeed,
  'compliance/clearances',
  'Remembered false positives',
);

export const forgetClearance = endpoint({
  method: 'DELETE',
  path: 'compliance/clearances/{id}',
  summary: 'Forget a false positive, so that the name alerts again',
  access: ['COMPLIANCE.TRANSACTION-MONITORING:update'],
  params: byId,
  reply: z.null(),
});
