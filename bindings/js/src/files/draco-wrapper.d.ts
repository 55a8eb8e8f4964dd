// The package's main file would bring in the encoder too.
declare module 'draco3dgltf/draco_decoder_gltf_nodejs.js' {
  import type { DecoderModule } from 'draco3d';

  export default function createDecoder(options: { wasmBinary: Uint8Array }): Promise<DecoderModule>;
}
