// Keeps the page live: the app pushes the whole screen over a websocket at the screen's own address.

import { forgetBase, isAway, request, withBase } from './address.js';
import { packDrafts } from './drafts.js';
import { morph, parse } from './morph.js';
import { isWatched } from './presence.js';
import { withoutBreakingTyping } from './typing.js';

const CLOSE_MOVED = 4000;
const RECONNECT_MS = 750;
const BEAT_MS = 2000;
const FROZEN_AFTER_MS = 5000;

/** @type {WebSocket | undefined} */
let socket;
let reconnecting = 0;
/** Runs while the app owes an answer. */
let overdue = 0;
/** Runs while a card is kept for the person who types in it. */
let keeping = 0;

/** Follows the screen at the current address, in place of any other. */
export function follow() {
  hangUp();
  if (isAway()) void reconnect();
  else connect();
}

function connect() {
  hangUp();
  const opened = new WebSocket(`ws://${location.host}${withBase(location.href).pathname}${location.search}`);
  socket = opened;
  expectAnswer();
  opened.addEventListener('open', beat);
  opened.addEventListener('message', (event) => {
    if (socket !== opened) return;
    stopExpecting();
    if (event.data) show(event.data);
    else if (document.documentElement.dataset.feed === 'frozen') setState('live');
  });
  opened.addEventListener('close', (event) => {
    if (socket !== opened) return;
    stopExpecting();
    if (event.code === CLOSE_MOVED) {
      moveTo(event.reason);
      return;
    }
    setState('offline');
    reconnecting = setTimeout(reconnect, RECONNECT_MS);
  });
}

/** Asks for what the app is not told of, such as a launch at login that was set elsewhere. */
export function lookAgain() {
  if (socket?.readyState === WebSocket.OPEN) socket.send('');
  beat();
}

/** Lets go of the app while the browser keeps this page for its Back button. */
export function hangUp() {
  clearTimeout(reconnecting);
  stopExpecting();
  socket?.close();
  socket = undefined;
}

/** Tells the app whether anyone is looking. Its answer shows that it is alive, and brings times up to date. */
function beat() {
  if (socket?.readyState !== WebSocket.OPEN) return;
  socket.send(isWatched() ? 'watched' : 'unwatched');
  expectAnswer();
}

function expectAnswer() {
  overdue ||= setTimeout(() => setState('frozen'), FROZEN_AFTER_MS);
}

function stopExpecting() {
  clearTimeout(overdue);
  overdue = 0;
}

// Browsers delay a websocket that failed before by up to a minute, and hide why it failed. A plain request
// does neither.
async function reconnect() {
  const response = await request('/ping', { signal: AbortSignal.timeout(FROZEN_AFTER_MS) }).catch(() => undefined);
  const movedTo = response?.headers.get('Unstuck-Moved-To');
  if (!response) reconnecting = setTimeout(reconnect, RECONNECT_MS);
  else if (response.status === 401) location.reload();
  else if (movedTo) moveTo(movedTo);
  else connect();
}

/**
 * The banner is for a person who tells the browser to stay, because of a setting that is not saved.
 * @param {string} origin the page's new one
 */
function moveTo(origin) {
  const address = withBase(location.href);
  address.port = new URL(origin).port;
  address.hash = packDrafts();
  const link = document.querySelector('#moved a');
  if (link) Object.assign(link, { href: address.href, textContent: address.host, hidden: false });
  setState('moved');
  forgetBase();
  location.replace(address);
}

/** @param {string} html */
function show(html) {
  const fresh = parse(html);
  const root = document.documentElement;
  if (fresh.documentElement.dataset.version !== root.dataset.version) {
    location.reload(); // an upgrade brought another style or script
    return;
  }
  root.lang = fresh.documentElement.lang;
  document.title = fresh.title;
  patch(fresh, html);
  setState('live');
}

/**
 * @param {Document} fresh
 * @param {string} html what it was parsed from, since patching uses it up
 */
function patch(fresh, html) {
  clearTimeout(keeping);
  const keptFor = withoutBreakingTyping(fresh, () => morph(document.body, fresh.body));
  if (keptFor > 0) keeping = setTimeout(() => patch(parse(html), html), keptFor);
}

/** @param {'live' | 'offline' | 'frozen' | 'moved'} state */
function setState(state) {
  document.documentElement.dataset.feed = state;
  document.dispatchEvent(new Event(state));
}

setInterval(() => {
  if (!document.hidden) beat();
}, BEAT_MS);
