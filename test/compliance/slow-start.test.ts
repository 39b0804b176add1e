import { expect, it } from 'vitest';
import { runConfig } from '../support/cli.js';
import { scriptedServer } from '../support/scripted.js';

/** The first process takes `firstMs` to start, and any later one a minute. */
const start = ({ script }) => {
  const [{ existsSync, writeFileSync }, marker] = [process.getBuiltinModule('fs'), `${process.argv[1]}.started`];
  Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, existsSync(marker) ? 60_000 : script.firstMs);
  writeFileSync(marker, '');
};

// A first start counts as slow from half of `connect_ms`, so each case has five seconds to spare on a busy machine.
it.concurrent.each([
  [0, 'fail'],
  [5000, 'skip'],
])('after a first start of %i ms in 10,000, one that times out is a %s', async (firstMs, status) => {
  const { server } = await scriptedServer({ start, firstMs });
  const config = { server: { ...server, protocol: '2025-11-25' }, timeouts: { connect_ms: 10_000 } };
  const { report } = await runConfig(config, { args: ['--only', 'compliance/reconnect'] });
  expect(report.results.filter(({ id }) => id === 'compliance/reconnect')).toMatchObject([{ status }]);
});
