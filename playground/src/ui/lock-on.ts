import { byId } from './dom';

/** Marks the target, at fractions of the view's width and height. With no place, the mark is taken away. */
export function showLockOn(place: { x: number; y: number } | undefined): void {
  const mark = byId('target');
  mark.hidden = !place;
  if (place)
    Object.assign(mark.style, { left: `${String(100 * place.x)}%`, top: `${String(100 * place.y)}%` });
}
