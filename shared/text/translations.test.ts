// The compiler insists on two strings. This insists that the second is Chinese, and has no blank that nobody fills.
import { readdirSync, readFileSync } from 'node:fs';
import ts from 'typescript';
import { expect, test } from 'vitest';

const ROOT = new URL('../../', import.meta.url);
const TAKES_TEXT = /^(defineText|defineRefusals|say)$/;
const HOLDS_TEXT = /^(label|text|subject|body)$/;
const HAN = /\p{Script=Han}/u;

const blanksIn = (text) => text.match(/\{\{\w+\}\}/g) ?? [];
const wordsIn = (text) => text.replace(/\{\{\w+\}\}/g, '');
const isPair = (nodes) => nodes.length === 2 && nodes.every(ts.isStringLiteralLike);

/** Whether a pair of strings stands where the code expects a `Text`. */
function isDeclaredText(node) {
  if (ts.isPropertyAssignment(node.parent) && HOLDS_TEXT.test(node.parent.name.getText())) return true;
  for (let outer = node.parent; outer && !ts.isFunctionLike(outer); outer = outer.parent) {
    if (ts.isCallExpression(outer)) return TAKES_TEXT.test(outer.expression.getText());
    if (outer.type && /\b(Text|Wording)\b/.test(outer.type.getText())) return true;
  }
  return false;
}

function textsIn(source, name = 'sample.ts') {
  const texts = [];
  (function visit(node) {
    if (ts.isCallExpression(node) && node.expression.getText() === 'rule' && isPair(node.arguments))
      texts.push(node.arguments.map((each) => each.text));
    if (
      ts.isArrayLiteralExpression(node) &&
      isPair(node.elements) &&
      (isDeclaredText(node) || node.elements.some((each) => HAN.test(each.text)))
    )
      texts.push(node.elements.map((each) => each.text));
    ts.forEachChild(node, visit);
  })(ts.createSourceFile(name, source, ts.ScriptTarget.Latest, true));
  return texts;
}

/** A name such as PayID or IBAN, which has no word of ordinary English in it, is the same in both languages. */
function lacksChinese([english, chinese]) {
  const isOnlyNames = !/\b[A-Za-z]?[a-z]{3,}\b/.test(wordsIn(english));
  const hasUnknownBlank = blanksIn(chinese).some((blank) => !english.includes(blank));
  return hasUnknownBlank || !(HAN.test(chinese) || (isOnlyNames && chinese !== ''));
}

test('every client message has its zh-CN text', () => {
  const texts = ['shared', 'gateway', 'console'].flatMap((folder) =>
    readdirSync(new URL(folder, ROOT), { recursive: true })
      .filter((path) => /(?<!\.test)\.tsx?$/.test(path))
      .flatMap((path) =>
        textsIn(readFileSync(new URL(`${folder}/${path}`, ROOT), 'utf8'), path).map((text) => [
          ...text,
          `${folder}/${path}`,
        ]),
      ),
  );
  expect(texts.length).toBeGreaterThan(1000);
  expect(texts.filter(lacksChinese)).toEqual([]);
});

test.each([
  "defineText('a', { pay: ['Pay now', ''] })",
  "defineRefusals({ no: { status: 409, text: ['Too late', 'Too late'] } })",
  "const SENT: Text = ['We sent {{amount}}', '已汇出 {{amuont}}']",
  "const NEWS = { sent: ['Sent', 'Sent'] } satisfies Record<string, Text>",
  "rule('Enter a name', 'TODO')",
  "const screen = { menu: { label: ['Help', ''] } }",
])('%s would be caught', (source) => {
  expect(textsIn(source).filter(lacksChinese)).toHaveLength(1);
});
