// An entry in one line: what was done, to which reference, why, and with what amounts.
import { difference, partition } from 'es-toolkit/array';
import { upperFirst } from 'es-toolkit/string';
import { nameOf } from '#shared/contract/endpoint';
import { ENDPOINTS } from '#shared/contracts';
import type { AuditRow } from '#shared/modules/parties/audit/contract';
import type { ReadContext } from '#gateway/platform/commands/context';
import { topicOf } from '#gateway/platform/events';
import { tenantOf } from '../../modules/parties/tenants/index.js';
import { IDS, nameOfRecord, recordsIn, type Records } from './records.js';
import { amountIn, differences, fieldsOf, figureOf, inWords, labelOf, type Fields } from './values.js';

export interface StoredEntry {
  readonly id: string;
  readonly position: bigint | null;
  readonly at: Date;
  readonly actorName: string;
  readonly action: string;
  readonly outcome: 'done' | 'denied';
  readonly details: unknown;
}

const MOST_CHANGES = 50;
const MOST_IN_A_LINE = 3;

const SUMMARIES = new Map(
  ENDPOINTS.map((endpoint) => [nameOf(endpoint), endpoint.summary.split(/[.:] /)[0]]),
);

/** What follows from a deed, and is not the deed. */
const INCIDENTAL =
  /^((access|alertDecided|balance|clientTickets|funding|fundingSource|mail|message|notification|optionMark|trade|webhookDelivery)\.|limit\.used|loan\.accrued|screening\.resumed|session\.started|proposal\.(replaced|moot)|\w+\.proposalEnded)/;

/** Some steps note their amount where others give a reason. */
const AN_AMOUNT = /^-?[\d,.]+ [A-Z]{3}$/;

/** Where the screens have another word than the events. */
const TOPIC_WORDS: Readonly<Record<string, string>> = {
  alert: 'ticket',
  amlProfile: 'AML profile',
  apiKey: 'API key',
  company: 'client',
  reportable: 'reportable transfer',
  ticket: 'support ticket',
};

const distinct = (texts: readonly unknown[]) => [
  ...new Set(texts.filter((text): text is string => typeof text === 'string' && text !== '')),
];

/** The reason that a command was given is joined to its first change's own. */
const reasonsIn = (reason: unknown) => (typeof reason === 'string' ? reason.split('; ') : []);

/** An entry that is not a command's, such as a denial or a download, is read as one change. */
function changesOf({ details, outcome }: StoredEntry): Fields[] {
  if (Array.isArray(details)) return details.map(fieldsOf);
  return [{ type: outcome, after: details, id: String(fieldsOf(details).path).match(IDS)?.[0] }];
}

function readChange(change: Fields, baseCurrency: string, records: Records) {
  const [type, id] = [String(change.type), typeof change.id === 'string' ? change.id : null];
  const [topic, record, after] = [topicOf({ type }), records.get(id ?? ''), fieldsOf(change.after)];
  // Entries of 0.1.0 keep no unchanged fields, so their currencies are the record's.
  const unchanged = fieldsOf(change.unchanged);
  const reading = { topic, baseCurrency, records, around: { ...record, ...unchanged } };

  const state = { ...unchanged, ...after };
  const now = { ...reading, around: { ...reading.around, ...after } };
  const amountsOf = (names: readonly string[]) =>
    names.flatMap((name) => {
      const amount = amountIn(name, state[name], now);
      return amount === undefined ? [] : name === 'minor' ? amount : `${upperFirst(labelOf(name))} ${amount}`;
    });
  const note = change.reason ?? after.reason;
  const noted = typeof note === 'string' && AN_AMOUNT.test(note) ? [note] : [];
  const worth = amountsOf(['minor', 'sellMinor', 'buyMinor']);
  const cost = Number(after.costMinor) ? amountsOf(['costMinor']) : [];
  const others = Object.keys(after).filter(
    (name) => after[name] !== '0' && !/Days$|^marginMinor$/.test(name),
  );
  const listed = [after.totals, record?.figures].flatMap((list): unknown[] =>
    Array.isArray(list) ? list : [],
  );
  const figures = listed.map(fieldsOf).filter((each) => each.currencyCode && (each.value ?? each.amount));

  const companyId = record?.companyId ?? after.companyId;
  return {
    type,
    event: inWords(type),
    deed: [TOPIC_WORDS[topic] ?? inWords(topic), inWords(type.slice(topic.length))].join(''),
    recordId: id,
    record:
      (id && nameOfRecord(id, records)) ?? distinct([after.referenceNo, fieldsOf(change.before).name])[0],
    parentId: after.parentId,
    reference: record?.referenceNo ?? after.referenceNo ?? record?.name ?? after.title ?? after.fileName,
    client: records.get(String(companyId))?.name,
    reason: note,
    principal: worth.length > 0 ? [...worth, ...cost] : [],
    amounts: noted.length > 0 ? noted : [...amountsOf(others), ...figures.map(figureOf)],
    fields: differences([change.before, change.after], [reading, reading]),
  };
}

