// Loads the slow parts of a screen, such as evidence from DSH's log, after the rest is shown.

import { request } from './address.js';
import { morphChildren, parse } from './morph.js';

const RELOAD_MS = 10_000;

/** The address that each part was last loaded from. @type {WeakMap<Element, string>} */
const loaded = new WeakMap();
/** @type {WeakSet<Element>} */
const loading = new WeakSet();

/** Loads every part that is new or whose address has changed. */
export function loadParts() {
  for (const part of document.querySelectorAll('[data-load]')) void load(part);
}

/**
 * Fails unless the app answers in time, so that nothing is called up to date that was not read.
 * @param {Element} part
 */
export function reloadPart(part) {
  return fill(part, part.getAttribute('data-load') ?? '', AbortSignal.timeout(RELOAD_MS));
}

/**
 * @param {Element} part
 * @param {string} address
 * @param {AbortSignal | null} signal
 */
async function fill(part, address, signal) {
  const response = await request(address, { signal });
  if (!response.ok) throw new Error(response.statusText);
  morphChildren(part, parse(await response.text()).body);
  loaded.set(part, address);
}

/** @param {Element} part */
async function load(part) {
  const address = part.getAttribute('data-load');
  if (!address || loaded.get(part) === address || loading.has(part)) return;
  loading.add(part);
  try {
    await fill(part, address, null);
  } catch {
    return; // the app is away: the first push after its return tries again
  } finally {
    loading.delete(part);
  }
  await load(part); // the address may have changed meanwhile
}
