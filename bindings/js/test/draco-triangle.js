// @ts-nocheck Draco's package has no type declarations.
import { Buffer } from 'node:buffer';
import draco from 'draco3dgltf';

/** A glTF file with one level triangle at y = 2, compressed by Draco's own encoder. */
export async function dracoTriangle() {
  const module = await draco.createEncoderModule();
  const [builder, mesh, out] = [new module.MeshBuilder(), new module.Mesh(), new module.DracoInt8Array()];
  builder.AddFacesToMesh(mesh, 1, Uint32Array.of(0, 1, 2));
  builder.AddFloatAttribute(mesh, module.POSITION, 3, 3, Float32Array.of(-9, 2, -9, 0, 2, 9, 9, 2, -9));
  const byteLength = new module.Encoder().EncodeMeshToDracoBuffer(mesh, out);
  const bytes = Buffer.from(Int8Array.from({ length: byteLength }, (_, i) => out.GetValue(i)).buffer);
  const [extension, attributes] = ['KHR_draco_mesh_compression', { POSITION: 0 }];
  return JSON.stringify({
    asset: { version: '2.0' },
    extensionsUsed: [extension],
    extensionsRequired: [extension],
    scenes: [{ nodes: [0] }],
    nodes: [{ mesh: 0 }],
    meshes: [{ primitives: [{ attributes, extensions: { [extension]: { bufferView: 0, attributes } } }] }],
    accessors: [{ type: 'VEC3', componentType: 5126, count: 3, min: [-9, 2, -9], max: [9, 2, 9] }],
    bufferViews: [{ buffer: 0, byteLength }],
    buffers: [{ byteLength, uri: `data:application/octet-stream;base64,${bytes.toString('base64')}` }],
  });
}
