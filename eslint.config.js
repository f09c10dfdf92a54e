import js from '@eslint/js';
import globals from 'globals';
import ts from 'typescript-eslint';

/** What each folder may not import: data flows one way, and a folder knows only those before it. */
const unknownTo = {
  'src/protocol': ['store', 'view', 'element', 'transport', 'format', 'agent', 'cli', 'compile'],
  'src/compile': ['store', 'view', 'element', 'transport', 'format', 'agent', 'cli'],
  'src/format': ['store', 'view', 'element', 'transport', 'agent', 'cli'],
  'src/transport': ['store', 'view', 'element', 'agent', 'cli'],
  'src/store': ['view', 'element', 'transport', 'format', 'agent', 'cli'],
  'src/view': ['element', 'transport', 'format', 'agent', 'cli'],
  'src/agent': ['view', 'element', 'transport', 'cli'],
  catalog: ['store', 'element', 'transport', 'format', 'agent', 'cli'],
};

export default ts.config(
  {ignores: ['dist', '**/node_modules', '**/*.generated.js']},
  js.configs.recommended,
  ts.configs.recommended,
  {languageOptions: {globals: {...globals.browser, ...globals.node, ...globals.mocha, A2UI: 'readonly'}}},
  {
    files: ['src/**/*.ts', 'catalog/**/*.ts'],
    rules: {
      '@typescript-eslint/explicit-module-boundary-types': 'error',
      'no-restricted-properties': [
        'error',
        ...['innerHTML', 'outerHTML', 'insertAdjacentHTML', 'cssText'].map((property) => ({
          property,
          message: 'Agent text stays text: build nodes instead.',
        })),
      ],
    },
  },
  Object.entries(unknownTo).map(([folder, others]) => ({
    files: [`${folder}/**/*.ts`],
    rules: {
      'no-restricted-imports': [
        'error',
        {patterns: [{regex: `\\.\\./(src/)?(${others.join('|')})/`, message: 'See docs/architecture.md.'}]},
      ],
    },
  })),
);
