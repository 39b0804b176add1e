import { execFileSync } from 'node:child_process';
import { cpSync, rmSync, writeFileSync } from 'node:fs';
import { resolve, sep } from 'node:path';
import { fileURLToPath } from 'node:url';
import * as esbuild from 'esbuild';
import { build } from 'rolldown';
import { licenceNotices } from './licences.mjs';

process.chdir(fileURLToPath(new URL('..', import.meta.url)));
rmSync('dist', { recursive: true, force: true });

// The build of `yaml` for Node reads the environment at every token, and prints them all if LOG_TOKENS is set.
const alias = { yaml: resolve('node_modules/yaml/browser/index.js') };
const INPUT = { platform: 'node', transform: { target: 'node20' }, resolve: { mainFields: ['module', 'main'], alias } };
// CommonJS loads sooner than ES modules, and a server waits for that.
const OUTPUT = { format: 'cjs', strict: true, minify: true, comments: false, dynamicImportInCjs: false };

// Where the source calls `require`, it needs a large library rarely and synchronously. That library gets a file of
// its own, so that other runs do not even parse it.
const lazyLibraries = new Map();
const splitOffRequires = {
  name: 'split-off-requires',
  resolveId(library, importer, { kind }) {
    if (kind !== 'require-call' || !importer.startsWith(resolve('src') + sep)) return undefined;
    const file = `lazy-${library.replace(/\W+/g, '-')}.cjs`;
    lazyLibraries.set(file, library);
    return { id: `./${file}`, external: true };
  },
};

const main = await build({
  ...INPUT,
  input: { cli: 'src/cli/main.ts', index: 'src/index.ts', supervisor: 'src/sandbox/supervisor/main.ts' },
  plugins: [splitOffRequires],
  output: { ...OUTPUT, dir: 'dist' },
});
writeFileSync('dist/package.json', '{ "type": "commonjs" }\n');

const lazy = await Promise.all(
  Array.from(lazyLibraries, ([file, library]) => {
    const entry = {
      name: 'entry',
      resolveId: (id) => (id === file ? resolve(file) : undefined),
      load: (id) => (id === resolve(file) ? `module.exports = require(${JSON.stringify(library)});` : undefined),
    };
    return build({ ...INPUT, input: file, plugins: [entry], output: { ...OUTPUT, file: `dist/${file}` } });
  }),
);

// The HTML reporter reads these when it runs, and writes them into its page.
const pageFiles = ['src/report/html/page.js', 'src/report/html/page.css'];
await esbuild.build({ entryPoints: pageFiles, outdir: 'dist', format: 'esm', minify: true, logLevel: 'warning' });

const bundledFiles = [main, ...lazy].flatMap(({ output }) => output.flatMap(({ moduleIds }) => moduleIds));
writeFileSync('dist/THIRD-PARTY-LICENSES.txt', licenceNotices(bundledFiles.map((file) => file.replaceAll(sep, '/'))));

// Only the files that the entry's own declarations refer to are public.
const PUBLIC_TYPES = [
  'index',
  'core/json',
  'core/report',
  'core/report-types',
  'engine/options',
  'library/types',
  'rules/plugin',
  'session/outcome',
  'surface/declared',
];
const declarationsOnly = ['--declaration', '--emitDeclarationOnly', '--noCheck', '--outDir', 'dist/all-types'];
execFileSync(process.execPath, ['node_modules/typescript/bin/tsc', ...declarationsOnly], { stdio: 'inherit' });
for (const name of PUBLIC_TYPES) cpSync(`dist/all-types/${name}.d.ts`, `dist/types/${name}.d.ts`);
rmSync('dist/all-types', { recursive: true });

// The library is an ES module all the same, so that it has no default export.
const libraryExports = main.output.find(({ fileName }) => fileName === 'index.js').exports.join(', ');
writeFileSync('dist/index.mjs', `export { ${libraryExports} } from './index.js';\n`);
writeFileSync('dist/types/package.json', '{ "type": "module" }\n');
