/**
 * Runs `task` under a Web Lock; `isHeld` is false only when `ifAvailable` found it taken. Plain HTTP has no locks,
 * and a browser that blocks storage refuses them, so here they may only save work, never guard data.
 */
export async function withLock<Value>(
  name: string,
  options: LockOptions,
  task: (isHeld: boolean) => Promise<Value>,
): Promise<Value> {
  let hasStarted = false;
  try {
    return await navigator.locks.request(name, options, (lock) => {
      hasStarted = true;
      return task(lock !== null);
    });
  } catch (error) {
    if (hasStarted) throw error;
    return task(true);
  }
}
