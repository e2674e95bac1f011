// Code generated from the modules in bridge/plugin/client. DO NOT EDIT.
var __defProp = Object.defineProperty;
var __getOwnPropDesc = Object.getOwnPropertyDescriptor;
var __getOwnPropNames = Object.getOwnPropertyNames;
var __hasOwnProp = Object.prototype.hasOwnProperty;
var __export = (target, all) => {
  for (var name2 in all)
    __defProp(target, name2, { get: all[name2], enumerable: true });
};
var __copyProps = (to, from, except, desc) => {
  if (from && typeof from === "object" || typeof from === "function") {
    for (let key of __getOwnPropNames(from))
      if (!__hasOwnProp.call(to, key) && key !== except)
        __defProp(to, key, { get: () => from[key], enumerable: !(desc = __getOwnPropDesc(from, key)) || desc.enumerable });
  }
  return to;
};
var __toCommonJS = (mod) => __copyProps(__defProp({}, "__esModule", { value: true }), mod);

// client/index.js
var index_exports = {};
__export(index_exports, {
  apply: () => apply,
  inject: () => inject
});
module.exports = __toCommonJS(index_exports);

// client/cards.js
var import_dsh_client_ui_primitives = require("@deepseek-ai/dsh-client-ui-primitives");
var import_react3 = require("react");

// client/feed.js
var import_react = require("react");

// src/away.mjs
function appIsAway(language2) {
  return language2.startsWith("zh") ? "Unstuck \u5E94\u7528\u6CA1\u6709\u8FD0\u884C\u6216\u6CA1\u6709\u54CD\u5E94\u3002\u53EF\u4EE5\u8FD0\u884C\u201Cunstuck\u201D\u6765\u542F\u52A8\u5B83\u3002" : 'The Unstuck app is not answering. If it is not running, start it with "unstuck".';
}

// client/bell.js
var PATH = "/api/unstuck/bell";
var RETRY_MS = [300, 1e3, 3e3, 1e4];
function listenToBell(ctx, rung) {
  let socket;
  let timer;
  let failures = 0;
  function close() {
    clearTimeout(timer);
    if (socket) Object.assign(socket, { onopen: null, onmessage: null, onclose: null }).close();
  }
  function open() {
    close();
    socket = ctx.connection.openWebSocket(PATH);
    socket.onmessage = rung;
    socket.onopen = () => {
      failures = 0;
      rung();
    };
    socket.onclose = () => {
      if (failures < RETRY_MS.length) timer = setTimeout(open, RETRY_MS[failures++]);
    };
  }
  const openIfSeen = () => document.hidden || open();
  ctx.effect(() => {
    open();
    document.addEventListener("visibilitychange", openIfSeen);
    return () => {
      document.removeEventListener("visibilitychange", openIfSeen);
      close();
    };
  });
  ctx.on("connection/reset", () => {
    failures = 0;
    open();
  });
}

// client/feed.js
var ROUTE = "api/unstuck";
var watches = /* @__PURE__ */ new Map();
var NOTHING_YET = { at: 0 };
var language = "";
function connect(ctx) {
  const followLanguage = () => {
    const { active } = ctx.locale.getLocale();
    if (active === language) return;
    language = active;
    refreshAll();
  };
  followLanguage();
  ctx.effect(() => ctx.locale.subscribe(followLanguage));
  listenToBell(ctx, refreshAll);
}
function useAnswer(question) {
  const key = JSON.stringify(question);
  const subscribe = (0, import_react.useCallback)((reader) => watch(key, reader), [key]);
  return (0, import_react.useSyncExternalStore)(subscribe, () => watches.get(key)?.answer ?? NOTHING_YET);
}
async function press(question, id) {
  const key = JSON.stringify(question);
  const answer = await ask({ ...question, press: id });
  if (answer) {
    await refresh(key);
    return answer.refusal;
  }
  show(watches.get(key), { ...away(), afterPress: true });
  refresh(key);
  return void 0;
}
function watch(key, reader) {
  const isNew = !watches.has(key);
  const watched = watches.get(key) ?? { answer: NOTHING_YET, readers: /* @__PURE__ */ new Set(), asking: false, outdated: false };
  watches.set(key, watched);
  watched.readers.add(reader);
  if (isNew) refresh(key);
  return () => {
    watched.readers.delete(reader);
    if (watched.readers.size === 0) watches.delete(key);
  };
}
function refreshAll() {
  for (const key of watches.keys()) refresh(key);
}
async function refresh(key, failures = 0) {
  const watched = watches.get(key);
  if (!watched) return;
  watched.outdated = true;
  if (watched.asking) return;
  watched.asking = true;
  let answer;
  while (watched.outdated) {
    watched.outdated = false;
    answer = await ask(JSON.parse(key));
    if (answer || !watched.answer.afterPress) show(watched, answer ?? away());
  }
  watched.asking = false;
  if (answer === void 0 && failures < RETRY_MS.length) setTimeout(refresh, RETRY_MS[failures], key, failures + 1);
}
function show(watched, answer) {
  if (!watched) return;
  watched.answer = { ...answer, at: performance.now() };
  for (const reader of watched.readers) reader();
}
var away = () => ({ refusal: appIsAway(language) });
function ask(question) {
  return fetch(ROUTE, { method: "POST", headers: { "content-type": "application/json" }, body: JSON.stringify({ ...question, language }) }).then((response) => response.ok ? response.json() : void 0).catch(() => void 0);
}

