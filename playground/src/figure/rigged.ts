import { LoadingManager, Mesh } from 'three';
import { MeshoptDecoder } from 'three/addons/libs/meshopt_decoder.module.js';
import { GLTFLoader } from 'three/addons/loaders/GLTFLoader.js';
import { Avatar } from './avatar';

/** Whether a glTF file has a skin. Anything else is left to the level reader to judge. */
export function isRigged(bytes: Uint8Array): boolean {
  try {
    const binary = new TextDecoder().decode(bytes.subarray(0, 4)) === 'glTF';
    const length = binary ? new DataView(bytes.buffer, bytes.byteOffset).getUint32(12, true) : 0;
    const json = new TextDecoder().decode(binary ? bytes.subarray(20, 20 + length) : bytes);
    const { skins, animations, nodes } = JSON.parse(json) as {
      skins?: unknown[];
      animations?: unknown[];
      nodes?: { mesh?: number; skin?: number }[];
    };
    // A file with no clips may be a level that has a skinned prop, so most of its meshes must be skinned.
    const meshes = nodes?.filter(({ mesh }) => mesh !== undefined) ?? [];
    const isMostlySkinned = 2 * meshes.filter(({ skin }) => skin !== undefined).length > meshes.length;
    return Boolean(skins?.length) && (Boolean(animations?.length) || isMostlySkinned);
  } catch {
    return false;
  }
}

/** `neighbour` gives the files that came with the model. Nothing is ever fetched from elsewhere. */
export async function loadRigged(
  bytes: Uint8Array,
  neighbour: (path: string) => Uint8Array | undefined,
): Promise<Avatar> {
  const urls: string[] = [];
  const manager = new LoadingManager().setURLModifier((url) => {
    if (/^(data|blob):/.test(url)) return url;
    const file = neighbour(decodeURI(url)) ?? new Uint8Array();
    urls.push(URL.createObjectURL(new Blob([file.slice()])));
    return urls.at(-1) ?? '';
  });
  try {
    const loader = new GLTFLoader(manager).setMeshoptDecoder(MeshoptDecoder);
    const { scene, animations } = await loader.parseAsync(bytes.slice().buffer, '');
    scene.traverse((object) => {
      object.castShadow = object instanceof Mesh;
      object.frustumCulled = false;
    });
    return new Avatar(() => scene, animations);
  } finally {
    for (const url of urls) URL.revokeObjectURL(url);
  }
}
