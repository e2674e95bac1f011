// Keeps the field that an instruction is being typed in, while the feed changes the cards around it.

import { isSpent } from './forms.js';

/** The tab is back before DSH is, so for a moment after a restart its agents are missing or listed as ended. */
const UNSURE_MS = 10_000;

/** Forms that were sent and have no answer yet. @type {WeakSet<EventTarget>} */
const underWay = new WeakSet();
/** When each kept field was first missing. @type {WeakMap<HTMLTextAreaElement, number>} */
const missingSince = new WeakMap();

/**
 * @param {Document} page
 * @param {HTMLTextAreaElement} field
 * @returns {HTMLTextAreaElement | null} the one that takes the same draft
 */
const successor = (page, field) => page.querySelector(`textarea[data-draft="${CSS.escape(field.dataset.draft ?? '')}"]`);

/**
 * Puts the field's card into a fresh page that says nothing sure about its agent.
 * @param {Document} fresh
 * @param {HTMLTextAreaElement} field
 * @returns {number} for how many more ms that holds, or 0 if the card goes
 */
function keepCard(fresh, field) {
  const card = field.closest('article');
  const screen = fresh.getElementById('screen');
  if (!card || !screen || !field.form || isSpent(field.form) || underWay.has(field.form)) return 0;
  const shown = [...screen.querySelectorAll(`[data-session="${CSS.escape(card.dataset.session ?? '')}"]`)];
  if (shown.some((agent) => !agent.matches('[data-phase="gone"], [data-phase="idle"]'))) return 0;

  const since = missingSince.get(field) ?? performance.now();
  missingSince.set(field, since);
  const left = since + UNSURE_MS - performance.now();
  if (left <= 0) return 0;
  const kept = /** @type {HTMLElement} */ (card.cloneNode(true));
  kept.classList.add('unsure');
  for (const agent of shown) agent.remove();
  screen.insertBefore(kept, screen.children[[...(card.parentElement?.children ?? [])].indexOf(card)] ?? null);
  return left;
}

/**
 * @param {Document} fresh
 * @param {() => void} patch makes the page like the fresh one
 * @returns {number} in how many ms the fresh page is to be shown again, or 0
 */
export function withoutBreakingTyping(fresh, patch) {
  const field = document.activeElement;
  if (!(field instanceof HTMLTextAreaElement && field.dataset.draft)) {
    patch();
    return 0;
  }
  const { value, selectionStart, selectionEnd } = field;
  let keptFor = 0;
  if (successor(fresh, field)) missingSince.delete(field);
  else keptFor = keepCard(fresh, field);
  patch();
  // A switch to Observe makes a stop of a pause, and that has another card.
  const next = successor(document, field);
  if (next && next !== field) {
    next.value = value;
    next.focus({ preventScroll: true });
    next.setSelectionRange(selectionStart, selectionEnd);
  }
  return keptFor;
}

document.addEventListener('submit', ({ target }) => {
  if (target) underWay.add(target);
});

document.addEventListener('answered', (event) => {
  underWay.delete(/** @type {CustomEvent} */ (event).detail.form);
});
