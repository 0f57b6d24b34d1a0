import type { AuditRow } from '#shared/modules/parties/audit/contract';
import { nameOf } from '#shared/contract/endpoint';
import { ENDPOINTS } from '#shared/contracts';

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
const LONGEST_VALUE = 600;
const SUMMARIES = new Map(
  ENDPOINTS.map((endpoint) => [nameOf(endpoint), endpoint.summary.split(/[.:] /)[0]]),
);

const fieldsOf = (value: unknown) =>
  new Map<string, unknown>(typeof value === 'object' && value !== null ? Object.entries(value) : []);

/** `beneficiaryName` and `payment.sentToBank` become `beneficiary name` and `payment sent to bank`. */
const inWords = (name: string) =>
  name.replace(/(?<=[a-z])(?=[A-Z][a-z])|\./g, ' ').replace(/ [A-Z]/g, (start) => start.toLowerCase());

function textOf(value: unknown): string {
  if (Array.isArray(value)) return value.map(textOf).join('; ');
  if (typeof value === 'object' || value === undefined)
    return [...fieldsOf(value)].map(([name, each]) => `${inWords(name)}: ${textOf(each)}`).join(', ');
  return typeof value === 'string' ? value : JSON.stringify(value);
}

const shown = (value: unknown) => textOf(value).slice(0, LONGEST_VALUE) || null;

/** Settings are nested, and only the ones that differ are of interest. */
function differences(before: unknown, after: unknown, prefix = ''): AuditRow['changes'][number]['fields'] {
  const [was, is] = [fieldsOf(before), fieldsOf(after)];
  return [...new Set([...is.keys(), ...was.keys()])].flatMap((name) => {
    const values = [was.get(name), is.get(name)];
    if (textOf(values[0]) === textOf(values[1]) || ['id', 'seq', 'tenantId'].includes(prefix + name))
      return [];
    if (values.every((value) => fieldsOf(value).size > 0 && !Array.isArray(value)))
      return differences(values[0], values[1], `${prefix}${inWords(name)}: `);
    return [{ name: prefix + inWords(name), before: shown(values[0]), after: shown(values[1]) }];
  });
}

export function presentEntry({ details, position, at, ...entry }: StoredEntry): AuditRow {
  const changes = Array.isArray(details)
    ? details.map(fieldsOf)
    : [
        new Map<string, unknown>([
          ['type', entry.outcome],
          ['after', details],
        ]),
      ];
  return {
    ...entry,
    position: position === null ? null : Number(position),
    at: at.toISOString(),
    summary: SUMMARIES.get(entry.action) ?? entry.action.charAt(0).toUpperCase() + entry.action.slice(1),
    changeCount: changes.length,
    changes: changes.slice(0, MOST_CHANGES).map((change) => ({
      event: inWords(textOf(change.get('type'))),
      recordId: shown(change.get('id')),
      fields: differences(change.get('before'), change.get('after')),
    })),
  };
}
