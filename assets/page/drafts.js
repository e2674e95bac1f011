// Keeps an instruction that is not yet sent in the browser's storage, under the key of its pause or stop.

import { isSpent } from './forms.js';

const PREFIX = 'draft:';
/** Since when a draft's pause is missing. It is kept apart, so that only the tab being typed in writes the text. */
const MISSING = 'missing:';
const HANDOVER = '#drafts=';
/** A pause is also missing for a moment when the app restarts or DSH reconnects. */
const GONE_AFTER_MS = 60_000;

let sweeping = 0;
/** The stored text that each field last had. @type {WeakMap<HTMLTextAreaElement, string>} */
const known = new WeakMap();

/** @param {string} key */
const textOf = (key) => /** @type {string} */ (JSON.parse(localStorage.getItem(PREFIX + key) ?? '{}').text ?? '');

/** @param {string} prefix */
function keysUnder(prefix) {
  const names = Object.keys(localStorage).filter((name) => name.startsWith(prefix));
  return names.map((name) => name.slice(prefix.length));
}

/**
 * @param {string} key
 * @param {string} text none drops the draft
 */
function store(key, text) {
  if (text) localStorage.setItem(PREFIX + key, JSON.stringify({ text }));
  else for (const prefix of [PREFIX, MISSING]) localStorage.removeItem(prefix + key);
}

/** @param {HTMLTextAreaElement} field */
const keyOf = (field) => field.dataset.draft ?? '';

/** @param {HTMLTextAreaElement} field */
function checkLength(field) {
  const limit = Number(field.dataset.limit);
  const tooLong = field.value.length > limit && [...field.value].length > limit;
  const problem = tooLong ? (field.dataset.tooLong ?? '') : '';
  field.setCustomValidity(problem);
  const note = field.form?.querySelector('.error');
  if (note && note.textContent !== problem) note.textContent = problem;
}

/** Gives each field what was stored since it last looked, as by another tab. */
function restore() {
  for (const field of document.querySelectorAll('textarea')) {
    const text = textOf(keyOf(field));
    if (text === (known.get(field) ?? '')) continue;
    known.set(field, text);
    if (field.value !== text) field.value = text;
    checkLength(field);
  }
}

/** Drops the drafts whose pause or stop was ended elsewhere. */
function sweep() {
  clearTimeout(sweeping);
  if (document.documentElement.dataset.feed !== 'live') return;
  const halts = new Set(document.body.dataset.halts?.split(' '));
  for (const key of keysUnder(PREFIX)) {
    const missingSince = localStorage.getItem(MISSING + key);
    if (halts.has(key)) localStorage.removeItem(MISSING + key);
    else if (!missingSince) localStorage.setItem(MISSING + key, String(Date.now()));
    else if (Date.now() - Number(missingSince) >= GONE_AFTER_MS) store(key, '');
  }
  if (keysUnder(MISSING).length > 0) sweeping = setTimeout(sweep, GONE_AFTER_MS);
}

/** Another port has another storage, so drafts move there in the address's fragment, which no request carries. */
export function packDrafts() {
  const texts = keysUnder(PREFIX).map((key) => [key, textOf(key)]);
  for (const [key] of texts) store(key, '');
  return texts.length > 0 ? HANDOVER + new URLSearchParams(texts) : '';
}

function unpackDrafts() {
  if (!location.hash.startsWith(HANDOVER)) return;
  for (const [key, text] of new URLSearchParams(location.hash.slice(HANDOVER.length))) store(key, text);
  history.replaceState(null, '', location.pathname + location.search);
}

document.addEventListener('input', ({ target }) => {
  if (!(target instanceof HTMLTextAreaElement) || !keyOf(target)) return;
  if (target.form && isSpent(target.form)) return; // its text was sent, and its card is about to go
  checkLength(target);
  store(keyOf(target), target.value);
  known.set(target, target.value);
});

document.addEventListener('answered', (event) => {
  const { form } = /** @type {CustomEvent} */ (event).detail;
  const field = form.querySelector('textarea');
  if (field && isSpent(form)) store(keyOf(field), '');
});

addEventListener('storage', restore);
document.addEventListener('live', restore);
document.addEventListener('live', sweep);

unpackDrafts();
restore();
