import { availableParallelism } from 'node:os';
import { defineConfig } from 'vitest/config';
import { BaseSequencer } from 'vitest/node';

// `--mode system` runs the tests that need Python, a browser or the sandbox's programs. `.ci/run` installs those.
const SYSTEM_TESTS = 'test/system/**/*.test.ts';

/** Vitest starts the largest files first. These are small but slow, and would be left to run alone at the end. */
const SLOW = /\/(?:examples|hostile|runs|removed-guards|regression|real-servers|slow-start|errors)\.test\.ts$/;

class SlowFirst extends BaseSequencer {
  async sort(files) {
    const rankOf = ({ moduleId }) => Number(!SLOW.test(moduleId));
    return (await super.sort(files)).toSorted((left, right) => rankOf(left) - rankOf(right));
  }
}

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
    maxWorkers: availableParallelism() + (mode === 'system' ? 0 : 2),
    maxConcurrency: 2,
    sequence: { sequencer: SlowFirst },
  },
}));
