// Paths are relative to the top of the repository, where `npm run lint` starts ESLint.
import js from '@eslint/js'
import globals from 'globals'

export default [
  { ignores: ['dist/', 'bridge/plugin/plugin.mjs', 'bridge/plugin/client.js'] },
  js.configs.recommended,
  {
    rules: {
      eqeqeq: ['error', 'smart'],
      'no-implied-eval': 'error',
      'no-var': 'error',
      'prefer-const': 'error',
    },
  },
  { files: ['**/*.mjs'], languageOptions: { globals: globals.nodeBuiltin } },
  { files: ['**/*.cjs'], languageOptions: { globals: globals.node } },
  { files: ['**/*.js'], languageOptions: { globals: globals.browser } },
]