// client/presses.js
var import_react2 = require("react");
function usePress(question) {
  const [busy, setBusy] = (0, import_react2.useState)(false);
  const [refusal, setRefusal] = (0, import_react2.useState)(
    /** @type {string | undefined} */
    void 0
  );
  async function run(id) {
    if (busy) return;
    setBusy(true);
    setRefusal(await press(question, id));
    setBusy(false);
  }
  return {
    busy,
    /** The second click of two would meet the next state's button. @param {string} id */
    onClick: (id) => (event) => event.detail < 2 && run(id),
    refusal: refusal && (0, import_react2.createElement)("p", { className: "unstuck-refusal", role: "alert" }, refusal)
  };
}

// client/cards.js
var ICONS = { paused: import_dsh_client_ui_primitives.IconPauseOutlineRegular, stopped: import_dsh_client_ui_primitives.IconWarningOutlineRegular, waiting: import_dsh_client_ui_primitives.IconClockOutlineRegular };
function Cards({ sessionId }) {
  const question = { part: "cards", session: sessionId };
  const { part, refusal, afterPress, at } = useAnswer(question);
  if (afterPress) return dock((0, import_react3.createElement)("p", { className: "unstuck-more", role: "alert" }, refusal));
  if (!part?.cards.length) return null;
  return dock(
    part.cards.map((card) => (0, import_react3.createElement)(Card, { key: card.key, card, question, at })),
    part.more && (0, import_react3.createElement)("p", { className: "unstuck-more" }, part.more)
  );
}
var dock = (...content) => (0, import_react3.createElement)("div", { className: "unstuck-dock" }, (0, import_react3.createElement)("div", { className: "unstuck-cards" }, ...content));
function Card({ card, question, at }) {
  const { busy, onClick, refusal } = usePress(question);
  return (0, import_react3.createElement)(
    "section",
    { className: "unstuck-card", "data-state": card.state, "aria-label": card.title },
    (0, import_react3.createElement)(
      "div",
      { role: "status" },
      (0, import_react3.createElement)("p", { className: "unstuck-title" }, (0, import_react3.createElement)(ICONS[card.state], { size: 14 }), (0, import_react3.createElement)("span", null, card.title)),
      (0, import_react3.createElement)("p", null, card.reason)
    ),
    card.quote && (0, import_react3.createElement)("p", { className: "unstuck-quote", dir: "auto", tabIndex: 0 }, card.quote),
    card.countdown && (0, import_react3.createElement)("p", null, card.countdown.label, " ", (0, import_react3.createElement)(Countdown, { end: at + card.countdown.remainingMs })),
    card.notes.map((note) => (0, import_react3.createElement)("p", { key: note, className: "unstuck-note" }, note)),
    refusal,
    (0, import_react3.createElement)(
      "div",
      { className: "unstuck-buttons" },
      card.buttons.map(({ id, label, about, main }) => (0, import_react3.createElement)(import_dsh_client_ui_primitives.Button, { key: id, size: "sm", variant: main ? "primary" : "outline", title: about, disabled: busy, onClick: onClick(id) }, label)),
      card.hint && (0, import_react3.createElement)("p", { className: "unstuck-note" }, card.hint)
    )
  );
}
function Countdown({ end }) {
  const [, redraw] = (0, import_react3.useState)(0);
  const left = Math.max(end - performance.now(), 0);
  (0, import_react3.useEffect)(() => {
    const timer = left > 0 ? setTimeout(() => redraw(performance.now()), left % 1e3 + 1) : void 0;
    return () => clearTimeout(timer);
  });
  return (0, import_react3.createElement)("strong", { role: "timer" }, stopwatch(Math.ceil(left / 1e3)));
}
function stopwatch(seconds) {
  const minutes = Math.floor(seconds / 60), hours = Math.floor(minutes / 60);
  const sixtieths = (count) => `:${String(count % 60).padStart(2, "0")}`;
  return (hours > 0 ? hours + sixtieths(minutes) : minutes) + sixtieths(seconds);
}

