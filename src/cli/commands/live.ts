import { setImmediate } from 'node:timers/promises';
import type { CheckResult } from '../../core/report.js';
import { checkLive } from '../../engine/commands/live.js';
import type { LiveCommand } from '../../engine/options.js';
import { preloadReporter } from '../../report/index.js';
import type { Flags } from '../flags.js';
import { interruptible } from '../interruption.js';
import { loadServers } from '../load.js';
import { outputsOf } from '../outputs.js';
import { hideInMessages, printNote } from '../print.js';
import { progressDisplay } from '../progress.js';
import { tuneV8 } from '../tune-v8.js';

/** `run`, `baseline`, and `diff` against a live server. */
export async function liveCommand(command: LiveCommand, flags: Flags): Promise<number> {
  tuneV8();
  const outputs = outputsOf(flags);
  const config = await loadServers(command, flags);
  hideInMessages(config.secrets);
  const progress = progressDisplay();
  return interruptible(async (signal) => {
    const options = {
      ...flags,
      cases: flags.case,
      tags: flags.tag,
      tools: flags.tool,
      signal,
      onProgress: progress.show,
      onUnfinishedCleanUp: ({ server, message }: CheckResult): void => {
        progress.clear();
        printNote(config.servers.length > 1 ? `${server}: ${message}` : message);
      },
    };
    // The reporters are loaded a tick later, so that they do not delay the server's start.
    const loading = setImmediate().then(() =>
      Promise.all([
        import('../deliver.js'),
        import('../rerun.js'),
        ...outputs.map(({ format }) => preloadReporter(format)),
      ]),
    );
    const [report, [{ deliver }, { rerunCommand }]] = await Promise.all([
      checkLive(command, config, options).finally(progress.clear),
      loading,
    ]);
    return deliver(report, outputs, flags, rerunCommand(report, flags, config));
  });
}
