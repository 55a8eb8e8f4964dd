// Measures characters away from the page's thread, since one measurement runs many thousands of ticks.
import { init, measure, type Measurements } from 'surefoot/files';
import wasm from 'surefoot/files.wasm?url';
import { type Recipe, settingsOf } from './values';

export interface MeasureRequest {
  readonly recipe: Recipe;
  readonly hz: number;
}
/** The figures, or why there are none. */
export type MeasureReply = Measurements | string;

const ready = init({ wasm: fetch(wasm), draco: 'lazy' });

addEventListener('message', ({ data }: MessageEvent<MeasureRequest>) => {
  void ready
    .then(() => measure(settingsOf(data.recipe), data.hz))
    .catch((error: unknown) => (error instanceof Error ? error.message : String(error)))
    .then((reply: MeasureReply) => postMessage(reply));
});
