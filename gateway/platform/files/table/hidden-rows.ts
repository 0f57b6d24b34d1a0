// The rows that a workbook holds but keeps from its reader's eye. The workbook reader does not tell them from the rest.
import { parseXml } from './xml.js';

const isOn = (flag: string | undefined) => flag === '1' || flag === 'true';

/** The styles whose font is struck through. */
export function struckStylesOf(stylesXml: string): Set<number> {
  const [styles] = parseXml(stylesXml).styleSheet ?? [];
  const isStruck = (styles?.fonts?.[0]?.font ?? []).map(({ strike }) =>
    strike?.some((each) => isOn(each['@_val'] ?? '1')),
  );
  return new Set(
    (styles?.cellXfs?.[0]?.xf ?? []).flatMap((style, index) =>
      isStruck[Number(style['@_fontId'])] ? index : [],
    ),
  );
}

/** Hidden, filtered out, collapsed, of no height, or with a filled cell that is struck through. */
export function hiddenLinesOf(sheetXml: string, struckStyles: ReadonlySet<number>): Set<number> {
  const tags = struckStyles.size > 0 ? /<(?:\w+:)?(row|c)\b([^<>]*)>/g : /<(?:\w+:)?(row)\b([^<>]*)>/g;
  const lines = new Set<number>();
  let line = 0;
  for (const [, tag, attributes = ''] of sheetXml.matchAll(tags)) {
    const given = (name: string) => new RegExp(`\\s${name}=["']([^"']*)`).exec(attributes)?.[1];
    if (tag === 'row') line = Number(given('r') ?? line + 1);
    const isHidden =
      tag === 'row'
        ? isOn(given('hidden')) || Number(given('ht')) < 1
        : !attributes.endsWith('/') && struckStyles.has(Number(given('s')));
    if (isHidden) lines.add(line);
  }
  return lines;
}

/** By name, each sheet's file and whether the whole of it is hidden. */
export function sheetsOf(workbookXml: string, relationsXml: string) {
  const relations = parseXml(relationsXml).Relationships?.[0]?.Relationship ?? [];
  const targets = new Map(relations.map((each) => [each['@_Id'], each['@_Target'] ?? '']));
  return new Map(
    (parseXml(workbookXml).workbook?.[0]?.sheets?.[0]?.sheet ?? []).map((sheet) => {
      const target = targets.get(sheet['@_id']) ?? '';
      const part = target.startsWith('/') ? target.slice(1) : `xl/${target}`;
      return [sheet['@_name'], { part, isHidden: /hidden/i.test(sheet['@_state'] ?? '') }];
    }),
  );
}
