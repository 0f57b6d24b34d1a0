import { XMLParser } from 'fast-xml-parser';

type Attribute = 'numFmtId' | 'formatCode' | 'fontId' | 'val' | 'name' | 'state' | 'id' | 'Id' | 'Target';
type Element = Partial<Record<string, Element[]>> & Partial<Record<`@_${Attribute}`, string>>;

const parser = new XMLParser({
  removeNSPrefix: true,
  ignoreAttributes: false,
  htmlEntities: true,
  trimValues: false,
  // Or an empty element is a string, whose own methods (`strike`, `sub`) would pass for its children.
  alwaysCreateTextNode: true,
  isArray: (_name, _path, _isLeaf, isAttribute) => !isAttribute,
});

/** For a workbook's small parts. Its sheets are too large for this. */
export const parseXml = (xml: string) => parser.parse(xml) as Element;
