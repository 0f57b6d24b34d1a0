import XMLBuilder from 'fast-xml-builder';
import { XMLParser, XMLValidator } from 'fast-xml-parser';
import { fileRefusals } from '#shared/files/contract';
import { decodeText } from './decode.js';
import type { FileContent } from './file.js';

const parser = new XMLParser({
  removeNSPrefix: true,
  ignoreAttributes: false,
  parseTagValue: false,
  htmlEntities: true,
  isArray: (_name, _path, _isLeaf, isAttribute) => !isAttribute,
});

/** An element, read by paths of local names such as `Rsn/Cd`. */
export class XmlElement {
  constructor(private readonly node: unknown) {}

  private field(name: string): unknown {
    return typeof this.node === 'object' && this.node !== null
      ? (this.node as Record<string, unknown>)[name]
      : undefined;
  }

  all(path: string): XmlElement[] {
    return path.split('/').reduce<XmlElement[]>(
      (parents, name) =>
        parents.flatMap((parent) => {
          const children = parent.field(name);
          return Array.isArray(children) ? children.map((child) => new XmlElement(child)) : [];
        }),
      [this],
    );
  }

  /** The elements of this name, at most `depth` levels down. */
  within(name: string, depth: number): XmlElement[] {
    if (depth === 0 || typeof this.node !== 'object' || this.node === null) return [];
    return Object.keys(this.node).flatMap((key) =>
      key === name ? this.all(key) : this.all(key).flatMap((child) => child.within(name, depth - 1)),
    );
  }

  attribute(name: string): string {
    const value = this.field(`@_${name}`);
    return typeof value === 'string' ? value : '';
  }

  /** The text of the first element at the path, or of this one. Empty when there is none. */
  text(path?: string): string {
    if (path !== undefined) return this.all(path)[0]?.text() ?? '';
    const text = typeof this.node === 'string' ? this.node : this.field('#text');
    return typeof text === 'string' ? text : '';
  }
}

/** No bank message has a document type, and refusing one rules out external and expanding entities. */
export function readXml({ name, content }: FileContent): XmlElement {
  const text = decodeText(content).trim();
  if (/<!(DOCTYPE|ENTITY)/i.test(text))
    throw fileRefusals.unreadableFile({ name, cause: 'it declares a document type, which is not accepted' });
  const verdict = XMLValidator.validate(text);
  if (verdict !== true)
    throw fileRefusals.unreadableFile({
      name,
      cause: `line ${verdict.err.line} is not well-formed XML (${verdict.err.msg.slice(0, 120)})`,
    });
  try {
    return new XmlElement(parser.parse(text));
  } catch (error) {
    throw fileRefusals.unreadableFile({
      name,
      cause: `it is not well-formed XML (${error instanceof Error ? error.message.slice(0, 120) : 'no cause given'})`,
    });
  }
}

const builder = new XMLBuilder({ format: true, ignoreAttributes: false });

/** XML has no way to write these, and one of them would spoil the whole file. */
const UNWRITABLE = /[^\t\n\r -\uD7FF\uE000-\uFFFD\u{10000}-\u{10FFFF}]/gu;

/** Keys are elements, `@_name` an attribute and `#text` the text beside attributes. An undefined value is left out. */
export function writeXml(document: object): Buffer {
  const elements = builder.build(document).replace(UNWRITABLE, ' ');
  return Buffer.from(`<?xml version="1.0" encoding="UTF-8"?>\n${elements}`);
}
