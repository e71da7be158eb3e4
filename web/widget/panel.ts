/** In pixels. */
const GAP = 6;
const LEAST_WIDTH = 480;
const LEAST_HEIGHT = 200;

/** Shows a panel beside its field and within the window. As a popover, nothing of the page can clip or cover it. */
export function showBeside(panel: HTMLElement, field: HTMLElement): void {
  const { left, top, bottom, width } = field.getBoundingClientRect();
  // On a phone the keyboard covers part of the window.
  const { offsetLeft, offsetTop, width: wide, height: high } = visualViewport!;
  const [above, below] = [top - offsetTop, offsetTop + high - bottom];
  const isAbove = below < LEAST_HEIGHT && above > below;
  const shownWidth = Math.min(Math.max(width, LEAST_WIDTH), wide - 2 * GAP);
  Object.assign(panel.style, {
    width: `${shownWidth}px`,
    maxHeight: `${(isAbove ? above : below) - 2 * GAP}px`,
    left: `${Math.max(offsetLeft + GAP, Math.min(left, offsetLeft + wide - GAP - shownWidth))}px`,
    top: `${isAbove ? top - GAP : bottom + GAP}px`,
    translate: isAbove ? "0 -100%" : "",
  });
  panel.togglePopover(true);
}
