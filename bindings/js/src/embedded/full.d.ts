/** WebAssembly in base 64. The build makes the script. */
declare const text: string;
export default text;
