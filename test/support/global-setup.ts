import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';

export default function setup({ provide, config }) {
  const isSystem = config.include.some((pattern) => pattern.startsWith('test/system'));
  const scratchRoot = mkdtempSync(join(tmpdir(), 'mcpward-test-'));
  // No test reads or writes the developer's own logins or lab.
  Object.assign(process.env, {
    XDG_CONFIG_HOME: join(scratchRoot, 'config'),
    XDG_DATA_HOME: join(scratchRoot, 'data'),
  });
  // Node 20 parses these at every start, which can treble its time, and the tests reach only loopback.
  if (!isSystem) delete process.env.NODE_EXTRA_CA_CERTS;
  provide('scratchRoot', scratchRoot);
  return () => {
    rmSync(scratchRoot, { recursive: true, force: true });
    if (isSystem) return;
    console.log('Skipped: the tests of the sandbox, and the others in test/system. `npm run test:system` runs them.');
  };
}
