import { decodeText } from '#gateway/platform/files/decode';
import { Unreadable } from '#gateway/platform/files/table/table';
import { readXml, type XmlElement } from '#gateway/platform/files/xml';
import { birthsIn, countriesIn, type ParsedList } from './fields.js';
import { Listing } from './listing.js';
import type { ListFile } from './tables.js';

const textsAt = (element: XmlElement, ...paths: string[]) =>
  paths.flatMap((path) => element.all(path).map((each) => each.text())).filter(Boolean);

/** A document's number is free text, which may go on to say where it was issued. */
const DOCUMENT_NUMBER = /\b(?:[A-Z]{1,3} )?[A-Z0-9/-]*\d[A-Z0-9/-]*(?: \d+)*/;

function addEntry(listing: Listing, element: XmlElement, tag: string, position: number): void {
  const [id = ''] = textsAt(element, 'REFERENCE_NUMBER', 'DATAID');
  const where = `${tag} number ${position}`;
  listing.add(where, {
    id,
    name: textsAt(element, 'FIRST_NAME', 'SECOND_NAME', 'THIRD_NAME', 'FOURTH_NAME').join(' '),
    kind: listing.kindOf(where, tag),
    aliases: textsAt(element, 'NAME_ORIGINAL_SCRIPT', `${tag}_ALIAS/ALIAS_NAME`).flatMap((alias) =>
      alias.split(';'),
    ),
    births: listing.birthsOf(
      where,
      ...element
        .all('INDIVIDUAL_DATE_OF_BIRTH')
        .map(
          (birth) =>
            textsAt(birth, 'DATE', 'YEAR').join(', ') || textsAt(birth, 'FROM_YEAR', 'TO_YEAR').join(' to '),
        ),
    ),
    countryCodes: countriesIn(textsAt(element, 'NATIONALITY/VALUE', `${tag}_ADDRESS/COUNTRY`).join('; ')),
    idNumbers: textsAt(element, 'INDIVIDUAL_DOCUMENT/NUMBER').flatMap(
      (number) => DOCUMENT_NUMBER.exec(number) ?? [],
    ),
    programme: element.text('UN_LIST_TYPE'),
    remarks: textsAt(element, 'DESIGNATION/VALUE', 'COMMENTS1').join('. '),
  });
}

/** A section of plain text, or else an `&` or a `<` that begins no markup. */
const BARE_SIGN = /<!\[CDATA\[.*?\]\]>|&(?!#?\w+;)|<(?=[\s\d=])/g;

function withSignsEscaped(listing: Listing, content: Buffer): Buffer {
  const lines = decodeText(content).split('\n');
  const mended = lines.map((line, at) =>
    line.replace(BARE_SIGN, (sign) => {
      if (sign.length > 1) return sign;
      listing.note(`Line ${at + 1}`, `It has a "${sign}" that is not escaped`, 'Read as text');
      return sign === '&' ? '&amp;' : '&lt;';
    }),
  );
  return Buffer.from(mended.join('\n'));
}

export function readUn({ name, content }: ListFile): ParsedList {
  const listing = new Listing();
  const mended = withSignsEscaped(listing, content);
  const [list] = readXml({ name, content: mended, contentType: 'application/xml' }).all('CONSOLIDATED_LIST');
  if (!list) throw new Unreadable('it has no CONSOLIDATED_LIST element');
  for (const tag of ['INDIVIDUAL', 'ENTITY'])
    for (const [at, element] of list.within(tag, 2).entries()) addEntry(listing, element, tag, at + 1);
  return listing.finish(birthsIn(list.attribute('dateGenerated')).find((date) => date.length === 10));
}
