/** The outcome of `work`, or `undefined` once `ms` have passed. No timer is left behind. */
export function within<Value>(ms: number, work: Promise<Value>): Promise<Value | undefined> {
  return new Promise((resolve, reject) => {
    const cancel = after(ms, () => resolve(undefined));
    work.then(resolve, reject).finally(cancel);
  });
}

/** Fires with the first of those signals that are given. */
export function anySignal(...signals: readonly (AbortSignal | undefined)[]): AbortSignal {
  return AbortSignal.any(signals.filter((signal) => signal !== undefined));
}

const LONGEST_TIMER_MS = 2 ** 31 - 1;

/**
 * Runs `action` after `ms` and returns a way to cancel it. Input that is already waiting is read first, so the
 * runner's own work never makes a server look late.
 */
export function after(ms: number, action: () => void): () => void {
  let immediate: NodeJS.Immediate | undefined;
  const timer = setTimeout(
    () => {
      immediate = setImmediate(action);
    },
    Math.min(ms, LONGEST_TIMER_MS),
  );
  return () => {
    clearTimeout(timer);
    clearImmediate(immediate);
  };
}
