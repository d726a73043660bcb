import { test } from "vitest";
import { textFile } from "../../../tests/lab";
import {
  curve,
  each,
  expectTruth,
  HEADER,
  perCurve,
  perSpecimen,
  PK1,
  PROTOCOLS,
  read,
  SHARES,
  SPECIMENS,
  stacked,
  usual,
} from "../../../tests/layouts";

test.each([
  ["stacked with no label", perSpecimen((s) => [HEADER, ...stacked(s)])],
  ["stacked under titles", perSpecimen((s) => [HEADER, ...stacked(s, (p) => ["", [PROTOCOLS[p]]])])],
  [
    "stacked under titles and headers",
    perSpecimen((s) => stacked(s, (p) => [`# Protocol ${PROTOCOLS[p]}`, HEADER])),
  ],
  [
    "stacked with a label on the first row of each",
    perSpecimen((s) => [
      ["Test", ...HEADER],
      ...[0, 1, 2].flatMap((p) => curve(s, p).map((point, at) => [at ? "" : PROTOCOLS[p], ...point])),
    ]),
  ],
  ["listed from peak to slack", each((s, p) => textFile(usual(s, p), [HEADER, ...curve(s, p).reverse()]))],
  [
    "loaded and unloaded twice",
    each((s, p) =>
      textFile(usual(s, p), [
        HEADER,
        ...[1.2, 1].flatMap((share) => [
          ...curve(s, p).map(([x, y, ...load]) => [x, y, ...load.map((value) => share * value)]),
          ...curve(s, p)
            .reverse()
            .slice(1, -1)
            .map(([x, y, ...load]) => [x, y, ...load.map((value) => 0.7 * value)]),
        ]),
      ]),
    ),
  ],
  [
    "one long table, sorted by point",
    [
      textFile("d/long.csv", [
        ["Sample", "Loading ratio", "Point", ...HEADER],
        ...curve(0, 0).flatMap((_, at) =>
          each((s, p) => [s + 1, SHARES[p].join(":"), at, ...curve(s, p)[at]]),
        ),
      ]),
    ],
  ],
  [
    "a column of no known name tells the specimens of one heart apart",
    [
      textFile("long.csv", [
        ["Sample", "Leaflet", "Protocol", ...HEADER],
        ...each((s, p) =>
          curve(s, p).map((point) => [
            s < 2 ? "A" : "B",
            s % 2 ? "anterior" : "posterior",
            PROTOCOLS[p],
            ...point,
          ]),
        ).flat(),
      ]),
    ],
  ],
  [
    "a column of no known name labels protocols in any order",
    perSpecimen((s) => [
      ["Tx:Ty", ...HEADER],
      ...(s % 2 ? [2, 0, 1] : [0, 1, 2]).flatMap((p) =>
        curve(s, p).map((point) => [SHARES[p].join(":"), ...point]),
      ),
    ]),
  ],
  [
    "a summary lies beside them",
    [
      ...perCurve(usual),
      textFile("d/summary.csv", [
        ["Sample", ...HEADER],
        ...SPECIMENS.map((s) => [`S${s + 1}`, ...curve(s, 0).at(-1)]),
      ]),
    ],
  ],
  [
    "a long table for each group",
    [0, 2].map((first) =>
      textFile(`d/${first ? "old" : "young"}.csv`, [
        ["ID", "Protocol", ...HEADER],
        ...[0, 1].flatMap((s) =>
          [0, 1, 2].flatMap((p) => curve(first + s, p).map((point) => [s + 1, PROTOCOLS[p], ...point])),
        ),
      ]),
    ),
  ],
])("curves are found when %s", async (_, files) => {
  expectTruth(await read(files, PK1));
});