// client/lines.js
var import_dsh_client_ui_primitives2 = require("@deepseek-ai/dsh-client-ui-primitives");
var import_react4 = require("react");
function Lines({ sessionId, turn: { turn } }) {
  const { part } = useAnswer({ part: "lines", session: sessionId });
  const lines = part?.lines.filter((line) => line.turn === turn) ?? [];
  if (lines.length === 0) return null;
  return (0, import_react4.createElement)(
    "div",
    { className: "unstuck-lines" },
    part.more && lines[0] === part.lines[0] && (0, import_react4.createElement)("p", { className: "unstuck-note" }, part.more),
    lines.map((line) => (0, import_react4.createElement)(Line, { key: line.report, line, session: sessionId }))
  );
}
function Line({ line, session }) {
  const [open, setOpen] = (0, import_react4.useState)(false);
  return (0, import_react4.createElement)(
    "details",
    { className: "unstuck-line", onToggle: (event) => setOpen(event.currentTarget.open) },
    (0, import_react4.createElement)("summary", null, (0, import_react4.createElement)(import_dsh_client_ui_primitives2.IconShieldOutlineRegular, { size: 14 }), (0, import_react4.createElement)("span", null, line.text), (0, import_react4.createElement)(import_dsh_client_ui_primitives2.IconChevronDownOutlineRegular, { size: 14 })),
    open && (0, import_react4.createElement)(Details, { session, report: line.report })
  );
}
function Details({ session, report }) {
  const { part, refusal } = useAnswer({ part: "details", session, report });
  const [copied, setCopied] = (0, import_react4.useState)(
    /** @type {boolean | undefined} */
    void 0
  );
  if (!part) return refusal ? (0, import_react4.createElement)("p", { className: "unstuck-refusal" }, refusal) : null;
  const { facts, json, words } = part;
  return (0, import_react4.createElement)(
    "div",
    { className: "unstuck-details" },
    (0, import_react4.createElement)("dl", null, facts.map(({ name: name2, value }) => (0, import_react4.createElement)(import_react4.Fragment, { key: name2 }, (0, import_react4.createElement)("dt", null, name2), (0, import_react4.createElement)("dd", null, value)))),
    (0, import_react4.createElement)("pre", { tabIndex: 0, "aria-label": words.title }, json),
    (0, import_react4.createElement)(
      "div",
      { className: "unstuck-buttons" },
      (0, import_react4.createElement)(import_dsh_client_ui_primitives2.Button, { size: "sm", variant: "outline", onClick: async () => setCopied(await (0, import_dsh_client_ui_primitives2.writeClipboard)(json)) }, words.copy),
      (0, import_react4.createElement)("p", { className: "unstuck-note", role: "status" }, copied !== void 0 && (copied ? words.copied : words.notCopied))
    )
  );
}

// client/links.js
function followLinks(ctx) {
  function follow() {
    const session = new URLSearchParams(location.hash.slice(1)).get("unstuck-open");
    const { phase, byId } = ctx.sessions.list.getSnapshot();
    if (!session || phase !== "ready" || !Object.hasOwn(byId, session)) return;
    history.replaceState(history.state, "", location.pathname + location.search);
    ctx.uiWorkspace.openSession(session);
  }
  const followSoon = () => {
    setTimeout(follow);
  };
  ctx.effect(() => {
    addEventListener("hashchange", follow);
    return () => removeEventListener("hashchange", follow);
  });
  ctx.effect(() => ctx.sessions.list.subscribe(() => location.hash && followSoon()));
  followSoon();
}

