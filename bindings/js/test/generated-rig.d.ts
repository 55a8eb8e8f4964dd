export const tailSwing: number;
export function generatedRig(): Buffer;
