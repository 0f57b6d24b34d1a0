// Field :86: of an MT940 or MT942: free text, code words such as /EREF/, or German subfields such as ?20.
import type { StatementParty } from '#shared/modules/transfers/statements/contract';
import { firstReference, tidy, unwrapped } from '../statement.js';

export interface Narrative {
  /** All of it, as one line. */
  readonly text: string;
  readonly endToEndId?: string;
  readonly batchId?: string;
  readonly structuredReference?: string;
  readonly remittance?: string;
  readonly name?: string;
  readonly party?: Partial<StatementParty>;
  readonly returnCode?: string;
  readonly itemCount?: number;
}

/** The ordering party or the beneficiary. */
export type Role = 'ORDP' | 'BENM';

const ROLES = ['ORDP', 'BENM', 'ULTD', 'ULTC', 'ULTB', 'INIT'];
const OF_A_ROLE = ['NAME', 'ADDR', 'ID'];
const OTHER_WORDS =
  'EREF PREF KREF IREF MARF MREF CSID CNTP REMI CDTRREFTP CDTRREF IBAN BBAN BIC ACCW ORDB TRTP TRCD RTYP RTRN NRTX ' +
  'PIND PURP ISDT OCMT EXCH CHGS SVCL SWOC ROC RFB';
/** Only known words divide it, since a remittance such as INV 2026/118 has slashes of its own. */
const CODE_WORD = new RegExp(`/(${[...ROLES, ...OF_A_ROLE, ...OTHER_WORDS.split(' ')].join('|')})(?=/)`);
const IS_CODED = /\/(EREF|PREF|REMI|CNTP|ORDP|BENM|NAME|TRTP|RTRN)\//;
const HAS_SUBFIELDS = /^\s*(\d{3})?\s*\?\d\d/;
const SEPA_WORD = /(EREF|KREF|MREF|CRED|DEBT|SVWZ|ABWA|ABWE|IBAN|BIC|COAM|OAMT|PURP)\+/;
/** A line holds 65 characters, and some banks count the tag among them. */
const LINE_WIDTHS = [61, 65];
const SUBFIELD_WIDTHS = [27, 35];

/** One space can end a line where it was cut. More than that is padding. */
const unpadded = (line: string) =>
  line.endsWith('  ') || line.length > Math.max(...LINE_WIDTHS) ? line.trimEnd() : line;

/** Each word with what follows it, up to the next. */
function wordsIn(text: string, divider: RegExp): [word: string, value: string][] {
  const pieces = text.split(divider);
  return pieces.flatMap((word, at): [string, string][] => (at % 2 ? [[word, pieces[at + 1] ?? '']] : []));
}

function codedNarrative(text: string, roles: readonly Role[]): Narrative {
  const values = new Map<string, string>();
  let role = '';
  for (const [word, value] of wordsIn(text, CODE_WORD)) {
    const isOfRole = OF_A_ROLE.includes(word);
    if (!isOfRole) role = ROLES.includes(word) ? word : '';
    const key = isOfRole ? role + word : word;
    if (!values.get(key))
      values.set(
        key,
        value
          .slice(1)
          .trimEnd()
          .replace(/(?<!\/)\/+$/, ''),
      );
  }
  const other = roles.find((each) => values.has(each)) ?? '';
  const [account, bank, name, town] = values.get('CNTP')?.split('/') ?? [];
  const remittance = values.get('REMI') ?? '';
  const structured = /^STRD\/[^/]*\/(.*)/.exec(remittance)?.[1];
  return {
    text: tidy(text),
    endToEndId: values.get('EREF'),
    batchId: firstReference(values.get('PREF'), values.get('KREF')),
    structuredReference: firstReference(values.get('CDTRREF'), structured),
    remittance: structured ?? remittance.replace(/^USTD\/*/, ''),
    name: firstReference(values.get(`${other}NAME`), values.get(other), name, values.get('NAME')),
    party: {
      accountNumber: firstReference(account, values.get('IBAN'), values.get('BBAN')),
      bankCode: firstReference(bank, values.get('BIC'), other === 'BENM' ? '' : values.get('ORDB')),
      address: firstReference(values.get(`${other}ADDR`), town),
    },
    returnCode: values.get('RTRN'),
    itemCount: Number(/^\d{1,15}$/.exec(values.get('NRTX') ?? '')?.[0] ?? 1),
  };
}

function germanNarrative(text: string): Narrative {
  const subfields = wordsIn(text, /\?(\d\d)/);
  const valuesOf = (numbers: RegExp) =>
    subfields.flatMap(([number, value]) => (numbers.test(number) ? value : []));
  const numbered = (numbers: RegExp) => valuesOf(numbers).join('');
  const purpose = unwrapped(valuesOf(/2\d|6[0-3]/), SUBFIELD_WIDTHS);
  const words = wordsIn(purpose, SEPA_WORD);
  const after = (wanted: string) => words.find(([word]) => word === wanted)?.[1];
  return {
    // A word follows the value before it with no space, and would run into a reference.
    text: tidy(purpose.replace(new RegExp(SEPA_WORD, 'g'), ' $&') || numbered(/00/)),
    endToEndId: after('EREF'),
    batchId: after('KREF'),
    remittance: after('SVWZ') ?? purpose.split(SEPA_WORD)[0],
    name: numbered(/3[23]/),
    party: {
      accountNumber: firstReference(numbered(/38/), numbered(/31/), after('IBAN')).replaceAll(' ', ''),
      bankCode: firstReference(numbered(/30/), after('BIC')),
    },
  };
}

/** `roles` are those that the other party may have, the likelier first. A coded narrative wraps in mid-word. */
export function readNarrative(given: readonly string[], roles: readonly Role[]): Narrative {
  const lines = given.map(unpadded);
  const joined = lines.join('');
  if (HAS_SUBFIELDS.test(joined)) return germanNarrative(joined);
  if (IS_CODED.test(joined)) return codedNarrative(joined, roles);
  const text = unwrapped(lines, LINE_WIDTHS);
  return { text, remittance: text };
}
