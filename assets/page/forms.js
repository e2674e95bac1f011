// Sends forms without leaving the page. What they change comes back through the feed.

import { request, visit } from './address.js';
import { morphChildren, parse } from './morph.js';
import { dismissToast, toast } from './toast.js';

const UNANSWERED_MS = 8000;
const KEEPALIVE_BYTES = 32_000; // browsers refuse to keep a large request alive

/**
 * The app's answer to a form.
 * @typedef {object} Answer
 * @property {string} [message]
 * @property {string} [detail] the cause, in the system's own words
 * @property {string} [goTo]
 * @property {Record<string, string>} [invalid] what is wrong, by field name
 * @property {Record<string, string>} [saved] each setting as its field is to show it
 * @property {string} [preview] markup for the retry preview
 * @property {import('./questions.js').Question} [ask] what to ask before the change is made
 * @property {import('./trials.js').Outcome[]} [outcomes] of a test
 * @property {boolean} [unchanged] what the form aimed at was gone already
 */

/** Forms whose pause, stop or countdown they have ended. @type {WeakSet<HTMLFormElement>} */
const spent = new WeakSet();

/** What each setting's field showed when the person began to type in it. @type {WeakMap<Element, string>} */
const typedOver = new WeakMap();

/** Counts what each form has asked or been through, so that a late answer to a check is dropped. @type {WeakMap<HTMLFormElement, number>} */
const turns = new WeakMap();
/** Forms that were sent and have no answer yet. @type {WeakSet<HTMLFormElement>} */
const underWay = new WeakSet();

/** Forms go out one by one, so that quick changes to a setting arrive in their order. */
let sending = Promise.resolve();
let lastUnanswered = '';

/** @param {HTMLFormElement} form */
export const isSpent = (form) => spent.has(form);

/**
 * @param {HTMLFormElement} form
 * @param {HTMLElement | null} [submitter]
 */
export function fields(form, submitter) {
  const pairs = [...new FormData(form, submitter)].map(([name, value]) => [name, String(value)]);
  return new URLSearchParams(pairs);
}

/**
 * @param {string} address
 * @param {URLSearchParams} body
 * @returns {Promise<Answer & {ok: boolean}>}
 */
export async function post(address, body) {
  try {
    // A click on a link both saves the field that it leaves and ends this page.
    const response = await request(address, { method: 'POST', body, keepalive: String(body).length < KEEPALIVE_BYTES });
    return { ...(await response.json()), ok: response.ok };
  } catch {
    return { message: document.body.dataset.unreachable, ok: false };
  }
}

/**
 * @param {HTMLFormElement} form
 * @param {HTMLElement | null} submitter
 */
export function send(form, submitter) {
  const body = fields(form, submitter);
  const address = submitter?.getAttribute('formaction') ?? form.action;
  const asked = `${address} ${body}`;
  if (asked === lastUnanswered || spent.has(form)) return; // a double click, or an Enter that also counts as a change
  lastUnanswered = asked;
  underWay.add(form);
  let toldOverdue = false;
  const overdue = setTimeout(() => {
    toldOverdue = true;
    toast(document.body.dataset.unanswered ?? '', '', true);
  }, UNANSWERED_MS);
  sending = sending.then(async () => {
    takeTurn(form);
    const answer = await post(address, withTypedOver(form, body));
    underWay.delete(form);
    clearTimeout(overdue);
    if (toldOverdue) dismissToast();
    if (asked === lastUnanswered) lastUnanswered = '';
    showInvalid(form, answer.invalid ?? {});
    if (answer.ok) {
      settle(body, answer.saved ?? {});
      if (form.dataset.aimed && !answer.unchanged) spent.add(form);
    } else {
      showUnsaved(form, [answer.message, answer.detail].filter(Boolean).join('\n'));
    }
    document.dispatchEvent(new CustomEvent('answered', { detail: { form, body, answer } }));
    if (answer.goTo && answer.goTo !== location.pathname) visit(answer.goTo);
    else if (answer.message) toast(answer.message, answer.detail, !answer.ok);
  });
}

