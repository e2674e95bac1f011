// Adds the page's secret path to what goes to the app, and keeps it from everybody else. The address bar and links
// are plain, so they are safe to copy or to point at another port; gate.js leads on from them.

import { BASE, installation, RETURNING } from './storage.js';
import { toast } from './toast.js';

const base = `/${location.pathname.split('/')[1]}`;

/** While the app is away, its port may be another server's. An error page has no feed, and so cannot tell. */
let away = !document.body.classList.contains('shell');

export const isAway = () => away;

/** @param {string} address a plain one */
export function withBase(address) {
  const full = new URL(address, location.href);
  if (!full.pathname.startsWith(base)) full.pathname = base + full.pathname;
  return full;
}

/**
 * Fetches from the app, and from no server that has taken its place.
 * @param {string} address
 * @param {RequestInit} options
 */
export async function request(address, options) {
  if (away) {
    const probe = await fetch('/ping', { credentials: 'omit', signal: options.signal ?? null });
    const answering = probe.headers.get('Unstuck-Installation');
    if (!answering) throw new Error('another server has the port');
    if (answering !== installation) return probe; // which says that we are signed out
  }
  return fetch(withBase(address), options);
}

/** @param {string} address */
export function visit(address) {
  const target = away ? address : withBase(address);
  if (address === location.href) location.replace(target);
  else location.assign(target);
}

/** Leaves nothing for the next server on this port to read. */
export function forgetBase() {
  localStorage.removeItem(BASE);
}

/** @param {HTMLAnchorElement} link */
const staysOnScreen = (link) => link.hash && link.pathname === location.pathname && link.search === location.search;

// Saves a link the way round by the gate. It is on the window, so that the document's listeners come first.
addEventListener('click', (event) => {
  const link = event.target instanceof Element ? event.target.closest('a') : null;
  if (!link || link.origin !== location.origin || event.defaultPrevented) return;
  if (link.hasAttribute('download')) {
    if (!away) return;
    event.preventDefault();
    toast(document.body.dataset.unreachable ?? '', '', true);
    return;
  }
  if (staysOnScreen(link) || event.ctrlKey || event.metaKey || event.shiftKey || event.altKey) return;
  event.preventDefault();
  visit(link.href);
});

for (const state of ['offline', 'moved']) document.addEventListener(state, () => (away = true));
document.addEventListener('live', () => (away = false));
addEventListener('pageshow', (event) => (away ||= event.persisted));

localStorage.setItem(BASE, base);
history.replaceState(null, '', location.origin + location.href.slice(location.origin.length + base.length));

// The browser takes an arrival by the gate for a new visit, and would start at the top.
addEventListener('pagehide', () => sessionStorage.setItem(`scroll:${location.href}`, String(scrollY)));
if (sessionStorage.getItem(RETURNING)) scrollTo(0, Number(sessionStorage.getItem(`scroll:${location.href}`)));
sessionStorage.removeItem(RETURNING);
