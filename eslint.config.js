import js from '@eslint/js';
import reactHooks from 'eslint-plugin-react-hooks';
import { defineConfig } from 'eslint/config';
import globals from 'globals';
import typescript from 'typescript-eslint';

const tests = ['tests/**/*.ts', '**/*.test.ts'];

export default defineConfig(
  { ignores: ['dist', '.cache', '.crossrate', 'test-results'] },
  { linterOptions: { noInlineConfig: true } },
  js.configs.recommended,
  { files: ['**/*.js', ...tests], languageOptions: { globals: globals.node } },
  { files: tests, extends: [typescript.configs.recommended] },
  {
    files: ['{shared,streams,gateway,console}/**/*.{ts,tsx}'],
    ignores: tests,
    extends: [typescript.configs.recommendedTypeChecked],
    languageOptions: { parserOptions: { project: ['gateway/tsconfig.json', 'console/tsconfig.json'] } },
    rules: {
      eqeqeq: 'error',
      '@typescript-eslint/no-non-null-assertion': 'error',
      '@typescript-eslint/switch-exhaustiveness-check': [
        'error',
        { considerDefaultExhaustiveForUnions: true },
      ],
      '@typescript-eslint/no-unused-vars': ['error', { ignoreRestSiblings: true, argsIgnorePattern: '^_' }],
      '@typescript-eslint/no-misused-promises': ['error', { checksVoidReturn: { attributes: false } }],
    },
  },
  {
    files: ['console/**/*.{ts,tsx}'],
    plugins: { 'react-hooks': reactHooks },
    rules: {
      'react-hooks/rules-of-hooks': 'error',
      'react-hooks/exhaustive-deps': 'error',
      'no-restricted-syntax': [
        'error',
        {
          selector: "LogicalExpression[operator!='&&'] > .left:has(CallExpression[callee.name='useAside'])",
          message: 'A default would show an unfinished or failed read as an answer. Use WhenLoaded.',
        },
      ],
    },
  },
);