// client/marks.js
var import_dsh_client_ui_primitives3 = require("@deepseek-ai/dsh-client-ui-primitives");
var import_react5 = require("react");
var useMark = (sessionId) => useAnswer({ part: "sidebar" }).part?.[sessionId];
var dot = (state) => (0, import_react5.createElement)(import_dsh_client_ui_primitives3.StateDot, { state: state === "stopped" ? "error" : "warning" });
function Mark({ sessionId }) {
  const mark = useMark(sessionId);
  return mark ? (0, import_react5.createElement)("span", { className: "unstuck-mark", role: "img", "aria-label": mark.text }, dot(mark.state)) : null;
}
function MarkText({ sessionId }) {
  const mark = useMark(sessionId);
  return mark ? (0, import_react5.createElement)("div", { className: "unstuck-mark-text" }, dot(mark.state), (0, import_react5.createElement)("span", null, mark.text)) : null;
}
function Flag({ sessionId }) {
  const mark = useMark(sessionId);
  return mark ? (0, import_react5.createElement)("span", { hidden: true, "data-unstuck-flag": mark.state }) : null;
}

// client/settings.js
var import_dsh_client_ui_primitives4 = require("@deepseek-ai/dsh-client-ui-primitives");
var import_react6 = require("react");
var QUESTION = { part: "settings" };
function Settings() {
  const { part, refusal: away2 } = useAnswer(QUESTION);
  const { onClick, refusal } = usePress(QUESTION);
  const row = ({ label, about, options, chosen }) => (0, import_react6.createElement)(
    "div",
    { key: label, className: "unstuck-row" },
    (0, import_react6.createElement)("div", null, (0, import_react6.createElement)("p", null, label), (0, import_react6.createElement)("p", { className: "unstuck-note" }, about)),
    (0, import_react6.createElement)("div", { className: "unstuck-buttons", role: "group", "aria-label": label }, options.map(({ id, label: label2 }) => (0, import_react6.createElement)(import_dsh_client_ui_primitives4.Button, { key: id, size: "sm", variant: id === chosen ? "primary" : "outline", "aria-pressed": id === chosen, onClick: onClick(id) }, label2)))
  );
  if (!part && !away2) return null;
  return (0, import_react6.createElement)(
    "div",
    { className: "unstuck-settings" },
    (0, import_react6.createElement)("p", { className: "unstuck-status", role: "status" }, (0, import_react6.createElement)(import_dsh_client_ui_primitives4.StateDot, { state: part ? "done" : "idle" }), part?.status ?? away2),
    part?.choices.map(row),
    part?.full && (0, import_react6.createElement)(
      "div",
      { className: "unstuck-row" },
      (0, import_react6.createElement)("p", { className: "unstuck-note" }, part.full.about),
      (0, import_react6.createElement)(import_dsh_client_ui_primitives4.Button, { size: "sm", variant: "outline", onClick: onClick(part.full.id) }, part.full.label)
    ),
    part && refusal
  );
}