type Change = ReturnType<typeof readChange>;

const isOfProposal = ({ type }: Change) => type.startsWith('proposal.');

/** A job, or a call that can do one of several things, is headed by what it did. */
function summaryOf({ action, details }: StoredEntry, changes: readonly Change[]): string {
  const summary = SUMMARIES.get(action);
  if ((summary === undefined || / or\b(?! not\b)/.test(summary)) && Array.isArray(details)) {
    const deeds = distinct(changes.map(({ deed }) => deed));
    return upperFirst(deeds.slice(0, MOST_IN_A_LINE).join(', '));
  }
  const isOnlyProposed =
    changes.length > 0 && changes.every(({ type }) => /^proposal\.made$|\.proposed$/.test(type));
  return upperFirst(summary ?? action) + (isOnlyProposed ? ' (proposed)' : '');
}

/** The parts that replace a record are saved before it, and what befalls them is not the deed. */
function partsIn(changes: readonly Change[]): Change[] {
  const ids = new Set<unknown>(changes.flatMap(({ recordId }) => recordId ?? []));
  const partIds = new Set(changes.filter(({ parentId }) => ids.has(parentId)).map((part) => part.recordId));
  return changes.filter(({ recordId }) => partIds.has(recordId));
}

export async function presentEntries(
  context: ReadContext,
  entries: readonly StoredEntry[],
): Promise<AuditRow[]> {
  const stored = entries.map(changesOf);
  const shown = stored.map((changes) => changes.slice(0, MOST_CHANGES));
  const records = await recordsIn(context.tx, JSON.stringify(shown));
  const { baseCurrency } = await tenantOf(context);

  return entries.map((entry, index) => {
    const { details, position, at, ...plain } = entry;
    const changes = (shown[index] ?? []).map((change) => readChange(change, baseCurrency, records));
    const deeds = changes.filter(({ type }) => !INCIDENTAL.test(type));
    const parts = partsIn(deeds);
    const main = deeds.length > 0 ? difference(deeds, parts) : changes;
    const [proposals, own] = partition(main, isOfProposal);
    const decidedOn = changes.filter(({ type }) => type.startsWith('alertDecided.'));
    const figures = [
      ...own.map(({ principal }) => principal),
      ...[...own, ...proposals].map(({ amounts }) => amounts),
    ].find((each) => each.length > 0);
    const amounts = figures?.slice(0, MOST_IN_A_LINE) ?? [];
    const references = distinct(
      [...(own.length > 0 ? own : main), ...parts, ...decidedOn].map(({ reference }) => reference),
    );
    const reasons = distinct(changes.flatMap(({ reason }) => reasonsIn(reason)));
    const isShown = (reason: string) =>
      references.includes(reason) || amounts.some((amount) => ` ${amount}`.endsWith(` ${reason}`));
    return {
      ...plain,
      position: position === null ? null : Number(position),
      at: at.toISOString(),
      summary: summaryOf(entry, [...own, ...proposals]),
      references,
      client: distinct(main.map(({ client }) => client)).join(', ') || null,
      reason: reasons.filter((reason) => !isShown(reason)).join('; ') || null,
      amounts,
      changeCount: stored[index]?.length ?? 0,
      changes: changes.map(({ event, recordId, record = null, fields }) => ({
        event,
        recordId,
        record,
        fields,
      })),
    };
  });
}
