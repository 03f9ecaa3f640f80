import { expect, test, vi } from 'vitest';
import { Pool } from './pool.ts';

const newWorker = () => ({ end: vi.fn() });
type Worker = ReturnType<typeof newWorker>;
const turn = () => new Promise((resolve) => setTimeout(resolve));

function recorder() {
  const started: string[] = [];
  const job = (name: string) => async () => {
    started.push(name);
    await turn();
    return name;
  };
  return { started, job };
}

test("a question's jobs go ahead of waiting ones, and none slips in between its steps", async () => {
  const pool = new Pool<Worker>(() => {});
  const { started, job } = recorder();
  pool.add(newWorker());
  const background = ['a', 'b', 'c', 'd'].map((name) => pool.run(job(name), { isUrgent: false }));
  await pool.giveWayTo(async () => {
    await pool.run(job('search'), { isUrgent: true });
    await turn();
    await pool.run(job('read'), { isUrgent: true });
  });
  await Promise.all(background);
  expect(started).toEqual(['a', 'b', 'search', 'read', 'c', 'd']);
});

test('jobs are shared among the workers', async () => {
  const pool = new Pool<Worker>(() => {});
  const workers = [newWorker(), newWorker()];
  for (const worker of workers) pool.add(worker);
  const used = await Promise.all(
    [1, 2].map(() => pool.run(async (worker) => workers.indexOf(worker), { isUrgent: true })),
  );
  expect(used).toEqual([0, 1]);
});

test('a job outlives the worker that failed it, but one that fails every worker ends', async () => {
  const pool: Pool<Worker> = new Pool(() => pool.add(newWorker()));
  const first = newWorker();
  pool.add(first);
  expect(
    await pool.run(async (worker) => (worker === first ? Promise.reject(new Error('died')) : 'done'), {
      isUrgent: true,
    }),
  ).toBe('done');
  expect(first.end).toHaveBeenCalled();
  await expect(pool.run(() => Promise.reject(new Error('poison')), { isUrgent: true })).rejects.toThrow('poison');
  expect(pool.size).toBe(1);
});

test('cancelling drops its own waiting jobs, even with no worker yet, and no others', async () => {
  const pool = new Pool<Worker>(() => {});
  const { started, job } = recorder();
  const stopper = new AbortController();
  const cancelled = pool.run(job('cancelled'), { isUrgent: false, signal: stopper.signal });
  const kept = pool.run(job('kept'), { isUrgent: false });
  stopper.abort();
  await expect(cancelled).rejects.toMatchObject({ code: 'cancelled' });
  pool.add(newWorker());
  await kept;
  expect(started).toEqual(['kept']);
});
