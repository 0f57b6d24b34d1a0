// Reads from a source file which tables it declares, which it reads or writes, and what it imports.
import ts from 'typescript';

const WRITING_CALLS = /^(insertInto|updateTable|deleteFrom|mergeInto)$/;
const READING_CALLS = /^(selectFrom|from|using|table|\w+Join)$/;
const WRITING_WORDS = /^(insert|delete|update|truncate|merge)/;
const IN_RAW_SQL =
  /(\b(?:(?:insert|merge)\s+into|delete\s+from|(?<!for\s+|do\s+|key\s+)update|truncate|from|join|using)\s|,)\s*([a-z_]+\b(?![.(])|\?)/g;

/** Stands for a name that is only known when the code runs. */
const COMPUTED = '?';

const snakeCase = (name) => name.replace(/[A-Z]/g, (letter) => `_${letter.toLowerCase()}`);
const tableIn = (node) => (ts.isStringLiteralLike(node) ? snakeCase(node.text.split(' ')[0]) : COMPUTED);

function usesAt(node) {
  if (ts.isCallExpression(node) && ts.isPropertyAccessExpression(node.expression) && node.arguments[0]) {
    const [method, [first]] = [node.expression.name.text, node.arguments];
    const writes = WRITING_CALLS.test(method);
    if (!writes && !READING_CALLS.test(method)) return [];
    const named = ts.isArrayLiteralExpression(first) ? first.elements : [first];
    return named.map((each) => ({ table: tableIn(each), writes }));
  }
  // The platform's helpers write the table that they are given.
  if (ts.isPropertyAssignment(node) && node.name.getText() === 'table')
    return [{ table: tableIn(node.initializer), writes: true }];
  if (ts.isTaggedTemplateExpression(node) && node.tag.getText() === 'sql') {
    const { template } = node;
    const parts = ts.isTemplateExpression(template)
      ? [template.head, ...template.templateSpans.map(({ literal }) => literal)]
      : [template];
    const text = parts.map((part) => part.text).join(COMPUTED);
    return [...text.toLowerCase().matchAll(IN_RAW_SQL)].map(([, verb, table]) => ({
      table,
      writes: WRITING_WORDS.test(verb),
    }));
  }
  return [];
}

/** A file that writes to a computed name is taken to write every table that it names in a string or a constant's key. */
export function scan(text) {
  const [declared, uses, imports, words] = [[], [], [], []];
  function visit(node) {
    if (ts.isInterfaceDeclaration(node) && node.name.text === 'Tables')
      return void declared.push(...node.members.map(({ name }) => snakeCase(name.getText())));
    if (ts.isImportDeclaration(node) || ts.isExportDeclaration(node))
      return void (node.moduleSpecifier && imports.push(node.moduleSpecifier.text));
    if (ts.isStringLiteralLike(node)) words.push(snakeCase(node.text));
    if (ts.isPropertyAssignment(node) && ts.isVariableDeclaration(node.parent.parent))
      words.push(snakeCase(node.name.getText()));
    uses.push(...usesAt(node));
    ts.forEachChild(node, visit);
  }
  visit(ts.createSourceFile('source.ts', text, ts.ScriptTarget.Latest, true));
  if (uses.some(({ table, writes }) => writes && table === COMPUTED))
    uses.push(...words.map((table) => ({ table, writes: true })));
  return { declared, uses, imports };
}