// client/style.css
var style_default = `/* Every colour, radius and width is DSH's own, so themes and window sizes follow by themselves. */
:where(.unstuck-dock, .unstuck-lines, .unstuck-settings) :where(p, dl, dd, pre) { margin: 0; overflow-wrap: anywhere; }
.unstuck-note, .unstuck-more { color: var(--dsw-alias-label-tertiary); font-size: 12px; line-height: 18px; }
.unstuck-refusal { color: var(--dsw-alias-state-error-primary); font-size: 12px; line-height: 18px; }
.unstuck-buttons { display: flex; flex-wrap: wrap; align-items: center; gap: 6px 8px; }

/* Above the composer, as wide as DSH's goal bar */
.unstuck-dock {
  width: calc(100% - 2 * var(--dsh-composer-side-clearance) - 4 * var(--dsh-composer-dock-inset));
  max-width: calc(var(--dsh-composer-card-max-width) - 4 * var(--dsh-composer-dock-inset));
  margin: 0 auto;
}
.unstuck-cards {
  --dsw-elevation-stroke-color: var(--dsw-alias-border-l1);
  max-height: 45vh;
  overflow-y: auto;
  border-radius: var(--dsw-radius-md);
  background: var(--dsw-specific-menu);
  backdrop-filter: var(--dsw-menu-backdrop-filter);
  box-shadow: var(--dsw-elevation-panel);
  color: var(--dsw-alias-label-primary);
  font-size: 13px;
  line-height: 20px;
}
.unstuck-card { display: flex; flex-direction: column; gap: 4px; padding: 10px 12px; }
.unstuck-card + * { border-top: 0.5px solid var(--dsw-alias-border-l2); }
.unstuck-card .unstuck-buttons { margin-top: 4px; }
.unstuck-card strong { font-variant-numeric: tabular-nums; font-weight: 500; }
.unstuck-more { padding: 8px 12px; }
.unstuck-title { display: flex; gap: 6px; margin-bottom: 2px; font-weight: 500; }
.unstuck-title svg { flex: none; margin-top: 3px; color: var(--dsw-alias-label-tertiary); }
[data-state=paused] > * > .unstuck-title svg { color: var(--dsw-alias-state-warn-primary); }
[data-state=stopped] > * > .unstuck-title svg { color: var(--dsw-alias-state-error-primary); }
.unstuck-quote {
  max-height: 54px;
  overflow-y: auto;
  padding-inline-start: 8px;
  border-inline-start: 2px solid var(--dsw-alias-border-l3);
  color: var(--dsw-alias-label-secondary);
  font-size: 12px;
  line-height: 18px;
  white-space: pre-wrap;
}

/* At the end of a turn */
.unstuck-lines { display: flex; flex-direction: column; gap: 4px; color: var(--dsw-alias-label-tertiary); font-size: 13px; line-height: 20px; }
.unstuck-line summary { display: flex; gap: 6px; width: fit-content; list-style: none; overflow-wrap: anywhere; cursor: pointer; }
.unstuck-line summary::-webkit-details-marker { display: none; }
.unstuck-line summary:hover { color: var(--dsw-alias-label-secondary); }
.unstuck-line summary svg { flex: none; margin-top: 3px; }
.unstuck-line[open] summary svg:last-child { rotate: 180deg; }
.unstuck-details { display: flex; flex-direction: column; gap: 8px; margin: 6px 0 6px 20px; }
.unstuck-details dl { display: grid; grid-template-columns: max-content minmax(0, 1fr); gap: 2px 16px; }
.unstuck-details dd { color: var(--dsw-alias-label-secondary); }
.unstuck-details pre {
  max-height: 124px;
  overflow: auto;
  padding: 8px 12px;
  border: 0.5px solid var(--dsw-alias-border-l2);
  border-radius: var(--dsw-radius-sm);
  color: var(--dsw-alias-label-secondary);
  font: 12px/18px var(--ds-font-family-code, monospace);
}

/* In the sidebar */
.unstuck-mark { display: inline-flex; }
/* DSH's hover card is dark in both themes. */
.unstuck-mark-text { display: flex; align-items: baseline; gap: 8px; color: var(--dsw-alias-toast-label); font-size: 12px; line-height: 18px; overflow-wrap: anywhere; }
[role=treeitem]:has([data-unstuck-flag]) { --unstuck-dot: var(--dsw-alias-state-warn-primary); }
[role=treeitem]:has([data-unstuck-flag=stopped]) { --unstuck-dot: var(--dsw-alias-state-error-primary); }
[role=treeitem]:has([data-unstuck-flag]) > :first-child > [data-state] { display: none; }
[role=treeitem]:has([data-unstuck-flag]) > :first-child:has(> [data-state])::before {
  content: "";
  width: 6px;
  height: 6px;
  border-radius: 50%;
  background: var(--unstuck-dot);
}

/* Settings, in the rows of DSH's own */
.unstuck-settings { color: var(--dsw-alias-label-primary); font-size: 14px; line-height: 22px; }
.unstuck-status { display: flex; align-items: baseline; gap: 8px; padding: 16px 0; }
.unstuck-row { display: flex; flex-wrap: wrap; align-items: center; gap: 8px 24px; padding: 16px 0; border-top: 0.5px solid var(--dsw-alias-border-l2); }
.unstuck-row > :first-child { flex: 1 1 220px; }
`;

// client/index.js
var name = "dsh-unstuck";
var inject = ["slots", "locale", "connection"];
var PLACES = [
  { slot: { name: "conversation.input.dock", id: name, order: 5 }, part: Cards },
  { slot: { name: "conversation.chat.turnTail", id: name }, part: Lines },
  { slot: { name: "sidebar.session.row.leading", id: name, order: -1 }, part: Mark },
  { slot: { name: "sidebar.session.row.hover", id: name }, part: MarkText },
  { slot: { name: "sidebar.workspaces.session.row.action", id: name }, part: Flag },
  { slot: { name: "plugins.bundle.config", key: name }, part: Settings },
  { slot: { name: "settings.section", id: name, order: 100, label: () => "Unstuck" }, part: Settings }
];
function apply(ctx) {
  ctx.inject(["sessions", "uiWorkspace"], followLinks);
  connect(ctx);
  ctx.effect(() => {
    const sheet = Object.assign(document.createElement("style"), { textContent: style_default });
    document.head.append(sheet);
    return () => sheet.remove();
  });
  for (const { slot, part } of PLACES) {
    ctx.inject(["slots"], ({ slots }) => {
      slots.inject(slot.name, () => slots.register(slot, part));
    });
  }
}
