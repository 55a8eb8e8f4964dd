// Draco's decoder. The build makes the script.
import type { DecoderModule } from 'draco3d';

export function createDecoder(options: { wasmBinary: Uint8Array }): Promise<DecoderModule>;
/** WebAssembly in base 64. */
export const binary: string;
