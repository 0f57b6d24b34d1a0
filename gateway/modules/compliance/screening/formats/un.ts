import type { ListEntry } from '#shared/modules/compliance/screening/match';
import { Unreadable } from '#gateway/platform/files/table/table';
import { readXml, type XmlElement } from '#gateway/platform/files/xml';
import { birthsIn, countriesIn, entryOf, type ParsedList } from './fields.js';

const textsAt = (element: XmlElement, ...paths: string[]) =>
  paths.flatMap((path) => element.all(path).map((each) => each.text())).filter(Boolean);

/** A document's number is free text, which may go on to say where it was issued. */
const DOCUMENT_NUMBER = /\b(?:[A-Z]{1,3} )?[A-Z0-9/-]*\d[A-Z0-9/-]*(?: \d+)*/;

function entryFrom(element: XmlElement, tag: 'INDIVIDUAL' | 'ENTITY', position: number): ListEntry {
  const [id] = textsAt(element, 'REFERENCE_NUMBER', 'DATAID');
  const name = textsAt(element, 'FIRST_NAME', 'SECOND_NAME', 'THIRD_NAME', 'FOURTH_NAME').join(' ');
  if (!id || !name) throw new Unreadable(`${tag} number ${position} has no ${id ? 'name' : 'reference'}`);
  return entryOf({
    id,
    name,
    kind: tag === 'INDIVIDUAL' ? 'person' : 'organisation',
    aliases: textsAt(element, 'NAME_ORIGINAL_SCRIPT', `${tag}_ALIAS/ALIAS_NAME`).flatMap((alias) =>
      alias.split(';'),
    ),
    births: element
      .all('INDIVIDUAL_DATE_OF_BIRTH')
      .flatMap((birth) =>
        birthsIn(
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

export function readUn(name: string, content: Buffer): ParsedList {
  const [list] = readXml({ name, content, contentType: 'application/xml' }).all('CONSOLIDATED_LIST');
  if (!list) throw new Unreadable('it has no CONSOLIDATED_LIST element');
  return {
    entries: [
      ...list.all('INDIVIDUALS/INDIVIDUAL').map((element, at) => entryFrom(element, 'INDIVIDUAL', at + 1)),
      ...list.all('ENTITIES/ENTITY').map((element, at) => entryFrom(element, 'ENTITY', at + 1)),
    ],
    publishedOn: birthsIn(list.attribute('dateGenerated')).find((date) => date.length === 10) ?? null,
  };
}
