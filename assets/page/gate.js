// Runs on the signed-out page, which is all that a plain address brings, and leads a signed-in browser on.

import { BASE, RETURNING } from './storage.js';

const base = localStorage.getItem(BASE);
const { pathname, search, hash } = location;

if (base && pathname.startsWith(base)) {
  localStorage.removeItem(BASE); // the path is right, so the cookie is gone
  history.replaceState(null, '', (pathname.slice(base.length) || '/').replace(/^\/+/, '/') + search + hash);
} else if (base) {
  const [arrival] = /** @type {PerformanceNavigationTiming[]} */ (performance.getEntriesByType('navigation'));
  if (arrival?.type !== 'navigate') sessionStorage.setItem(RETURNING, 'yes');
  // An export leaves this page on the screen.
  document.title = 'Unstuck';
  document.querySelector('.lone')?.remove();
  location.replace(pathname === '/signin' ? `${base}/` : base + pathname + search + hash);
}
