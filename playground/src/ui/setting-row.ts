import type { Setting, Value } from 'surefoot';
import { fromText, toText } from '../tuning/text';
import type { Tuning } from '../tuning/tuning';
import { leafOf, parentOf } from '../tuning/values';
import { button, byId, input, make, on, select, spaced, styled } from './dom';
import { causeOf } from './messages';

/** A slider reaches this many times the original value. Larger values are typed. */
const sliderReach = 3;
const sliderSteps = 100;

/** Changes a setting, or throws. The changes of one drag share a `gesture`. */
export type SetValue = (key: string, value: Value, gesture?: object) => void;

function fitSlider(slider: HTMLInputElement, row: Setting, original: number): void {
  const reach = sliderReach * (Math.abs(original) || Math.abs(Number(row.defaultValue)) || 1);
  const value = Number(row.value);
  const [min, max] = [Math.max(row.min, -reach), Math.min(row.max, reach)];
  const step = 10 ** Math.floor(Math.log10((max - min || 1) / sliderSteps));
  // The steps count from the lower end, so it must be a round number.
  slider.min = String(Number((Math.ceil(Math.min(min, value) / step) * step).toFixed(6)));
  slider.max = String(Math.max(max, value));
  slider.step = String(step);
  slider.value = String(value);
}

/** One setting's controls. Typed text is applied when it is finished, and a refused value changes nothing. */
export class SettingRow {
  readonly element = styled('div', 'setting');
  private readonly field: HTMLInputElement | HTMLSelectElement;
  private readonly slider: HTMLInputElement | undefined;
  private readonly reset: HTMLElement;
  private readonly problem = Object.assign(styled('p', 'problem'), { role: 'alert', hidden: true });
  private original: Value = '';
  private drag: object | undefined;

  constructor(
    private row: Setting,
    private readonly setValue: SetValue,
  ) {
    const { key, unit, type } = row;
    this.field = this.makeField();
    this.field.ariaLabel = key;
    this.field.classList.add('value');
    this.slider = type === 'number' ? this.makeSlider() : undefined;
    this.reset = button('↺', () => this.commit(this.original));
    this.reset.className = 'reset';
    const path = styled(
      'small',
      'path',
      spaced(parentOf(key).replace(/^abilities\./, '')).replaceAll('.', ' › '),
    );
    const name = styled('span', 'name', path, spaced(leafOf(key)), make('small', unit && ` (${unit})`));
    this.element.dataset.key = key;
    this.element.append(name, ...(this.slider ? [this.slider] : []), this.field, this.reset, this.problem);
    for (const event of ['pointerenter', 'focusin']) {
      this.element.addEventListener(event, () => {
        byId('help').replaceChildren(make('b', key), ` ${row.help} It takes ${row.allowed}.`);
      });
    }
  }

  private makeField(): HTMLInputElement | HTMLSelectElement {
    if (this.row.type === 'choice') {
      const list = select(this.row.choices);
      on(list, 'change', () => this.commit(list.value));
      return list;
    }
    if (this.row.type === 'flag') {
      const box = input({ type: 'checkbox' });
      on(box, 'change', () => this.commit(box.checked));
      return box;
    }
    const text = input({ type: 'text', spellcheck: false });
    text.addEventListener('change', () => this.commit(fromText(this.row, text.value)));
    text.addEventListener('keydown', ({ key }) => {
      if (key === 'Escape') this.showValue();
      if (key === 'Escape' || key === 'Enter') text.blur();
    });
    return text;
  }

  /** A slider gives many values in a frame, and each would run the inputs again, so only the last is used. */
  private makeSlider(): HTMLInputElement {
    const slider = input({ type: 'range', ariaLabel: `${this.row.key} slider` });
    let frame = 0;
    slider.addEventListener('input', () => {
      this.drag ??= {};
      cancelAnimationFrame(frame);
      frame = requestAnimationFrame(() => this.commit(slider.valueAsNumber, this.drag));
    });
    slider.addEventListener('change', () => {
      cancelAnimationFrame(frame);
      const { drag } = this;
      this.drag = undefined;
      this.commit(slider.valueAsNumber, drag);
    });
    slider.addEventListener('pointerup', () => slider.blur());
    return slider;
  }

  private commit(value: Value, gesture?: object): void {
    try {
      this.setValue(this.row.key, value, gesture);
      this.problem.hidden = true;
    } catch (error) {
      const cause = causeOf(error).replace(`${this.row.key}: `, 'It ');
      this.problem.textContent = `${cause}. It is still ${toText(this.row, this.row.value)}.`;
      this.problem.hidden = false;
      this.problem.scrollIntoView({ block: 'nearest' });
    }
    this.showValue();
  }

  private showValue(): void {
    const { field, row, slider } = this;
    if (field instanceof HTMLInputElement && row.type === 'flag') field.checked = row.value === true;
    else field.value = toText(row, row.value);
    if (slider && !this.drag) fitSlider(slider, row, Number(this.original));
  }

  show(row: Setting, tuning: Tuning): void {
    this.row = row;
    this.original = tuning.originalValue(row);
    this.problem.hidden = true;
    this.element.classList.toggle('changed', tuning.isChanged(row));
    this.reset.title = this.reset.ariaLabel = `Reset to ${toText(row, this.original)}`;
    this.showValue();
  }
}
