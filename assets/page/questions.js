// Asks the person when the app answers a form with a question, and sends the form again on a yes.

/**
 * @typedef {object} Question
 * @property {string} title
 * @property {string} about
 * @property {string} yes
 * @property {string} token
 */

/** @type {{form: HTMLFormElement, tokens: string[]} | undefined} */
let asked;

/** @returns {HTMLDialogElement} */
const dialog = () => /** @type {HTMLDialogElement} */ (document.getElementById('question'));

export function isAsking() {
  return asked !== undefined;
}

/**
 * @param {HTMLFormElement} form
 * @param {Question} question
 * @param {string[]} confirmed the tokens of questions that the form has already had a yes to
 */
export function ask(form, { token, ...texts }, confirmed) {
  for (const [part, text] of Object.entries(texts)) document.getElementById(`question-${part}`)?.replaceChildren(text);
  asked = { form, tokens: [...confirmed, token] };
  if (!dialog().open) dialog().showModal();
}

/** @param {boolean} yes */
function reply(yes) {
  if (!asked) return;
  const { form, tokens } = asked;
  asked = undefined;
  dialog().close();
  if (!yes) {
    form.reset();
    return;
  }
  const confirmations = tokens.map((value) => Object.assign(document.createElement('input'), { type: 'hidden', name: 'confirmed', value }));
  form.append(...confirmations);
  form.requestSubmit();
  for (const confirmation of confirmations) confirmation.remove();
}

document.addEventListener('click', (event) => {
  if (!(event.target instanceof HTMLButtonElement) || !dialog().contains(event.target)) return;
  if (event.detail > 1) return; // the second half of the double click that raised the question
  reply(event.target.id === 'question-yes');
});

document.addEventListener('cancel', () => reply(false), { capture: true });
