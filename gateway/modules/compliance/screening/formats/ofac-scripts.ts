// OFAC's CSV files have only Latin letters. Names in other scripts are in SDN_ADVANCED.XML, which is too large to parse whole.
import { isAscii } from 'node:buffer';
import { Unreadable } from '#gateway/platform/files/table/table';
import { readXml } from '#gateway/platform/files/xml';
import type { ListFile } from './tables.js';

const [START, END] = ['<DistinctParty ', '</DistinctParty>'];
const NAMES_END = '</Identity>';
const NOT_LATIN = /[^\P{L}\p{Script=Latin}]/u;
const EDGE_BYTES = 200;

export const isXml = ({ content }: ListFile) => /^\s*</.test(content.toString('utf8', 0, EDGE_BYTES));

function* partiesIn({ name, content }: ListFile): Generator<Buffer> {
  let start = content.indexOf(START);
  if (start < 0) throw new Unreadable(`${name} is not OFAC's SDN_ADVANCED.XML`);
  if (!content.subarray(-EDGE_BYTES).includes('</Sanctions>')) throw new Unreadable(`${name} is cut short`);
  while (start >= 0) {
    const end = content.indexOf(END, start);
    if (end < 0) throw new Unreadable(`${name} is cut short`);
    // The names come first, and the features after them are most of the file.
    const party = content.subarray(start, end);
    const namesEnd = party.lastIndexOf(NAMES_END);
    if (namesEnd >= 0)
      yield Buffer.concat([party.subarray(0, namesEnd), Buffer.from(`${NAMES_END}</Profile>${END}`)]);
    start = content.indexOf(START, end);
  }
}

export function namesInOtherScripts(file: ListFile) {
  return [...partiesIn(file)]
    .filter((content) => !isAscii(content) || content.includes('&#'))
    .flatMap((content) =>
      readXml({ name: file.name, content, contentType: 'application/xml' }).all('DistinctParty'),
    )
    .flatMap((party) => {
      const id = party.attribute('FixedRef');
      return party.all('Profile/Identity/Alias').flatMap((alias) =>
        alias.all('DocumentedName').map((documented) => ({
          where: `Party ${id} of ${file.name}`,
          id,
          name: documented
            .all('DocumentedNamePart/NamePartValue')
            .map((part) => part.text())
            .join(' '),
          isWeak: alias.attribute('LowQuality') === 'true',
        })),
      );
    })
    .filter(({ name }) => NOT_LATIN.test(name));
}
