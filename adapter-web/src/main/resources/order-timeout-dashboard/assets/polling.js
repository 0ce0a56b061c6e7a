// Refreshes the page each second while someone can see it, and after each action.
const EVERY_MS = 1_000;
let work;
let next;
let running = false;
let wanted = false;

export function poll(refresh) {
  work = refresh;
  document.addEventListener('visibilitychange', refreshNow);
  refreshNow();
}

/** One refresh runs at a time, so a slow service is never sent more, and no old answer overwrites a newer one. */
export async function refreshNow() {
  clearTimeout(next);
  wanted = running;
  if (running || document.hidden) return;
  running = true;
  try {
    await work();
  } finally {
    running = false;
    next = setTimeout(refreshNow, wanted ? 0 : EVERY_MS);
  }
}