/**
 * Lets the app notice that a setting has changed beneath the typed text, which hides that from the person.
 * @param {HTMLFormElement} form
 * @param {URLSearchParams} body
 */
function withTypedOver(form, body) {
  const field = form.querySelector('input[type=text]');
  const seen = field ? typedOver.get(field) : undefined;
  return seen === undefined ? body : new URLSearchParams([...body, ['typedOver', seen]]);
}

/**
 * @param {HTMLFormElement} form
 * @returns {() => boolean} whether the form has had no later turn
 */
function takeTurn(form) {
  const mine = (turns.get(form) ?? 0) + 1;
  turns.set(form, mine);
  return () => turns.get(form) === mine;
}

/**
 * Validates settings as they are typed, and previews their waits.
 * @param {HTMLFormElement} form
 */
export async function check(form) {
  const isLatest = takeTurn(form);
  const answer = await post('/settings/check', fields(form));
  if (!isLatest()) return;
  showInvalid(form, answer.invalid ?? {});
  const preview = document.getElementById('preview');
  if (preview && answer.preview) morphChildren(preview, parse(answer.preview).body);
}

/**
 * Asks what now stands against a refused text, and saves nothing.
 * @param {HTMLFormElement} form
 */
export async function recheck(form) {
  if (underWay.has(form)) return;
  const isLatest = takeTurn(form);
  const answer = await post('/settings/recheck', fields(form));
  if (isLatest() && answer.invalid) showInvalid(form, answer.invalid);
}

/**
 * @param {HTMLFormElement} form
 * @param {Record<string, string>} invalid
 */
export function showInvalid(form, invalid) {
  for (const input of form.querySelectorAll('input')) markField(input, invalid[input.name] ?? '');
}

/**
 * @param {HTMLInputElement} input
 * @param {string} problem
 */
function markField(input, problem) {
  const note = document.getElementById(`${input.id}-error`);
  if (!note) return;
  if (note.textContent !== problem) note.textContent = problem; // or a screen reader says it again
  input.setCustomValidity(problem);
}

/**
 * Hands the fields of saved settings back to the feed, unless the user has typed on since.
 * @param {URLSearchParams} sent
 * @param {Record<string, string>} saved
 */
function settle(sent, saved) {
  for (const [name, text] of sent) {
    const value = saved[name] ?? text;
    const input = document.getElementById(name);
    if (!(input instanceof HTMLInputElement) || input.type !== 'text') continue;
    typedOver.set(input, value);
    if (input === document.activeElement && input.value !== text) continue;
    if (input.value !== value) input.value = value;
    input.defaultValue = value;
    if (input.form) takeTurn(input.form);
    markField(input, '');
  }
}

/**
 * Puts switches and lists back, and marks a setting's typed text, so that nothing looks saved that is not.
 * @param {HTMLFormElement} form
 * @param {string} reason
 */
function showUnsaved(form, reason) {
  for (const option of form.querySelectorAll('option')) option.selected = option.defaultSelected;
  for (const input of form.querySelectorAll('input')) {
    input.checked = input.defaultChecked;
    if (reason && form.hasAttribute('data-check') && input.value !== input.defaultValue) markField(input, reason);
  }
}

document.addEventListener('beforeinput', ({ target }) => {
  if (!(target instanceof HTMLInputElement) || !target.form?.hasAttribute('data-check')) return;
  if (target.value === target.defaultValue) typedOver.set(target, target.value);
});

document.addEventListener('reset', ({ target }) => {
  if (!(target instanceof HTMLFormElement)) return;
  takeTurn(target);
  showInvalid(target, {});
});

// What could not be sent while the app was away goes out now, or at least is no longer blamed on that.
document.addEventListener('live', () => {
  for (const input of document.querySelectorAll('input')) {
    if (input.validationMessage !== document.body.dataset.unreachable) continue;
    markField(input, '');
    if (input.form?.hasAttribute('data-auto')) input.form.requestSubmit();
  }
});
