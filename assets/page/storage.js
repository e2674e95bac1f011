// What the page leaves in the browser for gate.js. Unlike a cookie, storage is not shared with other ports.

export const installation = document.documentElement.dataset.installation;

/** In local storage: the secret path that this installation's page lives under. */
export const BASE = `base:${installation}`;

/** In session storage: set while the gate leads a reload, Back or Forward on. */
export const RETURNING = 'returning';
