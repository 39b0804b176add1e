const RESULTS = Symbol('results');

/** The object itself, and then what each function gave for it. */
type Results = [owner: object, ...values: unknown[]];

let slotsTaken = 0;

/** Stores a function's result on its argument. That is quicker than a map, and the result is freed with the argument. */
export function memoized<Key extends object, Value>(compute: (key: Key) => Value): (key: Key) => Value {
  const slot = ++slotsTaken;
  return (key: Key & { [RESULTS]?: Results }) => {
    let results = key[RESULTS];
    // A copy made by spreading carries the results of its original.
    if (results?.[0] !== key) {
      results = [key];
      key[RESULTS] = results;
    }
    if (!(slot in results)) results[slot] = compute(key);
    return results[slot] as Value;
  };
}
