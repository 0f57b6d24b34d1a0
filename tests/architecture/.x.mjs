// Reads from the gateway's source which module declares each table, and which files read or write it.
import ts from 'typescript';

const WRITING_CALLS = ['insertInto', 'updateTable', 'deleteFrom', 'mergeInto'];
const READING_CALLS = /^(selectFrom|from|using|table|\w+Join)$/;
const IN_RAW_SQL =
  /\b(insert\s+into|delete\s+from|(?<!for\s+|do\s+)update|truncate|from|join|,)\s+(?:only\s+)?([a-z_]+)\b(?![.(])/g;

export const snakeCase = (name) => name.replace(/[A-Z]/g, (letter) => `_${letter.toLowerCase()}`);

function tableIn(literal) {
  return ts.isStringLiteralLike(literal) ? [snakeCase(literal.text.split(' ')[0])] : [];
}

function usesAt(node) {
  if (ts.isCallExpression(node) && ts.isPropertyAccessExpression(node.expression) && node.arguments[0]) {
    const [method, [first]] = [node.expression.name.text, node.arguments];
    const writes = WRITING_CALLS.includes(method);
    if (!writes && !READING_CALLS.test(method)) return [];
    return (ts.isArrayLiteralExpression(first) ? first.elements : [first])
      .flatMap(tableIn)
      .map((table) => ({ table, writes }));
  }
  // A record store writes the table that it is given.
  if (ts.isPropertyAssignment(node) && node.name.getText() === 'table')
    return tableIn(node.initializer).map((table) => ({ table, writes: true }));
  if (ts.isTaggedTemplateExpression(node) && node.tag.getText() === 'sql') {
    const { template } = node;
    const parts = ts.isTemplateExpression(template)
      ? [template.head, ...template.templateSpans.map(({ literal }) => literal)]
      : [template];
    return [
      ...parts
        .map(({ text }) => text)
        .join('?')
        .matchAll(IN_RAW_SQL),
    ].map(([, verb, table]) => ({ table, writes: /^(insert|delete|update|truncate)/.test(verb) }));
  }
  return [];
}

export function scan(file, text) {
  const [declared, uses] = [[], []];
  function visit(node) {
    if (ts.isInterfaceDeclaration(node) && node.name.text === 'Tables')
      declared.push(...node.members.map(({ name }) => snakeCase(name.getText())));
    uses.push(...usesAt(node));
    ts.forEachChild(node, visit);
  }
  visit(ts.createSourceFile(file, text, ts.ScriptTarget.Latest, true));
  return { declared, uses };
}
