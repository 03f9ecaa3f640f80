const DOUBLE_TAP_MILLISECONDS = 400;
let lastTap = -Infinity;

/** For a button that takes itself away: the second half of a double click lands on whichever takes its place. */
export function onSingleClick(action: () => unknown): (event: MouseEvent) => void {
  return ({ detail, timeStamp }) => {
    // Not every touch screen counts taps in `detail`, which is 0 for a key.
    const isTap = detail > 0 && matchMedia('(pointer: coarse)').matches;
    if (detail > 1 || (isTap && timeStamp - lastTap < DOUBLE_TAP_MILLISECONDS)) return;
    if (isTap) lastTap = timeStamp;
    action();
  };
}
