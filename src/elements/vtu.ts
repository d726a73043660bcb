// VTK's XML formats, as ParaView reads them: https://docs.vtk.org/en/latest/vtk_file_formats/vtkxml_file_format.html
import { toBase64 } from "@exodus/bytes/base64.js";
import type { Frame, ViewMesh } from "./view";

const VTK_HEXAHEDRON = 12;
const CORNERS = 8;
/** Each array follows its length in bytes, as a UInt32. */
const HEADER_BYTES = 4;

type Values = Float32Array | Int32Array | Uint8Array;

const typeOf = (values: Values): string =>
  values instanceof Float32Array ? "Float32" : values instanceof Int32Array ? "Int32" : "UInt8";

const encode = (text: string): Uint8Array => new TextEncoder().encode(text);
const opening = (type: string): string =>
  `<?xml version="1.0"?>\n<VTKFile type="${type}" version="0.1" byte_order="LittleEndian">\n`;

/** In base64 rather than raw, which is smaller, but in which meshio can take one array for another. */
function array(name: string, values: Values, components = 1): string {
  const bytes = new Uint8Array(HEADER_BYTES + values.byteLength);
  new DataView(bytes.buffer).setUint32(0, values.byteLength, true);
  bytes.set(new Uint8Array(values.buffer, values.byteOffset, values.byteLength), HEADER_BYTES);
  const width = components > 1 ? ` NumberOfComponents="${components}"` : "";
  return `<DataArray type="${typeOf(values)}" Name="${name}"${width} format="binary">${toBase64(bytes)}</DataArray>`;
}

/** The body in its deformed shape, in mm. */
function vtuOf({ points, cells, fibres }: ViewMesh, frame: Frame): Uint8Array {
  const count = cells.length / CORNERS;
  const xml = [
    `${opening("UnstructuredGrid")}<UnstructuredGrid>`,
    `<Piece NumberOfPoints="${points.length / 3}" NumberOfCells="${count}">`,
    '<PointData Scalars="fibre_strain" Vectors="displacement_mm">',
    array("displacement_mm", frame.displacement, 3),
    array("fibre_strain", frame.fibreStrain),
    array("fibre_stress_kPa", frame.fibreStress),
    array("active_tension_kPa", frame.activeTension),
    array("unloaded_fibre", fibres, 3),
    "</PointData>\n<Points>",
    array(
      "Points",
      points.map((value, i) => value + frame.displacement[i]),
      3,
    ),
    "</Points>\n<Cells>",
    array("connectivity", Int32Array.from(cells)),
    array(
      "offsets",
      new Int32Array(count).map((_, cell) => CORNERS * (cell + 1)),
    ),
    array("types", new Uint8Array(count).fill(VTK_HEXAHEDRON)),
    "</Cells>\n</Piece>\n</UnstructuredGrid>\n</VTKFile>\n",
  ];
  return encode(xml.join("\n"));
}

/** One file at a time: a folder `name` with a VTU file for each step, and `name.pvd`. `name` must need no escaping. */
export function* seriesOf(
  name: string,
  { mesh, time, frames }: { mesh: ViewMesh; time: number[]; frames: Frame[] },
): Generator<[path: string, bytes: Uint8Array]> {
  // ParaView takes files with the same time for parts of one body.
  const steps = time
    .map((at, i) => ({ at, frame: frames[i] }))
    .filter(({ at }, i) => at !== time[i + 1])
    .map((step, i) => ({ ...step, path: `${name}/${name}-${String(i).padStart(4, "0")}.vtu` }));
  const listed = steps.map(({ at, path }) => `<DataSet timestep="${at}" part="0" file="${path}"/>\n`);
  for (const { path, frame } of steps) yield [path, vtuOf(mesh, frame)];
  yield [
    `${name}.pvd`,
    encode(`${opening("Collection")}<Collection>\n${listed.join("")}</Collection>\n</VTKFile>\n`),
  ];
}
