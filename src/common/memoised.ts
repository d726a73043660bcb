interface Keeping<Argument> {
  /** Past this many results, all are forgotten. */
  most?: number;
  /** For arguments that come as copies. */
  keyOf?: (argument: Argument) => unknown;
}

/** For a pure function whose arguments come again, such as names in every row. Callers must not change a result. */
export function memoised<Argument, Result>(
  compute: (argument: Argument) => Result,
  { most = 5000, keyOf }: Keeping<Argument> = {},
): (argument: Argument) => Result {
  const known = new Map<unknown, Result>();
  return (argument) => {
    const key = keyOf ? keyOf(argument) : argument;
    if (known.has(key)) return known.get(key)!;
    if (known.size === most) known.clear();
    const result = compute(argument);
    known.set(key, result);
    return result;
  };
}
