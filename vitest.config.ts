import { availableParallelism } from 'node:os';
import { defineConfig } from 'vitest/config';

// `--mode system` runs the tests that need Python, a browser or the sandbox's programs. `.ci/run` installs those.
const SYSTEM_TESTS = 'test/system/**/*.test.ts';

export default defineConfig(({ mode }) => ({
  test: {
    include: mode === 'system' ? [SYSTEM_TESTS] : ['{test,examples}/**/*.test.ts'],
    exclude: mode === 'system' ? [] : [SYSTEM_TESTS, '**/node_modules/**'],
    globalSetup: 'test/support/global-setup.ts',
    // Most tests start real processes. The limit only ends a hang; speed is measured in bench/.
    testTimeout: 120_000,
    hookTimeout: 120_000,
    // The source keeps no state of a run in its modules, so the test files can share them.
    isolate: false,
    // Many tests wait out a timeout, and meanwhile others can use the cores.
    maxWorkers: mode === 'system' ? '100%' : availableParallelism() + 2,
    maxConcurrency: 2,
  },
}));
