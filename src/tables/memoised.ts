const MOST_KEPT = 5000;

/** For pure functions of names, which come again in every row or file. Callers must not change a result. */
export function memoised<Key, Result>(compute: (key: Key) => Result): (key: Key) => Result {
  const known = new Map<Key, Result>();
  return (key) => {
    if (known.has(key)) return known.get(key)!;
    if (known.size === MOST_KEPT) known.clear();
    const result = compute(key);
    known.set(key, result);
    return result;
  };
}
