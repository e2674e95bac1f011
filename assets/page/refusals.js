// Keeps a field's refusal true while the settings, the file or the language change beneath it.

import { recheck, showInvalid } from './forms.js';

/** The text of each field that was sent and refused, and the value in force then. @type {WeakMap<HTMLInputElement, {text: string, inForce: string}>} */
const refused = new WeakMap();

let grounds = groundsOfRefusals();

/** What the forms that add to a list are judged and answered by, besides their text. */
function groundsOfRefusals() {
  return `${document.documentElement.lang} ${document.querySelector('.sign')?.textContent}`;
}

/** @param {string} selector */
const forms = (selector) => /** @type {NodeListOf<HTMLFormElement>} */ (document.querySelectorAll(selector));

/**
 * Text that was refused gives way to a newer value. Text that is still being typed stays.
 * @param {HTMLInputElement} field
 */
function isOutdated(field) {
  const refusal = refused.get(field);
  return field.value === field.defaultValue || (refusal?.text === field.value && refusal.inForce !== field.defaultValue);
}

function review() {
  for (const form of forms('form[data-check]:invalid')) {
    const field = form.querySelector('input');
    if (!field) continue;
    if (isOutdated(field)) form.reset();
    else void recheck(form);
  }
}

// The others cannot be asked again, since that would add their text.
function dropOnNewGrounds() {
  const before = grounds;
  grounds = groundsOfRefusals();
  if (grounds === before) return;
  for (const form of forms('form[data-adds]')) showInvalid(form, {});
  document.querySelector('.toast.failed')?.remove();
}

document.addEventListener('answered', (event) => {
  const { form, body, answer } = /** @type {CustomEvent} */ (event).detail;
  const field = form.hasAttribute('data-check') ? form.querySelector('input') : null;
  if (!field) return;
  if (answer.ok || answer.ask) refused.delete(field);
  else refused.set(field, { text: body.get(field.name), inForce: field.defaultValue });
});

document.addEventListener('input', ({ target }) => {
  if (!(target instanceof HTMLInputElement)) return;
  refused.delete(target);
  if (target.form?.hasAttribute('data-adds')) showInvalid(target.form, {});
});

document.addEventListener('keydown', ({ target, key, isComposing }) => {
  if (key !== 'Escape' || isComposing || !(target instanceof HTMLInputElement)) return;
  if (target.form?.hasAttribute('data-check')) target.form.reset();
});

document.addEventListener('live', review);
document.addEventListener('live', dropOnNewGrounds);
addEventListener('focus', review); // nothing tells the page that a port is free again
