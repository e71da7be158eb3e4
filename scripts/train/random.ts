/** Park and Miller's generator, so that training gives the same model each time. */
export function seededRandom(): () => number {
  let state = 1;
  return () => {
    state = (state * 48_271) % 0x7fffffff;
    return state / 0x7fffffff;
  };
}
