import {defineConfig} from 'oxlint';

/** What each folder may not import: data flows one way, and a folder knows only those before it. */
const unknownTo = {
  'src/protocol': ['store', 'view', 'element', 'transport', 'format', 'chat', 'agent', 'cli', 'compile'],
  'src/compile': ['store', 'view', 'element', 'transport', 'format', 'chat', 'agent', 'cli'],
  'src/format': ['store', 'view', 'element', 'transport', 'chat', 'agent', 'cli'],
  'src/transport': ['store', 'view', 'element', 'chat', 'agent', 'cli'],
  'src/store': ['view', 'element', 'transport', 'format', 'chat', 'agent', 'cli'],
  'src/view': ['element', 'transport', 'format', 'chat', 'agent', 'cli'],
  'src/element': ['chat', 'agent', 'cli'],
  'src/agent': ['view', 'element', 'transport', 'chat', 'cli'],
  catalog: ['store', 'element', 'transport', 'format', 'chat', 'agent', 'cli'],
};

const importDirections = Object.entries(unknownTo).map(([folder, others]) => ({
  files: [`${folder}/**/*.ts`],
  rules: {
    'no-restricted-imports': [
      'error',
      {patterns: [{regex: `\\.\\./(src/)?(${others.join('|')})/`, message: 'See docs/architecture.md.'}]},
    ],
  },
}));

export default defineConfig({
  ignorePatterns: ['dist', '**/*.generated.{js,ts}'],
  plugins: ['eslint', 'typescript', 'import', 'oxc'],
  categories: {correctness: 'error'},
  env: {browser: true, node: true, mocha: true, es2026: true},
  globals: {A2UI: 'readonly'},
  rules: {
    'import/no-cycle': ['error', {ignoreTypes: false}],
    'no-undef': 'error',
    'prefer-const': ['error', {destructuring: 'all'}],
    'typescript/no-explicit-any': 'error',
  },
  overrides: [
    {
      files: ['src/**/*.ts', 'catalog/**/*.ts'],
      rules: {
        'typescript/explicit-module-boundary-types': 'error',
        'no-restricted-properties': [
          'error',
          ...['innerHTML', 'outerHTML', 'insertAdjacentHTML', 'cssText'].map((property) => ({
            property,
            message: 'Agent text stays text: build nodes instead.',
          })),
        ],
      },
    },
    // Their functions run in a page, among its globals.
    {files: ['test/**/*.page.test.js', 'test/bench/**'], rules: {'no-undef': 'off'}},
    ...importDirections,
  ],
});
