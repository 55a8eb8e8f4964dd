// What a dropped file is, and which of several files are only parts of another.
import { loadSettings } from 'surefoot/files';
import { isRigged } from '../figure/rigged';
import { extensionOf, type GivenFile, type Library, textOf } from './library';

/** `other` is anything that cannot be opened by itself, such as a glTF file's buffer. */
export type Kind = 'report' | 'place' | 'settings' | 'model' | 'other';

interface Gltf {
  readonly nodes?: readonly { mesh?: number; skin?: number; children?: readonly number[] }[];
  readonly skins?: readonly { joints?: readonly number[] }[];
}

/** Whether a rigged file has a mesh that is neither skinned nor carried by a bone, as a floor is. */
function hasScenery({ bytes }: GivenFile): boolean {
  const isBinary = new TextDecoder().decode(bytes.subarray(0, 4)) === 'glTF';
  const length = isBinary ? new DataView(bytes.buffer, bytes.byteOffset).getUint32(12, true) : 0;
  const json = new TextDecoder().decode(isBinary ? bytes.subarray(20, 20 + length) : bytes);
  const { nodes = [], skins = [] } = JSON.parse(json) as Gltf;
  const carried = new Set(skins.flatMap(({ joints = [] }) => joints));
  for (const index of carried) for (const child of nodes[index]?.children ?? []) carried.add(child);
  return nodes.some(
    ({ mesh, skin }, index) => mesh !== undefined && skin === undefined && !carried.has(index),
  );
}

export const holdsRig = (file: GivenFile): boolean =>
  ['glb', 'gltf'].includes(extensionOf(file.name)) && isRigged(file.bytes);

/** A file that loads as neither is judged by its look, so that the complaint is the useful one. */
function isSettings(file: GivenFile, library: Library): boolean {
  try {
    loadSettings(file.name, library.read).dispose();
    return true;
  } catch {
    return !/^\s*(\[\[|\[set\]|(level|character|spawn|seconds|box|mesh)\s*=)/m.test(textOf(file));
  }
}

export function kindOf(file: GivenFile, library: Library): Kind {
  const extension = extensionOf(file.name);
  if (extension === 'json') return 'report';
  if (extension === 'toml') return isSettings(file, library) ? 'settings' : 'place';
  if (holdsRig(file) && !hasScenery(file)) return 'model';
  return ['gltf', 'glb', 'obj', 'pk3', 'bsp'].includes(extension) ? 'place' : 'other';
}

/** Whether a scene, a settings file or a report refers to a file, in a string that ends with its name. */
export function refersTo(referrer: GivenFile, { name }: GivenFile): boolean {
  if (referrer.name === name || !['toml', 'json'].includes(extensionOf(referrer.name))) return false;
  const text = textOf(referrer)
    .replace(/^\s*#.*/gm, '')
    .replace(/['/\\]/g, '"');
  return text.toLowerCase().includes(`"${name.toLowerCase().replaceAll("'", '"')}"`);
}
