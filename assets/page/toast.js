// Says how an action came out.

const TOAST_MS = 4000;

let toastTimer = 0;

/**
 * A failure stays until it is clicked or replaced, since it may name a cause that takes time to read.
 * @param {string} message
 * @param {string} [detail]
 * @param {boolean} [failed]
 */
export function toast(message, detail = '', failed = false) {
  const note = document.createElement('p');
  note.className = failed ? 'toast failed' : 'toast';
  note.textContent = message;
  if (detail) note.appendChild(document.createElement('small')).textContent = detail;
  const { unreachable, notRead } = document.body.dataset;
  note.classList.toggle('while-away', message === unreachable || message === notRead);
  note.addEventListener('click', dismissToast);
  document.getElementById('toasts')?.replaceChildren(note);
  clearTimeout(toastTimer);
  if (!failed && !detail) toastTimer = setTimeout(dismissToast, TOAST_MS);
}

export function dismissToast() {
  document.getElementById('toasts')?.replaceChildren();
}

// That the app cannot be reached is no longer true once it is heard from.
document.addEventListener('live', () => document.querySelector('.toast.while-away')?.remove());
