// Reads a set of XSD files, and validates against it. The validator sees only these files, and has no network.
import { memoryPages, validateXML } from 'xmllint-wasm';
import { decodeText } from '#gateway/platform/files/decode';
import { Unreadable } from '#gateway/platform/files/table/table';
import { unzip } from '#gateway/platform/files/unzip';

interface SchemaFile {
  readonly name: string;
  readonly text: string;
}

export interface Schema {
  /** The one that declares the report is first. Each refers to the others by their places here. */
  readonly files: SchemaFile[];
  readonly uncheckedAssertions: number;
}

export interface Problem {
  readonly line: number;
  readonly message: string;
}

const [MAX_FILES, MAX_TOTAL_CHARS, MAX_MESSAGE_CHARS] = [100, 9_000_000, 300];
const ATTRIBUTES = String.raw`(?:\s+[\w:.-]+\s*=\s*(?:"[^"]*"|'[^']*'))*\s*`;
const LOCATION = /(<(?:[\w.-]+:)?(?:include|import|redefine)\s[^>]*?schemaLocation\s*=\s*)(["'])(.*?)\2/g;
/** XSD 1.1 added these, and the validator knows only 1.0. */
const ASSERTION = new RegExp(
  String.raw`<((?:[\w.-]+:)?assert(?:ion)?)${ATTRIBUTES}(?:/>|>[^]*?</\1\s*>)`,
  'g',
);

const placeOf = (at: number) => `part${at}.xsd`;
const baseNameOf = (path: string) =>
  (path.split(/[\\/]/).at(-1) ?? '').replaceAll('%20', ' ').replace(/\.xsd\.xml$/i, '.xsd');
const linesOf = (text: string) => text.replace(/[^\n]/g, '');

function unpacked(name: string, content: Buffer): [string, Uint8Array][] {
  if (content.toString('latin1', 0, 2) !== 'PK') return [[name, content]];
  try {
    return Object.entries(
      unzip(content, (each) => /\.xsd$/i.test(each) && !baseNameOf(each).startsWith('.')),
    );
  } catch (error) {
    throw error instanceof Unreadable ? error : new Unreadable(`${name} is damaged`);
  }
}

/** Once decoded, its declared encoding no longer holds. A comment may hold an include that is switched off. */
function fileOf([path, bytes]: [string, Uint8Array]): SchemaFile {
  const name = baseNameOf(path);
  const text = decodeText(Buffer.from(bytes)).replace(/^\s*<\?xml[^>]*>|<!--[^]*?-->/g, linesOf);
  if (/<!(DOCTYPE|ENTITY)/i.test(text))
    throw new Unreadable(`${name} declares a document type, which is not accepted`);
  if (!/^\s*(<\?[^>]*>\s*)*<([\w.-]+:)?schema\s/.test(text) || text.includes('\0'))
    throw new Unreadable(`${name} is not an XSD`);
  return { name, text };
}

/** From the first, through each include. A location is matched by its file name alone, whatever folder or site it names. */
function linked(main: SchemaFile, all: readonly SchemaFile[]): SchemaFile[] {
  const [reached, files]: [SchemaFile[], SchemaFile[]] = [[main], []];
  for (const { name, text } of reached) {
    const local = text.replace(LOCATION, (_, start: string, __, location: string) => {
      const wanted = baseNameOf(location);
      const [found, another] = all.filter((file) => file.name.toLowerCase() === wanted.toLowerCase());
      if (!found) throw new Unreadable(`${name} needs ${wanted.slice(0, 80)}, so upload that with it`);
      if (another && another.text !== found.text)
        throw new Unreadable(`two different files are named ${found.name}`);
      if (!reached.includes(found)) reached.push(found);
      return `${start}"${placeOf(reached.indexOf(found))}"`;
    });
    files.push({ name, text: local });
  }
  return files;
}

export async function validate(xml: string, files: readonly SchemaFile[]): Promise<Problem[]> {
  const inputs = files.map(({ text }, at) => ({ fileName: placeOf(at), contents: text }));
  const { valid, errors } = await validateXML({
    xml: { fileName: 'report.xml', contents: xml },
    schema: inputs.slice(0, 1),
    preload: inputs.slice(1),
    maxMemoryPages: 256 * memoryPages.MiB,
  }).catch((error: unknown) => {
    const [cause = ''] = (error instanceof Error ? error.message : '').split('\n');
    const named = cause.replace(/part(\d+)\.xsd/g, (_, at: string) => files[Number(at)]?.name ?? '');
    throw new Unreadable(`the validator refuses the schema (${plainly(named)})`);
  });
  const problems = errors.flatMap(({ loc, message }) =>
    loc ? { line: loc.lineNumber, message: plainly(message) } : [],
  );
  return valid || problems.length > 0
    ? problems
    : [{ line: 0, message: 'It fails, and the validator gives no cause.' }];
}

/** Without the validator's own name, or the namespace before each element. */
const plainly = (message: string) =>
  message.replace(/Schemas \w+ error : |\{[^{}\s']+\}(?=[\w-])/g, '').slice(0, MAX_MESSAGE_CHARS);

export async function schemaIn(
  uploads: readonly { name: string; content: Uint8Array }[],
  root: string,
): Promise<Schema> {
  const found = uploads.flatMap(({ name, content }) => unpacked(name, Buffer.from(content)));
  if (found.length > MAX_FILES) throw new Unreadable(`it has more than ${MAX_FILES} files`);
  const all = found.map(fileOf);
  const declares = new RegExp(String.raw`<([\w.-]+:)?element\s([^>]*\s)?name\s*=\s*["']${root}["']`);
  const [main, another] = all.filter(({ text }) => declares.test(text));
  if (!main) throw new Unreadable(`no file declares the element ${root}, so it is not this report's`);
  if (another)
    throw new Unreadable(`both ${main.name} and ${another.name} declare ${root}, so upload only one`);
  const whole = linked(main, all);
  if (whole.reduce((total, { text }) => total + text.length, 0) > MAX_TOTAL_CHARS)
    throw new Unreadable('it is over 9 MB');
  const files = whole.map(({ name, text }) => ({ name, text: text.replace(ASSERTION, linesOf) }));
  await validate(`<${root}/>`, files);
  return { files, uncheckedAssertions: whole.flatMap(({ text }) => text.match(ASSERTION) ?? []).length };
}
