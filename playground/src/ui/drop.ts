import { byId, element, on } from './dom';

/** Hands over the files that are dropped on the page, or chosen with one of its buttons. */
export function takeFiles(receive: (files: File[]) => void): void {
  const veil = byId('drop');
  addEventListener('dragover', (event) => {
    event.preventDefault();
    veil.hidden = !event.dataTransfer?.types.includes('Files');
  });
  addEventListener('dragleave', (event) => {
    if (!event.relatedTarget) veil.hidden = true;
  });
  addEventListener('drop', (event) => {
    event.preventDefault();
    veil.hidden = true;
    receive([...(event.dataTransfer?.files ?? [])]);
  });

  const chooser = element('files', HTMLInputElement);
  for (const id of ['open', 'import']) {
    on(id, 'click', () => {
      chooser.accept = id === 'import' ? '.toml' : '';
      chooser.click();
    });
  }
  chooser.addEventListener('change', () => {
    receive([...(chooser.files ?? [])]);
    // Or choosing the same file again, after mending it, would be no change.
    chooser.value = '';
  });
}
