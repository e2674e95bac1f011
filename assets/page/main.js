// Wires the page. Listeners sit on the document, so they outlive whatever the feed replaces.

import { startCountdowns, stopCountdowns } from './countdown.js';
import { follow, hangUp, lookAgain } from './feed.js';
import { check, fields, send } from './forms.js';
import { loadParts, reloadPart } from './parts.js';
import { dismissToast, toast } from './toast.js';
import './aim.js';
import './doctor.js';
import './drafts.js';
import './refusals.js';
import './settings.js';
import './trials.js';

document.addEventListener('live', startCountdowns);
document.addEventListener('live', loadParts);
for (const state of ['offline', 'frozen', 'moved']) document.addEventListener(state, stopCountdowns);

addEventListener('focus', lookAgain);
document.addEventListener('visibilitychange', lookAgain);
addEventListener('pagehide', hangUp);
addEventListener('pageshow', (event) => {
  if (event.persisted) follow();
});

document.addEventListener('submit', (event) => {
  const form = event.target;
  if (!(form instanceof HTMLFormElement)) return;
  event.preventDefault();
  if (form.method === 'post') {
    send(form, event.submitter);
    return;
  }
  const filled = [...fields(form)].filter(([, value]) => value);
  const address = new URL(form.action);
  address.search = new URLSearchParams(filled).toString();
  history.replaceState(null, '', address);
  follow();
});

document.addEventListener('change', (event) => {
  formAround(event, 'form[data-auto]')?.requestSubmit();
});

document.addEventListener('input', (event) => {
  const form = formAround(event, 'form[data-check]');
  if (form) void check(form);
});

document.addEventListener('keydown', (event) => {
  if (event.isComposing) return; // an input method uses Enter and Escape itself
  if (event.key === 'Escape') dismissToast();
  if (event.key === 'Enter' && !event.shiftKey && event.target instanceof HTMLTextAreaElement) {
    if (event.keyCode === 229) return; // Safari ends the composition before its Enter arrives
    event.preventDefault();
    event.target.form?.requestSubmit();
  }
});

document.addEventListener('click', async (event) => {
  const button = event.target instanceof Element ? event.target.closest('button') : null;
  const { copy, reload, done } = button?.dataset ?? {};
  const target = document.getElementById(copy ?? reload ?? '');
  if (!target || !done) return;
  try {
    await (copy ? navigator.clipboard.writeText(target.textContent ?? '') : reloadPart(target));
    toast(done);
  } catch {
    toast(document.body.dataset[copy ? 'notCopied' : 'notRead'] ?? '', '', true);
  }
});

/**
 * @param {Event} event
 * @param {string} selector
 */
function formAround(event, selector) {
  const form = event.target instanceof Element ? event.target.closest(selector) : null;
  return form instanceof HTMLFormElement ? form : null;
}

startCountdowns();
loadParts();
follow();
