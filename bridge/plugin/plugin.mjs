// dsh-unstuck: forwards what agents do to the Unstuck app, and obeys it. Without the app it does nothing.
// Remove it with `unstuck uninstall`, which also takes its row out of cordis.patch.yml.
// Code generated from the modules in bridge/plugin/src. DO NOT EDIT.

// src/support.mjs
import { createHash } from "node:crypto";
var name = "dsh-unstuck";
var MAX_TIMER_MS = 2 ** 31 - 1;
function attempt(work) {
  try {
    return work();
  } catch {
    return void 0;
  }
}
function listen(ctx, event, listener, options) {
  ctx.on(event, (...args) => {
    attempt(() => listener(...args));
  }, options);
}
function listenLast(ctx, event, listener) {
  const leaveFirstPlace = ctx.on(event, listener);
  const stopWaiting = ctx.on("agent/status", () => attempt(() => {
    stopWaiting();
    leaveFirstPlace();
    ctx.on(event, listener);
  }));
}
var afterEvent = (work) => queueMicrotask(() => attempt(work));
var digest = (data) => createHash("sha256").update(data).digest("hex").slice(0, 12);
var isDelay = (ms) => Number.isInteger(ms) && ms >= 0 && ms <= MAX_TIMER_MS;
var isText = (value) => typeof value === "string" && value !== "";
var eventsOf = (session) => session.snapshotEvents?.() ?? session.events ?? [];

// src/address.mjs
function reportAddress(ctx, agents) {
  if (ctx.get("profileContext")?.name === "desktop") return;
  let urls = [];
  const report = () => agents.link.send({ type: "address", urls });
  agents.onEachConnection(() => urls.length > 0 && report());
  ctx.inject(["webApp"], (web) => {
    attempt(() => web.effect(() => {
      urls = [attempt(() => web.get("webApp").getAdvertisedUrl()), attempt(() => web.get("webServer").getOrigin())].filter(Boolean);
      report();
      return () => {
        urls = [];
        attempt(report);
      };
    }));
  });
}

// src/archive.mjs
var isArchived = (ctx, id) => attempt(() => ctx.get("workspaceRegistry").archivedSessionIds.includes(id)) === true;
function reportArchiving(ctx, agents) {
  listen(ctx, "domain/changed", ({ domain }) => {
    if (domain === "workspace") setImmediate(() => attempt(() => tellChanges(ctx, agents)));
  });
}
function tellChanges(ctx, agents) {
  for (const tracked of agents.all()) {
    if (tracked.archived === isArchived(ctx, tracked.agent.id)) continue;
    tracked.archived = !tracked.archived;
    tracked.describe();
  }
}

// src/jobs.mjs
function nameJobs(ctx, agents) {
  listen(ctx, "workflow/agent-start", (_, { childId, label }) => {
    const tracked = agents.track(ctx.get("agents").get(childId));
    tracked.job = label;
    tracked.described = false;
  });
  agents.onEvent(["subagent/descriptor"], (tracked, { data }) => {
    tracked.job ??= data.label;
    tracked.described = false;
  });
}
function loggedJob(session) {
  if (session.header.origin !== "subagent") return void 0;
  return eventsOf(session).findLast((event) => event.type === "subagent/descriptor")?.data.label;
}

// src/tracked.mjs
import { randomUUID } from "node:crypto";

// src/meter.mjs
var AFTER_IT_BEGAN = /^(EMPTY_RESPONSE|MALFORMED_RESPONSE|STREAM_CLOSED|UNSTUCK_\w+)$/;
var modelName = (route) => route?.provider && route.model ? `${route.provider}/${route.model}` : void 0;
var Meter = class {
  /** As the provider gave it. @type {Packet | undefined} */
  usage;
  /** Of its text, reasoning and arguments. */
  bytes = 0;
  /** Whether the provider took the request up, and so bills it. */
  takenUp = false;
  /** @param {Packet} chunk */
  note(chunk) {
    if (chunk.type === "usage") {
      if (chunk.usage.inputTokens || chunk.usage.outputTokens) this.usage = chunk.usage;
    } else if (chunk.type === "finish") {
      this.takenUp ||= AFTER_IT_BEGAN.test(chunk.reason?.failure?.code ?? "");
    } else {
      this.takenUp = true;
      this.bytes += Buffer.byteLength(chunk.text ?? chunk.argumentsDelta ?? "");
    }
  }
};

// src/tracked.mjs
var Tracked = class {
  turn = 0;
  step = 0;
  /** @type {string | undefined} */
  title;
  /** Of its goal, which names a session that has no title. @type {string | undefined} */
  objective;
  archived = false;
  /** How a subagent's parent has described its job. @type {string | undefined} */
  job;
  /** Whether it is in DSH Web, where a person can answer a pause. */
  attended = false;
  /** The profile's name, in a headless DSH that can later go on with the session. @type {string | undefined} */
  headless;
  /** Whether this connection has been told who the agent is. */
  described = false;
  /** Tells the app when the counts below have begun afresh. */
  loaded = randomUUID();
  /** When they began, if DSH had the agent before it had the plugin. @type {number | undefined} */
  foundAt;
  /** By it and its subagents, and when last. It is replaced, never changed. @type {{ byModel?: Record<string, Spending>, at?: number }} */
  spending = {};
  /** The steps that may have begun a run. @type {Packet[]} */
  starts = [];
  /** How its subagents' turns have begun and ended since its latest memo. @type {Packet[]} */
  below = [];
  // Its step.
  /** The app's answer, from the question until the step is let through or refused. @type {Promise<Packet | undefined> | undefined} */
  verdict;
  /** The number of the latest step whose answer was carried out. @type {number | undefined} */
  applied;
  /** Calls that are logged but not finished. @type {{ id: string, seq: number }[]} */
  startedCalls = [];
  /** Finished calls that wait for their result's event number. @type {Packet[]} */
  finishedCalls = [];
  /**
   * What it waits for from the person, by the id of the approval or call.
   * @type {Map<string, { what: string, since: number, callId?: string, tool?: string, text?: string }>}
   */
  questions = /* @__PURE__ */ new Map();
  /** @type {Wait | undefined} */
  wait;
  /** The app's report on the step's request, which a restarted app carries on. @type {string | undefined} */
  report;
  /** The step's countdown rows in DSH's chat. @type {Chain | undefined} */
  chain;
  // Its family.
  /** While it is paused: what the subagents do, and for how long that outlasts the app. @type {{ action: string, ms: number } | undefined} */
  hold;
  /** Whether its step has a message that a person typed in DSH, which no hold delays. */
  answersPerson = false;
  /** Each ends a rest of its wait under a hold. @type {Set<() => void>} */
  sleepers = /* @__PURE__ */ new Set();
  /** The ids of its subagents and jobs that a Dismiss has stopped, until it is told of their ends. @type {Set<string>} */
  stopped = /* @__PURE__ */ new Set();
  // Its model request.
  /** Whether the session's next request will be the step's own. */
  expectsRequest = false;
  droppable = false;
  silenceMs = 0;
  /** The app wants to see an answer of at most so many characters before DSH takes it. */
  short = 0;
  /** Where the app has sent its next try, as PROVIDER/MODEL. @type {string | undefined} */
  spare;
  streaming = false;
  /** @type {ModelRequest | undefined} */
  request;
  /** The PROVIDER/MODEL that its latest try went to. DSH's log never names a spare. @type {string | undefined} */
  model;
  /** What the request has cost, should it fail. */
  meter = new Meter();
  /** The same two for a summary. @type {string | undefined} */
  summaryModel;
  /** Until DSH has logged its usage. @type {Meter | undefined} */
  summaryMeter;
  /** How much of its latest whole request the provider read from its cache, from 0 to 1. */
  cachedShare = 0;
  // Its turn.
  inRound = false;
  /** What the person last said, or the goal's objective once a round has begun. */
  asked = "";
  hitLimit = false;
  spokenToSinceLimit = false;
  /** Whether its latest response did. */
  madeCalls = false;
  /** Whether the plugin ended it. */
  held = false;
  /** Whether another plugin did. Like `held`, it lasts until DSH's goal has reacted. */
  cancelledByPlugin = false;
  /** Whether the person gave it up, or dismissed its end. */
  abandoned = false;
  /** How the latest one ended. @type {{ reason: Packet, at: number, leftToPerson: boolean, jobs?: boolean, goal?: string } | undefined} */
  end;
  /** Notices that wait for a moment at which appending is safe. @type {Packet[]} */
  notices = [];
  /** The latest events that a fold may take out, by number. @type {Map<number, SessionEvent>} */
  foldable = /* @__PURE__ */ new Map();
  // Its goal.
  /** The id of a goal that was running when trouble came. @type {string | undefined} */
  haltedGoal;
  /** Whether that trouble was a pause of ours. */
  haltedByPause = false;
  /** Whether the goal has changed since the last step. */
  goalChanged = false;
  /** How many rounds it had at first, once it has been given more. @type {number | undefined} */
  roundsAtFirst;
  /** When to re-arm it. @type {'now' | 'next-step' | 'turn-end' | undefined} */
  rearmAt;
  /** The person has set a goal going, which lifts a pause as their message would. */
  personActed = false;
  // What the app has left in its care.
  memo = "";
  lastWords = "";
  /** Whether it has taken a step since. */
  movedOn = false;
  /** The link's mark when a call or a job of its family last ended. */
  workedAt = 0;
  /** @param {Agent} agent @param {Link} link */
  constructor(agent, link) {
    this.agent = agent;
    this.link = link;
  }
  get isSubagent() {
    return this.agent.session.header.origin === "subagent";
  }
  /** @param {Packet} packet */
  send(packet) {
    this.link.send(this.addressed(packet));
  }
  /** @param {Packet} packet */
  sendNow(packet) {
    this.link.sendNow(this.addressed(packet));
  }
  /** @param {Packet} packet */
  ask(packet) {
    return this.link.ask(this.addressed(packet));
  }
  describe() {
    const { id, session: { header } } = this.agent;
    this.described = true;
    this.link.send({
      type: "agent",
      agent: id,
      loaded: this.loaded,
      foundAt: this.foundAt,
      parent: this.isSubagent ? header.parentSession : void 0,
      cwd: header.cwd,
      format: header.version,
      archived: this.archived || void 0,
      title: this.job ?? this.title ?? this.objective,
      attended: this.attended,
      headless: this.headless,
      turn: this.turn,
      step: this.step
    });
  }
  /** @param {Packet} packet */
  addressed(packet) {
    if (!this.described) this.describe();
    packet.agent = this.agent.id;
    return packet;
  }
};

// src/agents.mjs
var Agents = class {
  /** @type {Map<string, Tracked>} */
  #byId = /* @__PURE__ */ new Map();
  /** @type {Map<string, (order: Packet, late: boolean) => unknown>} */
  #orders = /* @__PURE__ */ new Map();
  /** @type {Map<string, EventHandler[]>} */
  #events = /* @__PURE__ */ new Map();
  /** @type {(() => void)[]} */
  #reminders = [];
  #ctx;
  /** @param {Context} ctx @param {Link} link */
  constructor(ctx, link) {
    this.#ctx = ctx;
    this.link = link;
    listen(ctx, "session/event", (session, event) => this.#pass(session, event), { prepend: true });
    listen(ctx, "agent/disposed", ({ agent }) => this.forget(agent));
  }
  /** @param {Agent} agent */
  track(agent) {
    const known = this.#byId.get(agent.id);
    if (known?.agent === agent) return known;
    const tracked = new Tracked(agent, this.link);
    tracked.title = attempt(() => this.#ctx.get("sessionTitle").get(agent.session).title);
    tracked.objective = attempt(() => this.#ctx.get("goals").get(agent).objective);
    tracked.archived = isArchived(this.#ctx, agent.id);
    tracked.job = attempt(() => loggedJob(agent.session));
    tracked.attended = Boolean(attempt(() => this.#ctx.get("sessionController") ?? this.#ctx.get("apiProxy")));
    tracked.headless = attempt(() => this.#ctx.get("headlessStartup") && this.#ctx.get("profileContext").name);
    this.#byId.set(agent.id, tracked);
    return tracked;
  }
  /** Gives an agent that the last plugin tracked this version's methods, and the fields that it lacks. @param {Tracked} tracked */
  adopt(tracked) {
    Object.assign(tracked, { ...this.track(tracked.agent), ...tracked, link: this.link });
    this.#byId.set(tracked.agent.id, Object.setPrototypeOf(tracked, Tracked.prototype));
  }
  /** @param {Agent} agent */
  forget({ id }) {
    if (this.#byId.delete(id)) this.link.send({ type: "gone", agent: id });
  }
  /** Shows the jobs logged events that came before the plugin did. @param {Tracked} tracked @param {readonly SessionEvent[]} events */
  replay({ agent }, events) {
    for (const event of events) this.#pass(agent.session, event);
  }
  /** @param {string} id */
  find(id) {
    return this.#byId.get(id);
  }
  /** Those above this agent that are known, from the top down, and then itself. @param {Tracked} tracked @returns {Tracked[]} */
  lineOf(tracked) {
    const parent = tracked.isSubagent && this.#byId.get(tracked.agent.session.header.parentSession ?? "");
    return parent ? [...this.lineOf(parent), tracked] : [tracked];
  }
  /** The topmost agent above this one that is known, or itself. @param {Tracked} tracked */
  topOf(tracked) {
    return this.lineOf(tracked)[0];
  }
  /** The agent and all beneath it. @param {Tracked} head */
  familyOf(head) {
    return [...this.all()].filter((tracked) => this.lineOf(tracked).includes(head));
  }
  all() {
    return this.#byId.values();
  }
  /** @param {string} type of a packet from the app @param {OrderHandler} handler */
  onOrder(type, handler) {
    this.onOrderForAny(type, (order, late) => {
      const tracked = this.#byId.get(order.agent);
      if (tracked) handler(tracked, order, late);
    });
  }
  /** For an order about an agent that the plugin may not have met. @param {string} type @param {(order: Packet, late: boolean) => unknown} handler */
  onOrderForAny(type, handler) {
    this.#orders.set(type, handler);
  }
  /** @param {string[]} types of logged events @param {EventHandler} handler which must not append to the session */
  onEvent(types, handler) {
    for (const type of types) this.#events.set(type, [...this.#events.get(type) ?? [], handler]);
  }
  /** A new connection knows nothing. @param {(tracked: Tracked) => void} remind */
  onConnect(remind) {
    this.onEachConnection(() => {
      for (const tracked of this.all()) attempt(() => remind(tracked));
    });
  }
  /** @param {() => void} remind */
  onEachConnection(remind) {
    this.#reminders.push(remind);
  }
  /** Job by job, so that the app knows which subagents are at work by the time that it hears of their parent's end. */
  connected() {
    for (const tracked of this.all()) tracked.described = false;
    for (const remind of this.#reminders) attempt(remind);
  }
  /** @param {Packet} packet @param {boolean} late whether nothing waits for it any more */
  obey(packet, late) {
    this.#orders.get(packet.type)?.(packet, late);
  }
  /** @param {Session} session @param {SessionEvent} event */
  #pass(session, event) {
    const handlers = this.#events.get(event.type);
    const tracked = handlers && this.#byId.get(session.id);
    if (!tracked) return;
    for (const handler of handlers) attempt(() => handler(tracked, event));
  }
};

// src/costs.mjs
var TOKEN_COUNTS = ["inputTokens", "outputTokens", "cacheReadTokens", "cacheWriteTokens"];
var BYTES_PER_TOKEN = 4;
function countCosts(ctx, agents) {
  agents.onEvent(["assistant/message"], (tracked, { data }) => {
    tracked.model ??= modelName(data.message?.source);
    addToFamily(agents, tracked, tracked.model, { usage: data.usage });
    if (data.usage) tracked.cachedShare = cachedShare(data.usage);
    else if (data.interrupted) bill(agents, tracked, tracked.model, { estimate: estimateOf(ctx, tracked, tracked.meter) });
    tracked.meter = new Meter();
  });
  agents.onEvent(["assistant/attempt"], (tracked) => {
    if (!tracked.meter.usage) bill(agents, tracked, tracked.model, { estimate: estimateOf(ctx, tracked, tracked.meter) });
  });
  agents.onEvent(["compaction/summary"], (tracked, { data }) => {
    if (!data.usage) return;
    tracked.summaryMeter = void 0;
    bill(agents, tracked, tracked.summaryModel ?? modelName(data), { usage: data.usage });
  });
  agents.onEvent(["compaction/end"], (tracked) => billUnloggedSummary(ctx, agents, tracked));
}
function billUnloggedSummary(ctx, agents, tracked) {
  const meter = tracked.summaryMeter;
  tracked.summaryMeter = void 0;
  if (meter) bill(agents, tracked, tracked.summaryModel, { estimate: meter.usage ?? estimateOf(ctx, tracked, meter) });
}
function addToFamily(agents, tracked, model = "", { usage, estimate }) {
  if (!usage && !estimate) return;
  const top = agents.topOf(tracked);
  const before = top.spending.byModel?.[model];
  const after = { usage: sum(before?.usage, usage), estimate: sum(before?.estimate, estimate) };
  top.spending = { byModel: { ...top.spending.byModel, [model]: after }, at: Date.now() };
}
function bill(agents, tracked, model, spending) {
  if (!spending.usage && !spending.estimate) return;
  addToFamily(agents, tracked, model, spending);
  tracked.send({ type: "billed", ...spending, billedTo: model, provider: tracked.spare });
}
function estimateOf(ctx, tracked, meter) {
  if (!meter.takenUp) return void 0;
  const context = attempt(() => ctx.get("tokenMeter").measure(tracked.agent.session).totalTokens) ?? 0;
  const cacheReadTokens = Math.round(context * tracked.cachedShare);
  return { inputTokens: context - cacheReadTokens, cacheReadTokens, outputTokens: Math.ceil(meter.bytes / BYTES_PER_TOKEN) };
}
function cachedShare({ inputTokens = 0, cacheReadTokens = 0, cacheWriteTokens = 0 }) {
  return cacheReadTokens / (inputTokens + cacheReadTokens + cacheWriteTokens) || 0;
}
function sum(total, more) {
  if (!more) return total;
  return Object.fromEntries(TOKEN_COUNTS.map((name2) => [name2, (total?.[name2] ?? 0) + (Number(more[name2]) || 0)]));
}

// src/cancels.mjs
var OWN_CUT = Object.freeze({ kind: "hook", reason: "Unstuck cut a response that kept repeating" });
var PERSONS_STOP = Object.freeze({ kind: "user" });
var isShutdown = (cause) => cause?.kind === "disposed" || cause?.kind === "parent";
var isByPlugin = (cause) => cause?.kind === "hook" && cause.reason !== OWN_CUT.reason;

// src/goals.mjs
function followGoals(ctx, agents) {
  listen(ctx, "agent/error", ({ agent }) => noteHalt(ctx, agents.track(agent)), { prepend: true });
  listen(ctx, "goal/changed", ({ agent, change }) => goalChanged(agents.track(agent), change));
  agents.onEvent(["turn/end"], (tracked, { data }) => {
    tracked.cancelledByPlugin = isByPlugin(data.reason.reason);
    if (tracked.cancelledByPlugin) {
      tracked.rearmAt = void 0;
      noteHalt(ctx, tracked);
    }
    if (tracked.rearmAt !== "turn-end") return;
    if (data.reason.kind === "max-tokens") afterEvent(() => rearm(ctx, tracked));
    else forgetHalt(tracked);
  });
}
var goalOf = (ctx, tracked) => attempt(() => ctx.get("goals").get(tracked.agent));
var isRunning = (goal) => goal?.phase === "active" && goal.activation === "armed";
function noteHalt(ctx, tracked) {
  const goal = goalOf(ctx, tracked);
  if (!isRunning(goal) || tracked.abandoned) return;
  tracked.haltedGoal = goal?.id;
  tracked.haltedByPause = tracked.held;
}
var rearmsForPerson = (tracked) => tracked.rearmAt === "next-step" || tracked.haltedByPause;
function rearm(ctx, tracked) {
  const goal = goalOf(ctx, tracked);
  const isHalted = goal !== void 0 && goal.id === tracked.haltedGoal && !isRunning(goal);
  const resumed = isHalted && attempt(() => ctx.get("goals").resume(tracked.agent, { id: goal.id, revision: goal.revision }) ?? true);
  forgetHalt(tracked);
  if (isHalted && !resumed) tracked.haltedGoal = goal.id;
  return Boolean(resumed);
}
function addRounds(ctx, tracked) {
  const goal = goalOf(ctx, tracked);
  if (!goal || goal.id !== tracked.haltedGoal || !(goal.roundsStarted >= goal.maxGoalRounds)) return;
  tracked.roundsAtFirst ??= goal.maxGoalRounds;
  const maxGoalRounds = goal.roundsStarted + tracked.roundsAtFirst;
  attempt(() => ctx.get("goals").edit(tracked.agent, { id: goal.id, revision: goal.revision }, { maxGoalRounds }));
}
function nameAfterGoal(ctx, { agent, title, objective }) {
  if (objective && !title) attempt(() => ctx.get("sessionTitle").rename(agent.session, objective));
}
function forgetHalt(tracked) {
  tracked.haltedGoal = void 0;
  tracked.haltedByPause = false;
  tracked.rearmAt = void 0;
}
function goalIdAtStep(ctx, tracked, person) {
  const goal = goalOf(ctx, tracked);
  tracked.goalChanged = false;
  return isRunning(goal) || person && rearmsForPerson(tracked) && goal?.id === tracked.haltedGoal ? goal?.id : void 0;
}
function describeGoal(ctx, tracked) {
  const goal = goalOf(ctx, tracked);
  if (isRunning(goal)) return { state: "running" };
  if (goal?.phase === "complete") return { state: "complete" };
  if (!tracked.haltedGoal) return {};
  const { code, message: message2 } = goal?.blockedReason ?? {};
  if (code === "round-limit") return { state: "out-of-rounds" };
  return code === "model-reported" ? { state: "blocked", reason: message2 } : { state: "halted" };
}
function goalChanged(tracked, { operation, goal }) {
  if (goal && goal.objective !== tracked.objective) {
    tracked.objective = goal.objective;
    tracked.described = false;
  }
  if (operation === "complete") tracked.send({ type: "goal-met" });
  if (operation === "create") tracked.roundsAtFirst = void 0;
  tracked.goalChanged = true;
  tracked.wait?.endGap();
  const isOwnRearm = operation === "resume" && tracked.rearmAt !== void 0;
  const followsTrouble = (tracked.held || tracked.cancelledByPlugin) && (operation === "pause" || operation === "block");
  if (operation === "edit" || isOwnRearm || followsTrouble) return;
  if (tracked.haltedGoal && (operation === "pause" || operation === "clear")) {
    tracked.abandoned ||= tracked.agent.status === "idle";
    tracked.sendNow({ type: "goal-left", cleared: operation === "clear" });
  }
  forgetHalt(tracked);
  if (operation === "block" && !tracked.abandoned) tracked.haltedGoal = goal.id;
  tracked.personActed = tracked.agent.status === "idle" && (operation === "create" || operation === "resume");
}

// src/handshake.mjs
import { randomUUID as randomUUID2 } from "node:crypto";
import { readFileSync, realpathSync, statSync } from "node:fs";
import { homedir } from "node:os";
import { join, resolve } from "node:path";
var MAX_SOCKET_PATH = 103;
var DSH_PACKAGES = ["@deepseek-ai/dsh", "@deepseek-ai/dsh-desktop-host"];
var fingerprint = attempt(() => digest(readFileSync(new URL(import.meta.url))));
var processId = (
  /** @type {any} */
  globalThis[/* @__PURE__ */ Symbol.for(`${name}/process`)] ??= randomUUID2()
);
var folder = () => resolve(process.env.UNSTUCK_HOME || join(homedir(), ".unstuck"));
function addresses() {
  const dir = folder();
  if (process.platform === "win32") return [`\\\\.\\pipe\\unstuck-${digest(dir.toLowerCase())}`];
  const uid = process.getuid?.();
  return [join(dir, "unstuck.sock"), `/tmp/unstuck-${uid}/${digest(dir)}.sock`].filter((path) => Buffer.byteLength(path) <= MAX_SOCKET_PATH && attempt(() => statSync(path).uid) === uid);
}
function dshVersion(ctx) {
  const manifest = attempt(() => {
    const path = ctx.get("profileContext")?.installAnchor ?? join(realpathSync(process.argv[1]), "../../package.json");
    return JSON.parse(readFileSync(path, "utf8"));
  });
  return DSH_PACKAGES.includes(manifest?.name) ? manifest.version : void 0;
}
function hello(nonce, dsh) {
  const home = process.env.DSH_HOME?.trim() ? process.env.DSH_HOME : "~/.dsh";
  return {
    type: "hello",
    process: processId,
    pid: process.pid,
    plugin: fingerprint,
    dsh,
    home: resolve(home.replace(/^~(?=$|[\\/])/, homedir)),
    nonce
  };
}
function proves(welcome, nonce) {
  return attempt(() => welcome.proof === digest(readFileSync(join(folder(), "pipe.key"), "utf8") + nonce));
}

// src/messages.mjs
import { randomUUID as randomUUID3 } from "node:crypto";
var NEWEST_LOG_FORMAT = 4;
var MAX_SUMMARY = 120;
var MAX_KEPT_NOTICES = 16;
var WORDS_AT_EACH_END = 2e3;
var PERSON_SOURCES = ["user", "user-question-reply", "retry", "im"];
var AGENT_SOURCES = ["agent-message", "subagent-settled", "subagent-report"];
var MAX_HEARD = 4096;
var MAX_SENDERS = 256;
var SCHEDULED_PROMPT = /(?<=^reminder_prompt_json: |"reminder_prompt":)"(?:[^"\\]|\\.)*"/gm;
var byPerson = (message2) => PERSON_SOURCES.includes(message2.source?.kind);
var isTyped = (message2) => byPerson(message2) && message2.source.rpcId !== void 0;
var bySchedule = (message2) => byPlugin(message2, "schedule");
var textOf = (blocks) => blocks.filter(({ type }) => type === "text").map(({ text }) => text).join("\n");
var bothEnds = (text) => text.length > 2 * WORDS_AT_EACH_END ? `${text.slice(0, WORDS_AT_EACH_END)}
${text.slice(-WORDS_AT_EACH_END)}` : text;
var personsWords = (messages) => bothEnds(textOf(messages.filter(byPerson).flatMap(({ content }) => content)));
function scheduledWords(messages) {
  const prompts = textOf(messages.filter(bySchedule).flatMap(({ content }) => content)).match(SCHEDULED_PROMPT) ?? [];
  return bothEnds(prompts.map((prompt) => attempt(() => JSON.parse(prompt))).join("\n"));
}
function subagentsWords({ header }, messages) {
  const heard = messages.filter(({ source }) => AGENT_SOURCES.includes(source?.kind) && source.senderSessionId !== header.parentSession);
  if (heard.length === 0) return void 0;
  return heard.slice(-MAX_SENDERS).map(({ source, content }) => ({ from: source.senderSessionId, text: textOf(content.slice(1)).slice(0, MAX_HEARD) }));
}
var waitingPersonMessage = ({ inbox }) => inbox?.nextTurn.findLast(byPerson) ?? inbox?.nextStep.findLast(byPerson);
var byPlugin = ({ source }, plugin) => source?.plugin === plugin || [plugin, `plugin:${plugin}`].includes(source?.kind);
var isWritable = (session) => session.header.version <= NEWEST_LOG_FORMAT;
var isModern = (session) => session.header.version >= 4;
var message = (text, source) => ({ id: randomUUID3(), role: "user", content: [{ type: "text", text }], source });
var personMessage = (text) => message(text, { kind: "user" });
function noticeMessage(session, notice) {
  if (!isWritable(session) || session.surface?.nodes?.length === 0) return void 0;
  if (!isText(notice?.text) || !isText(notice.summary)) return void 0;
  const origin = isModern(session) ? { kind: `plugin:${name}` } : { kind: "plugin", plugin: name };
  return message(notice.text, { ...origin, form: "notice", summary: notice.summary.slice(0, MAX_SUMMARY) });
}
function keepNotices(tracked, notices) {
  tracked.notices = tracked.notices.concat(notices ?? []).slice(-MAX_KEPT_NOTICES);
}
function appendNotices(tracked, notices) {
  const { session } = tracked.agent;
  for (const notice of tracked.notices.splice(0).concat(notices ?? [])) {
    const added = noticeMessage(session, notice);
    if (added) attempt(() => session.append("user/message", added, { surfaceOp: "append" }));
  }
}

// src/holds.mjs
var LOOKS = 10;
function holdFamilies(ctx, agents) {
  agents.onOrder("hold", (tracked, { action, ms }) => {
    const hold = ["wait", "end"].includes(action) && isDelay(ms) ? { action, ms } : void 0;
    if (hold?.action === tracked.hold?.action) return;
    tracked.hold = hold;
    for (const member of agents.familyOf(tracked)) stir(member);
  });
  ctx.on("llm/stream", (options, next) => {
    const tracked = agents.find(options.sessionId);
    return tracked && attempt(() => holdOn(agents, tracked)) ? onceLetGo(agents, tracked, options.signal, next) : next();
  });
  listen(ctx, "agent/inbox/inserted", ({ agent, message: message2 }) => {
    const tracked = agents.find(agent.id);
    if (!tracked || !byPerson(message2)) return;
    stir(tracked);
    if (tracked.hold && tracked.startedCalls.length > 0 && agents.familyOf(tracked).length > 1) tracked.sendNow({ type: "spoken-to" });
  });
}
function holdOn(agents, tracked) {
  if (!tracked.isSubagent || tracked.answersPerson) return void 0;
  const { link } = agents;
  const holds = agents.lineOf(tracked).flatMap(({ hold }) => hold && link.awayMs < hold.ms ? [hold] : []);
  return holds.find(({ action }) => action === "end" && link.answering) ?? holds.find(({ action }) => action === "wait");
}
async function waitWhileHeld(agents, tracked, signal) {
  let hasWaited = false;
  for (; ; ) {
    tracked.answersPerson ||= waitingMessages(tracked).some(isTyped);
    const hold = holdOn(agents, tracked);
    if (hold?.action !== "wait" || signal?.aborted) break;
    hasWaited = true;
    tracked.ask({ type: "held", id: agents.link.newId() }).catch(() => {
    });
    await rest(tracked, hold.ms / LOOKS, signal);
  }
  if (hasWaited) tracked.send({ type: "let-go" });
}
function claimPersonsMessages(tracked) {
  const { inbox } = tracked.agent;
  if (!inbox || !waitingMessages(tracked).some(byPerson)) return [];
  return inbox.claim(inbox.nextTurn.some(byPerson) ? "next-turn" : "next-step", tracked.turn);
}
async function* onceLetGo(agents, tracked, signal, request) {
  await waitWhileHeld(agents, tracked, signal).catch(() => {
  });
  attempt(() => {
    if (holdOn(agents, tracked)?.action !== "end") return;
    tracked.held = true;
    tracked.agent.cancel(OWN_CUT, { keepInbox: true });
  });
  yield* request();
}
var waitingMessages = ({ agent: { inbox } }) => [...inbox?.nextTurn ?? [], ...inbox?.nextStep ?? []];
function stir(tracked) {
  for (const wake2 of tracked.sleepers) wake2();
}
function rest(tracked, ms, signal) {
  return new Promise((resolve2) => {
    const wake2 = () => {
      clearTimeout(timer);
      signal?.removeEventListener("abort", wake2);
      tracked.sleepers.delete(wake2);
      resolve2(void 0);
    };
    const timer = setTimeout(wake2, ms);
    signal?.addEventListener("abort", wake2);
    tracked.sleepers.add(wake2);
  });
}

// src/link.mjs
import { randomUUID as randomUUID4 } from "node:crypto";
import { connect } from "node:net";
var ANSWER_MS = 250;
var RECONNECT_MS = 700;
var STALL_MS = 5e3;
var BATCH_MS = 50;
var MAX_UNSENT = 64 << 20;
var MAX_LINE = 1 << 20;
var MAX_REASON = 300;
var ANSWERS = ["welcome", "answer", "order", "part"];
var NOT_RUNNING = "the Unstuck app is not running";
var NOT_READING = "the app has stopped reading";
var Link = class {
  /** False from a missed answer or a lost connection until the app answers again. Nothing waits meanwhile. */
  answering = true;
  /** Is called when that ends. */
  onLost = () => {
  };
  /** @type {LinkUser | undefined} */
  #user;
  /** @type {Socket | undefined} */
  #socket;
  /** @type {NodeJS.Timeout | undefined} */
  #flushTimer;
  /** @type {Packet[]} */
  #outbox = [];
  /** @type {Map<number, (answer?: Packet) => void>} */
  #questions = /* @__PURE__ */ new Map();
  /** Set until the other end has proved itself. Till then it is neither told anything nor obeyed. */
  #nonce = "";
  #dshVersion;
  #deadlineMs;
  #lostAt = 0;
  #closed = false;
  #dials = 0;
  #lastId = 0;
  #answeredId = 0;
  /** @param {string | undefined} dshVersion @param {number | undefined} deadlineMs @param {(line: string) => void} log */
  constructor(dshVersion2, deadlineMs, log) {
    this.#dshVersion = dshVersion2;
    this.#deadlineMs = deadlineMs ?? ANSWER_MS;
    this.log = log;
  }
  /** @param {LinkUser} user */
  open(user) {
    this.#user = user;
    if (!this.#closed) this.#dial();
  }
  close() {
    this.#closed = true;
    this.#flush();
    this.#hangUp("");
  }
  newId() {
    return ++this.#lastId;
  }
  /** Stands for all that has been sent so far. */
  mark() {
    return this.#lastId + 1;
  }
  /** Whether the app has answered something that was asked after this mark, and so knows what came before. @param {number} mark */
  wasHeard(mark) {
    return this.#answeredId >= mark;
  }
  /** Keeps clear of the ids that the last plugin's link has given out. @param {Link} former */
  goOnFrom(former) {
    this.#lastId = former.newId();
  }
  /** Sends with the next batch, in which pieces of one text are joined. @param {Packet} packet */
  send(packet) {
    if (!this.isOpen) return;
    const last = this.#outbox.at(-1);
    if (last && packet.channel && last.channel === packet.channel && last.agent === packet.agent) last.text += packet.text;
    else this.#outbox.push(packet);
    if (!last) this.#flushTimer = setTimeout(() => this.#flush(), BATCH_MS).unref();
  }
  /** @param {Packet} packet */
  sendNow(packet) {
    this.send(packet);
    this.#flush();
  }
  /**
   * @param {Packet} packet
   * @param {number} [patienceMs] for a question that holds up no agent, so that missing it loses no protection
   * @returns {Promise<Packet | undefined>} nothing when the app does not answer in time
   */
  ask(packet, patienceMs) {
    this.sendNow(packet);
    return new Promise((resolve2) => {
      if (!this.isOpen || !this.answering) return resolve2(void 0);
      const settle = (answer2 = void 0) => {
        clearTimeout(timer);
        this.#questions.delete(packet.id);
        resolve2(answer2);
      };
      const giveUp = () => {
        if (patienceMs) settle();
        else if (this.#questions.has(packet.id)) this.#loseProtection("the app did not answer in time");
      };
      const timer = setTimeout(() => setImmediate(giveUp), patienceMs ?? this.#deadlineMs);
      this.#questions.set(packet.id, settle);
    });
  }
  /** For how long the app has not been answering. */
  get awayMs() {
    return this.answering ? 0 : performance.now() - this.#lostAt;
  }
  /** Whether there is a connection, and its other end has proved itself. */
  get isOpen() {
    return this.#socket !== void 0 && !this.#nonce;
  }
  #dial() {
    const paths = attempt(addresses) ?? [];
    const socket = paths.length ? attempt(() => connect(paths[this.#dials++ % paths.length])) : void 0;
    this.#socket = socket;
    if (!socket) return this.#hangUp(NOT_RUNNING);
    socket.unref().setEncoding("utf8").on("error", () => {
    });
    socket.on("close", () => {
      if (this.#socket === socket) this.#hangUp(NOT_RUNNING);
    });
    socket.setTimeout(STALL_MS).on("timeout", () => {
      if (socket.writableLength > 0 || this.#nonce) this.#hangUp(NOT_READING);
    });
    this.#readLines(socket);
    this.#nonce = process.platform === "win32" ? randomUUID4() : "";
    attempt(() => socket.write(`${JSON.stringify(hello(this.#nonce, this.#dshVersion))}
`));
    if (!this.#nonce) attempt(() => this.#user?.connected());
  }
  /** @param {Socket} socket */
  #readLines(socket) {
    let unread = "";
    socket.on("data", (data) => {
      const lines = (unread + data).split("\n");
      unread = lines.pop() ?? "";
      for (const line of lines) {
        if (this.#socket === socket) this.#receive(attempt(() => JSON.parse(line)));
      }
      if (this.#socket === socket && unread.length > MAX_LINE) this.#hangUp("the app sent an endless line");
    });
  }
  /** @param {Packet} packet anything that JSON can hold, or nothing */
  #receive(packet) {
    const objection = this.#objectionTo(packet);
    if (objection) return this.#hangUp(objection);
    if (this.#nonce) {
      this.#nonce = "";
      attempt(() => this.#user?.connected());
    }
    attempt(() => this.#user?.obey(packet, !this.#questions.has(packet.id)));
    if (!ANSWERS.includes(packet.type)) return;
    if (!this.answering) this.log("protection is back");
    this.answering = true;
    if (packet.type === "answer" && packet.id > this.#answeredId) this.#answeredId = packet.id;
    this.#questions.get(packet.id)?.(packet);
  }
  /** @param {Packet | undefined} packet */
  #objectionTo(packet) {
    if (typeof packet?.type !== "string") return "the app sent something that is not the protocol";
    if (packet.type === "refused") return `the app refused the connection: ${attempt(() => packet.reason.slice(0, MAX_REASON))}`;
    if (this.#nonce && !proves(packet, this.#nonce)) return "the other end of the pipe did not prove to be your Unstuck app";
    return void 0;
  }
  #flush() {
    clearTimeout(this.#flushTimer);
    const socket = this.#socket;
    if (!socket || this.#outbox.length === 0) return;
    if (socket.writableLength > MAX_UNSENT) return this.#hangUp(NOT_READING);
    const packets = this.#outbox.splice(0);
    const written = attempt(() => socket.write(packets.map((packet) => `${JSON.stringify(packet)}
`).join("")));
    if (written === void 0) this.#hangUp("an event could not be sent");
  }
  /** @param {string} why */
  #hangUp(why) {
    this.#socket?.destroy();
    this.#socket = void 0;
    this.#outbox = [];
    this.#loseProtection(why);
    setTimeout(() => this.#closed || this.#dial(), RECONNECT_MS).unref();
  }
  /** @param {string} why */
  #loseProtection(why) {
    if (this.answering && !this.#closed) this.log(`protection lost: ${why}`);
    if (this.answering) {
      this.#lostAt = performance.now();
      attempt(this.onLost);
    }
    this.answering = false;
    for (const settle of this.#questions.values()) settle();
  }
};

// src/memos.mjs
var MAX_LAST_WORDS = 500;
function keepMemos(ctx, agents) {
  agents.onOrder("keep", (tracked, { memo, text }) => {
    tracked.memo = isText(memo) ? memo : "";
    tracked.lastWords = isText(text) ? text.slice(0, MAX_LAST_WORDS) : "";
    tracked.movedOn = false;
    tracked.below = [];
  });
  agents.onConnect((tracked) => {
    if (tracked.memo) tracked.send({ type: "memo", memo: tracked.memo });
  });
  ctx.effect(() => () => {
    for (const tracked of agents.all()) attempt(() => sayLastWords(tracked));
  });
}
function sayLastWords({ lastWords, movedOn }) {
  if (lastWords && !movedOn) console.error(lastWords.replace(new RegExp("\\p{Cc}", "gu"), " "));
}

// src/missed.mjs
var MAX_STARTS = 200;
var MAX_BELOW = 200;
function tellWhatWasMissed(_ctx, agents) {
  agents.onConnect((tracked) => {
    if (tracked.applied && tracked.memo) tracked.send({ type: "applied", id: tracked.applied });
    if (tracked.starts.length === 0 && !tracked.memo) return;
    const now = performance.now();
    const [starts, below] = [tracked.starts, tracked.below].map((facts) => facts.map(({ at, ...fact }) => ({ ...fact, agoMs: now - at })));
    const worked = !agents.link.wasHeard(tracked.workedAt);
    tracked.send({ type: "missed", starts, below, turn: tracked.turn, spending: tracked.spending, movedOn: tracked.movedOn, worked });
  });
}
function noteStep({ starts, spending, isSubagent }, step) {
  if (isSubagent || !mayChangeRun(step, starts.at(-1))) return;
  starts.push({ ...step, spending, at: performance.now() });
  if (starts.length > MAX_STARTS) starts.shift();
}
function noteSubagentTurn(agents, tracked, turn) {
  if (!tracked.isSubagent) return;
  const { below } = agents.topOf(tracked);
  below.push({ agent: tracked.agent.id, parent: tracked.agent.session.header.parentSession, ...turn, at: performance.now() });
  if (below.length > MAX_BELOW) below.shift();
}
function mayChangeRun({ person, firing, round, goalId }, latest) {
  if (!latest || person || firing) return true;
  return latest.firing ? round : goalId && goalId !== latest.goalId;
}

// src/models.mjs
var MAX_MODELS = 500;
function reportModels(ctx, agents) {
  let changes = 0;
  async function report() {
    const change = ++changes;
    await ctx.get("loader").await();
    if (change !== changes) return;
    const models = await listModels(ctx);
    if (change === changes) agents.link.send({ type: "models", models });
  }
  agents.onEachConnection(() => report().catch(() => {
  }));
  listen(ctx, "llm/adapters-updated", () => agents.link.isOpen && report().catch(() => {
  }));
}
async function listModels(ctx) {
  const llm = ctx.get("llm");
  const lists = await Promise.all(llm.listProviders().map(({ id }) => llm.listModels(id).catch(() => [])));
  return lists.flat().slice(0, MAX_MODELS).map((model) => `${model.provider}/${model.id}`);
}

// src/opening.mjs
import { randomUUID as randomUUID6 } from "node:crypto";

// src/reporting.mjs
import { randomUUID as randomUUID5 } from "node:crypto";
var RESULT_EVENTS = ["tool/result", "tool/code-dispatch", "tool/ptc-dispatch"];
var CHANNELS = { "text-delta": "text", "reasoning-delta": "reasoning", "tool-call-delta": "arguments" };
var answeredCall = ({ data }) => data.subCallId ?? data.message.toolCallId ?? data.message.content[0].toolCallId;
var callsIn = ({ data }) => data.message?.content?.filter((block) => block.type === "tool-call") ?? [];
function reportWork(ctx, agents) {
  agents.onConnect((tracked) => {
    if (tracked.agent.status === "running") tracked.send({ type: "running", droppable: tracked.droppable });
  });
  listen(ctx, "agent/assistant-stream", ({ agent, frame }) => {
    if (frame.type === "chunk") sendChunk(agents.track(agent), frame.chunk);
  });
  agents.onEvent(["assistant/chunk"], (tracked, { data }) => sendChunk(tracked, data.chunk));
  agents.onEvent(["assistant/message"], sendResponse);
  agents.onEvent(["tool/call"], (tracked, { seq, data }) => tracked.startedCalls.push({ id: data.callId, seq }));
  listen(ctx, "tools/result", (call, result) => {
    if (call.agent) noteResult(agents.track(call.agent), call, result);
  });
  agents.onEvent(RESULT_EVENTS, (tracked, event) => {
    const index = tracked.finishedCalls.findIndex((call) => call.callId === answeredCall(event));
    tracked.finishedCalls[index]?.seqs.push(event.seq);
    sendCalls(tracked, index + 1);
    agents.topOf(tracked).workedAt = agents.link.mark();
  });
  agents.onEvent(["user/message"], (tracked, { data }) => {
    if (!byPlugin(
      /** @type {Message} */
      data,
      "tool-jobs"
    )) return;
    tracked.send({ type: "job", text: data.content[0].text });
    agents.topOf(tracked).workedAt = agents.link.mark();
  });
  agents.onEvent(["session/title"], (tracked, { data }) => {
    tracked.title = data.title;
    tracked.describe();
  });
}
function sendCalls(tracked, count = tracked.finishedCalls.length) {
  for (const call of tracked.finishedCalls.splice(0, count)) tracked.send(call);
}
function sendChunk(tracked, chunk) {
  tracked.meter.note(chunk);
  if (chunk.type === "finish" && chunk.reason?.kind === "max-tokens") {
    tracked.hitLimit = true;
    tracked.spokenToSinceLimit = false;
  }
  const channel = CHANNELS[chunk.type];
  const text = chunk.text ?? chunk.argumentsDelta;
  if (!channel || !text) return;
  tracked.streaming = true;
  tracked.request?.noteToken();
  tracked.send({ type: "text", channel, text });
}
function sendResponse(tracked, event) {
  const { interrupted, usage, message: message2 } = event.data;
  const calls = callsIn(event).length > 0;
  tracked.madeCalls = calls;
  const provider = tracked.request?.spare ?? message2?.source?.provider;
  const empty = message2?.content?.every((block) => block.text === "") || void 0;
  tracked.send({ type: "response", seq: event.seq, calls, empty, interrupted, usage, billedTo: tracked.model, provider });
}
function noteResult(tracked, { callId, name: name2, arguments: args, parent }, { isError, error, content }) {
  const started = tracked.startedCalls.findIndex((call) => call.id === callId);
  tracked.finishedCalls.push({
    type: "call",
    callId,
    nested: Boolean(parent),
    tool: name2,
    // Arguments that cannot be written must not look like a repeat.
    arguments: typeof args === "string" ? args : attempt(() => JSON.stringify(args)) ?? randomUUID5(),
    isError,
    code: error?.info?.code,
    content,
    seqs: started < 0 ? [] : [tracked.startedCalls.splice(started, 1)[0].seq]
  });
}

// src/questions.mjs
var ASKING_TOOLS = ["ask_user_question", "exit_plan_mode"];
var CALL_EVENTS = ["tool/call", "tool/code-dispatch-start", "tool/ptc-dispatch-start"];
var CUT_OFF = /^(ABORTED|TOOL_OUTCOME_UNKNOWN)/;
var idOf = (call) => call.subCallId ?? call.callId;
function reportQuestions(_ctx, agents) {
  agents.onEvent(["approval/asked"], (tracked, { data }) => {
    open(tracked, data.id, "approval", { tool: data.toolName, text: data.reason, callId: data.callId });
  });
  agents.onEvent(["approval/decided"], (tracked, { data }) => close(tracked, data.id));
  agents.onEvent(CALL_EVENTS, (tracked, { data }) => {
    if (ASKING_TOOLS.includes(data.name)) open(tracked, idOf(data), "answer", { callId: idOf(data) });
  });
  agents.onEvent(RESULT_EVENTS, (tracked, event) => close(tracked, answeredCall(event)));
  agents.onEvent(["turn/end"], (tracked) => tracked.questions.clear());
  agents.onConnect((tracked) => {
    if (tracked.questions.size > 0) sendOldest(tracked);
  });
}
function unanswered(events) {
  const questions = /* @__PURE__ */ new Map();
  for (const event of events) {
    const { type, data } = event;
    if (type === "approval/asked") questions.set(data.id, "approval");
    else if (type === "approval/decided" && data.outcome !== "cancelled") questions.delete(data.id);
    else if (CALL_EVENTS.includes(type) && ASKING_TOOLS.includes(data.name)) questions.set(idOf(data), "answer");
    else if (RESULT_EVENTS.includes(type) && !CUT_OFF.test(data.error?.code ?? "")) questions.delete(answeredCall(event));
  }
  return [...questions.values()][0];
}
function open(tracked, id, what, about) {
  tracked.questions.set(id, { what, since: performance.now(), ...about });
  if (tracked.questions.size === 1) sendOldest(tracked);
}
function close(tracked, id) {
  const [oldest] = tracked.questions.keys();
  if (tracked.questions.delete(id) && id === oldest) sendOldest(tracked);
}
function sendOldest(tracked) {
  const [oldest] = tracked.questions.values();
  if (!oldest) return tracked.send({ type: "asking" });
  const { what, since, tool, text, callId } = oldest;
  tracked.send({ type: "asking", what, agoMs: performance.now() - since, tool, text, arguments: argumentsOf(tracked, callId) });
}
function argumentsOf(tracked, callId) {
  const call = eventsOf(tracked.agent.session).findLast(({ type, data }) => CALL_EVENTS.includes(type) && idOf(data) === callId);
  const given = call?.data.arguments;
  return typeof given === "string" ? given : JSON.stringify(given);
}

// src/quitmarks.mjs
import { mkdirSync, readdirSync, readFileSync as readFileSync2, rmSync, statSync as statSync2, writeFileSync } from "node:fs";
import { join as join2 } from "node:path";
var KEPT_MS = 30 * 24 * 60 * 60 * 1e3;
var marks = () => join2(folder(), "quits");
function markQuit({ agent, turn, memo, isSubagent }) {
  if (!memo || isSubagent) return;
  attempt(() => mkdirSync(marks(), { mode: 448 }));
  attempt(() => writeFileSync(join2(marks(), digest(agent.id)), String(turn), { mode: 384 }));
  attempt(forgetOldMarks);
}
function unmarkQuit({ agent }) {
  attempt(() => rmSync(join2(marks(), digest(agent.id))));
}
function wasQuit(sessionId, turn) {
  return Number(attempt(() => readFileSync2(join2(marks(), digest(sessionId)), "utf8"))) >= turn;
}
function forgetOldMarks() {
  for (const name2 of readdirSync(marks())) {
    const path = join2(marks(), name2);
    if (Date.now() - statSync2(path).mtimeMs > KEPT_MS) rmSync(path);
  }
}

// src/opening.mjs
function openSessions(ctx, agents) {
  const seen = /* @__PURE__ */ new Set();
  const refuse2 = ({ agent }) => (error) => agents.link.sendNow({ type: "not-opened", agent, code: isText(error?.code) ? error.code : void 0 });
  let latest = Promise.resolve();
  agents.onOrderForAny("look", (order) => {
    latest = latest.then(() => look(ctx, agents, order)).then(() => {
      seen.add(order.agent);
    }, refuse2(order));
  });
  agents.onOrderForAny("open", (order) => open2(ctx, agents, order.agent).catch(refuse2(order)));
  listen(ctx, "agent/created", ({ agent }) => {
    if (seen.delete(agent.id)) setImmediate(() => attempt(() => agents.track(agent).describe()));
  });
  agents.onOrder("halt-goal", (tracked, { goalId, byPause }) => {
    if (wasCleared(tracked)) tracked.sendNow({ type: "goal-left", cleared: true });
    else if (isText(goalId)) Object.assign(tracked, { haltedGoal: goalId, haltedByPause: byPause === true });
  });
  agents.onOrder("revive", (tracked, { notice }) => revive(ctx, tracked, notice));
}
var wasCleared = ({ agent }) => eventsOf(agent.session).findLast((event) => event.type === "goal/change")?.data.operation === "clear";
async function look(ctx, agents, { agent: id, pid }) {
  await ctx.get("loader")?.await();
  const canOnlyLoad = !ctx.get("sessionController");
  if (canOnlyLoad && pid > 0 && pid !== process.pid && isAlive(pid)) throw new Error("its DSH is still running");
  if (canOnlyLoad || ctx.get("agents").get(id)) return tellOpened(ctx, agents, await load(ctx, id));
  const observation = await ctx.get("sessionQuery").observeSession(id, { projectionMode: "none" });
  try {
    const latest = (type) => observation.events.findLast((event) => event.type === type)?.data;
    const goal = latest("goal/change")?.goal;
    const title = latest("session/title")?.title ?? goal?.objective;
    agents.link.sendNow({ type: "seen", agent: id, ...lastTurn(id, observation.events), goal: goal?.phase, title });
  } finally {
    observation[Symbol.dispose]();
  }
}
async function open2(ctx, agents, id) {
  if (isArchived(ctx, id)) throw Object.assign(new Error("DSH would refuse its steps"), { code: "archived" });
  tellOpened(ctx, agents, await load(ctx, id));
}
function tellOpened(ctx, agents, agent) {
  const tracked = agents.track(agent);
  tracked.sendNow({ type: "opened", ...lastTurn(agent.id, eventsOf(agent.session)), goal: goalOf(ctx, tracked)?.phase });
}
function lastTurn(id, events) {
  const end = events.findLast((event) => event.type === "turn/end")?.data;
  const what = unanswered(events.slice(events.findLastIndex((event) => event.type === "turn/start")));
  return { end: end && wasQuit(id, end.turn) ? "shut-down" : end?.reason.kind, what };
}
async function load(ctx, id) {
  const loaded = ctx.get("agents").get(id);
  if (loaded) return loaded;
  const controller = ctx.get("sessionController");
  if (controller) {
    const { agent, error } = await controller.resolveAgent(id);
    if (error) throw error;
    return agent;
  }
  await ctx.get("apiProxy").sessions.models({ rpcId: randomUUID6(), payload: { sessionId: id } });
  return ctx.get("agents").get(id);
}
function isAlive(pid) {
  return attempt(() => process.kill(pid, 0)) === true;
}
function revive(ctx, tracked, notice) {
  const { agent } = tracked;
  const goal = tracked.haltedGoal && goalOf(ctx, tracked);
  const message2 = noticeMessage(agent.session, notice);
  if (agent.status !== "idle" || !message2) return;
  if (goal) {
    tracked.rearmAt = "now";
    if (!rearm(ctx, tracked)) return;
    appendNotices(tracked, notice);
  } else {
    agent.followup(message2);
  }
  tracked.sendNow({ type: "revived" });
}

// src/bell.mjs
import { createHash as createHash2 } from "node:crypto";
var KEY_SUFFIX = "258EAFA5-E914-47DA-95CA-C5AB0DC85B11";
var EMPTY_MESSAGE = Buffer.from([129, 0]);
var GOODBYE = Buffer.from([136, 0]);
function openBell(ctx, path) {
  const pages = /* @__PURE__ */ new Set();
  const hangUp = (socket) => pages.delete(socket) && socket.end(GOODBYE);
  function accept(connection, request, socket) {
    const { peer, rejection = 403 } = connection.admit(request);
    if (peer?.principal.kind !== "owner") return socket.end(`HTTP/1.1 ${rejection} Refused\r
Connection: close\r
\r
`);
    const proof = createHash2("sha1").update(request.headers["sec-websocket-key"] + KEY_SUFFIX).digest("base64");
    socket.write(`HTTP/1.1 101 Switching Protocols\r
Upgrade: websocket\r
Connection: Upgrade\r
Sec-WebSocket-Accept: ${proof}\r
\r
`);
    pages.add(socket);
    for (const event of ["data", "end", "close"]) socket.on(event, () => hangUp(socket));
    return socket.setKeepAlive(true).unref();
  }
  ctx.inject(["connection", "webServer"], (web) => {
    attempt(() => web.effect(() => {
      const handler = (request, socket) => accept(web.get("connection"), request, socket);
      const unregister = web.get("webServer").registerUpgrade({ path, handler });
      return () => attempt(() => {
        unregister();
        pages.forEach(hangUp);
      });
    }));
  });
  return () => {
    for (const socket of pages) {
      if (socket.writableLength === 0) socket.write(EMPTY_MESSAGE);
    }
  };
}

// src/page.mjs
var ROUTE = "/api/unstuck";
var FIELDS = ["part", "language", "session", "report", "press"];
var MAX_REQUEST = 4096;
var ANSWER_MS2 = 6e3;
var pageLanguage = "";
function servePage(ctx, agents) {
  const ring = openBell(ctx, `${ROUTE}/bell`);
  agents.onOrderForAny("changed", ring);
  agents.onOrderForAny("welcome", ring);
  agents.onOrderForAny("part", (_, late) => late && ring());
  agents.link.onLost = ring;
  ctx.inject(["connection"], (web) => {
    attempt(() => web.get("connection").fetch.register({
      path: ROUTE,
      methods: ["POST"],
      requestBody: "buffered",
      fetch: (request) => answer(agents.link, request).catch(() => new Response("not a question for Unstuck", { status: 400 }))
    }));
  });
}
async function answer(link, asked) {
  const body = await asked.text();
  if (body.length > MAX_REQUEST) return new Response(`longer than ${MAX_REQUEST} characters`, { status: 413 });
  const request = Object.fromEntries(Object.entries(JSON.parse(body)).filter(([field, value]) => FIELDS.includes(field) && isText(value)));
  pageLanguage = request.language ?? pageLanguage;
  if (request.press && !link.answering) return Response.json(null);
  const reply = await link.ask({ type: "part", id: link.newId(), request }, ANSWER_MS2);
  return Response.json(reply?.result ?? null);
}

// src/quits.mjs
var REJECTION = "unhandledRejection";
var EXCEPTION = "uncaughtExceptionMonitor";
function reportQuits(ctx, agents) {
  const { link } = agents;
  agents.onOrderForAny("ping", () => link.sendNow({ type: "pong" }));
  let hasFailed = false;
  agents.onEvent(["turn/end"], (tracked, { data }) => {
    const top = agents.topOf(tracked);
    const endsFamily = top === tracked || top.agent.status === "idle";
    if (!hasFailed && isShutdown(data.reason.reason) && endsFamily) markQuit(top);
  });
  ctx.effect(() => () => attempt(() => {
    link.sendNow({ type: "bye" });
    for (const tracked of agents.all()) {
      if (!hasFailed && tracked.agent.status === "running") markQuit(agents.topOf(tracked));
    }
  }));
  const failing = () => {
    hasFailed = true;
    attempt(() => link.sendNow({ type: "failing" }));
  };
  listenToProcess(ctx, EXCEPTION, failing);
  if (process.listenerCount(REJECTION) === 0) return;
  listenToProcess(ctx, REJECTION, (error) => {
    failing();
    if (process.listenerCount(REJECTION) === 1) throw error;
  });
}
function listenToProcess(ctx, event, listener) {
  ctx.effect(() => {
    process.prependListener(event, listener);
    return () => process.off(event, listener);
  });
}

// src/rows.mjs
import { randomUUID as randomUUID7 } from "node:crypto";
function showCountdown(tracked, { turn, step, provider, failure }, delayMs, maxRetries) {
  const { session } = tracked.agent;
  const hasTotal = maxRetries !== void 0;
  if (hasTotal && !(Number.isSafeInteger(maxRetries) && maxRetries > 0)) return void 0;
  if (!isText(failure.code) || !isText(failure.message) || !isWritable(session)) return void 0;
  const limit = hasTotal ? { mode: "normal", maxRetries } : { mode: "always" };
  const chain = chainFor(tracked, JSON.stringify([turn, step, provider, maxRetries]), maxRetries ?? Infinity);
  const { retryId } = chain;
  const retry = chain.length + 1;
  const policyKey = `${name}:${retryId}`;
  return attempt(() => {
    session.append("llm/retry", { retryId, turn, step, provider, ...limit, policyKey, retry, delayMs, failure });
    chain.length = retry;
    return () => attempt(() => session.append("llm/retry-started", { retryId, turn, step, retry }));
  });
}
function chainFor(tracked, key, maxRetries) {
  if (tracked.chain?.key !== key || tracked.chain.length >= maxRetries) tracked.chain = { key, retryId: randomUUID7(), length: 0 };
  return tracked.chain;
}

// src/answers.mjs
var isResponse = (message2) => message2.role === "assistant";
var textOf2 = (chunk) => chunk.type === "text-delta" ? chunk.text : "";
async function* showShortAnswer(tracked, options, chunks) {
  let text = "";
  let isShort = true;
  for await (const chunk of chunks) {
    if (isShort) text += textOf2(chunk);
    isShort &&= text.length <= tracked.short && chunk.type !== "tool-call-delta" && chunk.block?.type !== "tool-call";
    const isWhole = chunk.type === "finish" && chunk.reason?.kind === "stop";
    const code = isShort && isWhole && text ? await askAbout(tracked, options, text).catch(() => void 0) : void 0;
    if (isText(code)) {
      tracked.meter.usage = void 0;
      yield { type: "finish", reason: { kind: "error", failure: { code, message: text } } };
    } else {
      yield chunk;
    }
  }
}
async function askAbout(tracked, { messages, purpose }, text) {
  const latest = messages.slice(messages.findLastIndex(isResponse) + 1);
  const given = [...quotations(text, givenTexts(messages)), ...givenTexts(latest).map(bothEnds)].join("\n");
  const summary = purpose === "compaction";
  const answer2 = await tracked.ask({ type: "short-answer", id: tracked.link.newId(), text, summary, asked: tracked.asked, given });
  return answer2?.code;
}
var givenTexts = (messages) => textsIn(messages.filter((message2) => !isResponse(message2) && message2.role !== "system"));
var textsIn = (parts) => parts.flatMap(({ text, content }) => Array.isArray(content) ? textsIn(content) : [text].filter(isText));
function quotations(answer2, texts) {
  const words = new RegExp((answer2.match(/[\p{L}\d]+/gu) ?? []).join("[^\\p{L}\\d]{1,20}"), "iu");
  return texts.some((text) => words.test(text)) ? [answer2] : [];
}

// src/request.mjs
var without = (object, ...keys) => Object.fromEntries(Object.entries(object).filter(([key]) => !keys.includes(key)));
var ModelRequest = class {
  /** The order that ended it. @type {Packet | undefined} */
  dropped;
  /** The PROVIDER/MODEL that it goes to in place of the agent's own. @type {string | undefined} */
  spare;
  /** What the app has ordered for the next try of a summary. @type {Packet[] | undefined} */
  notices;
  /** Set for as long as it can be dropped. @type {AbortController | undefined} */
  #controller;
  /** @type {NodeJS.Timeout | undefined} */
  #silenceTimer;
  #lastTokenAt = performance.now();
  #isAnswered = false;
  #isSilent = false;
  #timerIsShort = false;
  #tracked;
  #options;
  /** @param {Tracked} tracked @param {Packet} options DSH's */
  constructor(tracked, options) {
    this.#tracked = tracked;
    this.#options = options;
    this.spare = tracked.spare;
    this.watch(0);
  }
  /** As the app knows it. */
  get provider() {
    return this.spare ?? this.#options.provider;
  }
  get model() {
    return this.#options.model;
  }
  get isSummary() {
    return this.#options.purpose === "compaction";
  }
  /** Whether the model has answered in this session before. */
  get followsAnswer() {
    return this.#options.messages?.some(isResponse);
  }
  /** Starts the timer, with what is left of the silence since the last token. */
  watch(lastedMs = performance.now() - this.#lastTokenAt) {
    const { silenceMs } = this.#tracked;
    clearTimeout(this.#silenceTimer);
    this.#timerIsShort = lastedMs >= 1;
    if (silenceMs === 0) return;
    this.#silenceTimer = setTimeout(() => {
      this.#isSilent = true;
      attempt(() => this.remind());
    }, Math.max(silenceMs - Math.floor(lastedMs), 0)).unref();
  }
  noteToken() {
    if (!this.#isAnswered) this.#tracked.send({ type: "answering", provider: this.provider });
    this.#isAnswered = true;
    this.#lastTokenAt = performance.now();
    this.#isSilent = false;
    if (this.#timerIsShort) this.watch(0);
    else this.#silenceTimer?.refresh();
  }
  end() {
    clearTimeout(this.#silenceTimer);
    if (this.#tracked.request === this) this.#tracked.request = void 0;
  }
  /** Tells the app of a silence, if there is one. */
  remind() {
    if (!this.#isSilent) return;
    const { turn, step, silenceMs } = this.#tracked;
    const agoMs = Math.max(performance.now() - this.#lastTokenAt, silenceMs);
    if (this.isSummary) this.#tracked.send({ type: "running", droppable: true });
    this.#tracked.sendNow({ type: "silent", turn, step, provider: this.provider, agoMs });
  }
  /** @param {Packet} order */
  drop(order) {
    if (!this.#controller) return;
    this.dropped = order;
    this.#controller.abort();
    this.#controller = void 0;
  }
  /** Makes the request anew: only a signal closes the connection, and DSH's own cannot be given another. @param {Context} ctx */
  relay(ctx) {
    const controller = new AbortController();
    const stop = this.#options.signal;
    const signal = stop ? AbortSignal.any([stop, controller.signal]) : controller.signal;
    const chunks = ctx.get("llm").stream(Object.freeze({ ...this.#route(), signal }));
    this.#controller = controller;
    return this.#untilDropped(chunks);
  }
  /**
   * The spare is put in here, and not through DSH's `agent/request`, which would save it as the session's model.
   * What was chosen for the agent's own model may not suit it.
   */
  #route() {
    if (!this.spare) return this.#options;
    const [provider, ...model] = this.spare.split("/");
    return { ...without(this.#options, "reasoningEffort", "maxTokens"), provider, model: model.join("/") };
  }
  /** A stream that ends in an error leaves nothing in the model's context. @param {AsyncIterable<Packet>} chunks */
  async *#untilDropped(chunks) {
    try {
      for await (const chunk of chunks) {
        if (this.dropped) break;
        if (chunk.type === "finish") this.#controller = void 0;
        yield this.spare ? without(chunk, "replayState") : chunk;
      }
    } catch (error) {
      if (!this.dropped) throw error;
    }
    if (!this.dropped) return;
    yield { type: "finish", reason: { kind: "error", failure: { code: this.dropped.code, message: this.dropped.text } } };
  }
};

// src/streams.mjs
function watchStreams(ctx, agents) {
  ctx.on("llm/stream", (options, next) => {
    const tracked = attempt(() => beginRequest(agents, options));
    if (!tracked) return next();
    const { request } = tracked;
    const canBeDropped = tracked.droppable || request?.spare;
    const chunks = (canBeDropped ? attempt(() => request?.relay(ctx)) : void 0) ?? next();
    return tracked.short > 0 ? showShortAnswer(tracked, options, chunks) : chunks;
  });
  agents.onEvent(["assistant/message", "step/end"], (tracked) => {
    endRequest(tracked);
    tracked.expectsRequest = false;
  });
  agents.onConnect((tracked) => tracked.request?.remind());
  ctx.effect(() => () => {
    for (const tracked of agents.all()) endRequest(tracked);
  });
  agents.onOrder("watch", (tracked, { silenceMs }) => watchForSilence(tracked, silenceMs));
  agents.onOrder("cut", (tracked, order) => {
    if (tracked.streaming && isCurrent(tracked, order)) cut(ctx, tracked, order);
  });
  agents.onOrder("drop", (tracked, order) => {
    if (isCurrent(tracked, order) && isText(order.code) && isText(order.text)) tracked.request?.drop(order);
  });
}
function watchForSilence(tracked, silenceMs) {
  if (!isDelay(silenceMs) || tracked.silenceMs > 0) return;
  tracked.silenceMs = silenceMs;
  tracked.request?.watch();
}
function endRequest(tracked) {
  tracked.request?.end();
  tracked.streaming = false;
}
var isCurrent = (tracked, { turn, step }) => turn === tracked.turn && step === tracked.step;
function cut(ctx, tracked, order) {
  tracked.streaming = false;
  const opener = order.waits === true && noticeMessage(tracked.agent.session, order.notices?.at(-1));
  tracked.held = !opener;
  keepNotices(tracked, opener ? order.notices.slice(0, -1) : order.notices);
  noteHalt(ctx, tracked);
  tracked.agent.cancel(OWN_CUT, { keepInbox: true });
  if (opener) tracked.agent.followup(opener);
}
function beginRequest(agents, options) {
  const tracked = agents.find(options.sessionId);
  if (!tracked || options.purpose) return void 0;
  tracked.model = modelName(options);
  if (!tracked.expectsRequest) return void 0;
  tracked.expectsRequest = false;
  tracked.meter = new Meter();
  tracked.request = new ModelRequest(tracked, options);
  return tracked;
}

// src/wait.mjs
var ENDING_ORDERS = ["fail", "pass", "offer", "compact"];
var Wait = class {
  /** Resolves to 'elapsed', 'stopped', 'interrupted' or 'missed', or to the order that ended it. @type {Promise<string>} */
  ended;
  /** Called with the first order that sets the timer. @type {((order: Packet) => void) | undefined} */
  onStart;
  /** The latest order that set the timer. @type {Packet | undefined} */
  order;
  /** @type {(how: string) => void} */
  #resolve = () => {
  };
  /** @type {NodeJS.Timeout | undefined} */
  #timer;
  /** @type {number | undefined} */
  #due;
  #signal;
  #stop = () => this.end(isShutdown(this.#signal?.reason) || isByPlugin(this.#signal?.reason) ? "interrupted" : "stopped");
  #tracked;
  #subject;
  /**
   * @param {Tracked} tracked
   * @param {Packet} subject the `failure` or `gap` packet that tells the app what is waited for
   * @param {AbortSignal | undefined} signal the person's stop
   */
  constructor(tracked, subject, signal) {
    this.#tracked = tracked;
    this.#subject = subject;
    this.#signal = signal;
    this.ended = new Promise((resolve2) => {
      this.#resolve = resolve2;
    });
    signal?.addEventListener("abort", this.#stop);
    tracked.wait = this;
  }
  /** A later order replaces an earlier one. @param {Packet} order */
  obey(order) {
    if (order.id !== this.#subject.id) return;
    if (order.action !== "wait" || !isDelay(order.ms)) return this.end(ENDING_ORDERS.includes(order.action) ? order.action : "pass");
    const isFirst = this.#due === void 0;
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => this.end("elapsed"), order.ms);
    this.#due = performance.now() + order.ms;
    this.order = order;
    this.#tracked.report = order.report;
    if (isFirst) this.onStart?.(order);
  }
  /** @param {string} how */
  end(how) {
    if (this.#tracked.wait !== this) return;
    this.#tracked.wait = void 0;
    clearTimeout(this.#timer);
    this.#signal?.removeEventListener("abort", this.#stop);
    this.#resolve(how);
    if (!ENDING_ORDERS.includes(how)) this.#tracked.sendNow({ type: "waited", id: this.#subject.id, how });
  }
  hurry() {
    if (this.#due !== void 0) this.end("elapsed");
  }
  endGap() {
    if (this.#subject.type === "gap") this.hurry();
  }
  /** Tells a new connection how much is left. */
  remind() {
    if (this.#due === void 0) return;
    const leftMs = Math.max(1, this.#due - performance.now());
    this.#tracked.send({ ...this.#subject, report: this.#tracked.report, leftMs });
  }
};

// src/retries.mjs
function paceRetries(ctx, agents) {
  ctx.on("agent/request-error", async (payload, next) => {
    const request = attempt(() => endStepsRequest(agents.track(payload.agent)));
    let how = await answerFailure(agents, payload, request).catch(() => "pass");
    if (how === "offer" || how === "compact") {
      const action = await handOn(payload, how, next);
      if (action?.kind === "retry") return action;
      how = await answerFailure(agents, payload, request, true).catch(() => "pass");
      return how === "elapsed" ? { kind: "retry" } : action;
    }
    if (how === "elapsed") return { kind: "retry" };
    return how === "fail" ? handOn(payload, how, next) : next();
  }, { prepend: true });
  agents.onOrder("order", (tracked, order) => {
    if (tracked.wait && isText(order.log)) agents.link.log(order.log);
    tracked.wait?.obey(order);
  });
  agents.onConnect((tracked) => tracked.wait?.remind());
  listen(ctx, "agent/inbox/inserted", ({ agent, message: message2 }) => {
    if (byPerson(message2)) agents.find(agent.id)?.wait?.hurry();
  });
}
function endStepsRequest(tracked) {
  const { request } = tracked;
  endRequest(tracked);
  tracked.expectsRequest = true;
  tracked.answersPerson = false;
  return request;
}
async function handOn(payload, how, next) {
  const { failure } = payload;
  attempt(() => {
    payload.retryPolicy = void 0;
    if (how === "compact") payload.failure = { ...failure, code: "CONTEXT_WINDOW_EXCEEDED" };
  });
  try {
    return await next();
  } finally {
    attempt(() => {
      payload.failure = failure;
    });
  }
}
async function answerFailure(agents, payload, request, declined) {
  const tracked = agents.track(payload.agent);
  const drop = request?.dropped;
  const { meter: { usage }, model: billedTo } = tracked;
  tracked.meter = new Meter();
  addToFamily(agents, tracked, billedTo, { usage });
  const asksAgain = drop?.again === true && drop.code === payload.failure.code;
  if (payload.signal?.aborted || asksAgain || !agents.link.answering) {
    if (usage) tracked.send({ type: "billed", usage, billedTo });
    if (asksAgain && !payload.signal?.aborted) return askAgain(tracked, payload, drop, request);
    tracked.spare = void 0;
    return "pass";
  }
  const failure = { ...describeFailure(agents.link.newId(), payload, request), declined };
  if (request?.isSummary && tracked.verdict) Object.assign(failure, { optional: true });
  const wait = new Wait(tracked, failure, payload.signal);
  let endCountdown;
  if (!request?.isSummary) wait.onStart = (order) => {
    endCountdown = showCountdown(tracked, payload, order.ms, order.of);
  };
  tracked.ask({ ...failure, report: tracked.report, usage, billedTo }).then((answer2) => {
    if (answer2?.type !== "order" || answer2.agent !== payload.agent.id) wait.end("missed");
  }).catch(() => {
  });
  const how = await wait.ended;
  if (how === "elapsed") {
    endCountdown?.();
    if (request?.isSummary) request.notices = wait.order?.notices;
    else if (wait.order?.notices) appendNotices(tracked, wait.order.notices);
  }
  if (how !== "compact") tracked.spare = how === "elapsed" && isText(wait.order?.spare) ? wait.order.spare : void 0;
  return how;
}
function askAgain(tracked, payload, drop, request) {
  tracked.send({ type: "dropped" });
  if (isDelay(drop.silenceMs)) tracked.silenceMs = drop.silenceMs;
  if (isText(drop.spare)) tracked.spare = drop.spare;
  if (drop.own === true) tracked.spare = void 0;
  if (request?.isSummary) return "elapsed";
  showCountdown(tracked, payload, 0, drop.of)?.();
  appendNotices(tracked, drop.notices);
  return "elapsed";
}
function describeFailure(id, { turn, step, provider, failure, retryPolicy }, request) {
  return {
    type: "failure",
    id,
    turn,
    step,
    provider: request?.spare ?? provider,
    model: request?.model,
    summary: request?.isSummary || void 0,
    worked: request?.followsAnswer || void 0,
    code: failure.code,
    status: failure.status,
    text: failure.message,
    retryAfterMs: failure.providerRetryAfterMs,
    policy: retryPolicy?.mode
  };
}

// src/away.mjs
function appIsAway(language) {
  return language.startsWith("zh") ? "Unstuck \u5E94\u7528\u6CA1\u6709\u8FD0\u884C\u6216\u6CA1\u6709\u54CD\u5E94\u3002\u53EF\u4EE5\u8FD0\u884C\u201Cunstuck\u201D\u6765\u542F\u52A8\u5B83\u3002" : 'The Unstuck app is not answering. If it is not running, start it with "unstuck".';
}

// src/slash.mjs
var SLASH_MS = 5e3;
function addSlashCommand(ctx, { link }) {
  async function handler({ agent, rawInput }) {
    const question = { type: "slash", id: link.newId(), agent: agent?.id, cwd: agent?.session.header.cwd, text: rawInput, language: pageLanguage };
    const answer2 = await link.ask(question, SLASH_MS);
    if (typeof answer2?.text === "string") return { kind: answer2.ok ? "success" : "error", text: answer2.text };
    return { kind: "error", text: appIsAway(pageLanguage) };
  }
  ctx.inject(["commands"], ({ commands }) => attempt(() => commands.register({
    name: "unstuck",
    description: "Show what Unstuck is doing, switch its mode, or get this agent going",
    input: { hint: "[observe|pause|recover|here MODE|resume|retry|allow]" },
    handler
  })));
}

// src/background.mjs
function runningJobs(ctx, agent) {
  const jobs = attempt(() => ctx.get("jobs").list(agent.id)) ?? [];
  return jobs.filter(({ owner, status }) => owner === agent.id && status === "running");
}
function workflowsOf(ctx, agent) {
  return runningJobs(ctx, agent).filter(({ kind }) => kind === "workflow").map(({ id }) => id);
}

// src/dismissals.mjs
function stopFamily(ctx, agents, head) {
  for (const tracked of agents.familyOf(head)) {
    for (const id of workflowsOf(ctx, tracked.agent)) {
      tracked.stopped.add(id);
      attempt(() => ctx.get("jobs").kill(id, tracked.agent.id, "dismissed in Unstuck"));
    }
    if (tracked !== head) agents.lineOf(tracked).at(-2)?.stopped.add(tracked.agent.id);
    if (tracked.agent.status !== "running") continue;
    tracked.held ||= tracked.isSubagent;
    attempt(() => tracked.agent.cancel(PERSONS_STOP, { keepInbox: true }));
  }
}
function takeStopNotices({ stopped }, messages) {
  const ended = [...stopped].filter((id) => messages.some((message2) => tellsOfEnd(message2, id)));
  for (const id of ended) stopped.delete(id);
  return ended.length > 0 && !messages.some((message2) => byPerson(message2) || bySchedule(message2));
}
function tellsOfEnd(message2, id) {
  if (byPlugin(message2, "tool-jobs")) return message2.content.some(({ text }) => text?.includes(id));
  return message2.source?.kind === "subagent-settled" && message2.source.senderSessionId === id;
}

// src/fold.mjs
var FOLDABLE_EVENTS = ["assistant/message", "tool/result", "user/message"];
var MAX_FOLDABLE = 1500;
var LOOP_REMINDERS = [name, "repeat-tool-reminder"];
function noteFoldable({ foldable }, event) {
  foldable.set(event.seq, event);
  if (foldable.size <= MAX_FOLDABLE) return;
  const [oldest] = foldable.keys();
  foldable.delete(oldest);
}
function fold(ctx, tracked, { responses, notice, stub }) {
  const { session } = tracked.agent;
  const nodes = [...session.surface?.nodes ?? []];
  const surface = nodes.map((seq) => tracked.foldable.get(seq));
  let calls = 0;
  let noticePlaced = false;
  for (const range of rangesToFold(surface, spareResponses(surface, new Set(responses)))) {
    const isLast = range.at(-1)?.seq === nodes.at(-1);
    const replacement = noticeMessage(session, isLast ? notice : stub);
    if (!replacement || !attempt(() => replace(ctx, session, range, replacement))) continue;
    calls += range.filter((event) => event.type === "tool/result").length;
    noticePlaced = isLast;
  }
  tracked.send({ type: "folded", count: calls });
  return noticePlaced;
}
function spareResponses(surface, responses) {
  let kept = resultsIn(surface);
  const order = orderOfLastCopies(kept);
  const spare = /* @__PURE__ */ new Set();
  for (const index of surface.keys()) {
    const [response] = stepAt(surface, index, responses);
    if (!response) continue;
    const rest2 = kept.filter((result) => result.response !== response.seq);
    if (orderOfLastCopies(rest2) !== order) continue;
    kept = rest2;
    spare.add(response.seq);
  }
  return spare;
}
function resultsIn(surface) {
  const results = [];
  const contents = /* @__PURE__ */ new Map();
  let response;
  for (const event of surface) {
    if (event?.type === "assistant/message") response = event;
    if (event?.type !== "tool/result") continue;
    const { message: message2 } = event.data;
    const { isError, content } = message2.toolCallId ? message2 : message2.content[0];
    const call = response && callsIn(response).find(({ id }) => id === answeredCall(event));
    const text = JSON.stringify([call?.name, isError, content]);
    if (!contents.has(text)) contents.set(text, contents.size);
    results.push({ response: response?.seq, content: contents.get(text) });
  }
  return results;
}
var orderOfLastCopies = (results) => [...new Set(results.map((result) => result.content).reverse())].join();
function rangesToFold(surface, responses) {
  const ranges = [];
  let stretch = [];
  const close2 = () => {
    if (stretch.some((event) => event.type === "assistant/message")) ranges.push(stretch);
    stretch = [];
  };
  for (let index = 0; index < surface.length; ) {
    const part = foldablePartAt(surface, index, responses);
    if (part.length === 0) close2();
    stretch.push(...part);
    index += Math.max(part.length, 1);
  }
  close2();
  return ranges;
}
function foldablePartAt(surface, index, responses) {
  const first = surface[index];
  if (first?.type === "user/message") return LOOP_REMINDERS.some((plugin) => byPlugin(first.data, plugin)) ? [first] : [];
  return stepAt(surface, index, responses);
}
function stepAt(surface, index, responses) {
  const first = surface[index];
  if (first?.type !== "assistant/message" || !responses.has(first.seq)) return [];
  const unanswered2 = callsIn(first).map((call) => call.id);
  const step = [first];
  while (unanswered2.length > 0) {
    const result = surface[index + step.length];
    const call = result?.type === "tool/result" ? unanswered2.indexOf(answeredCall(result)) : -1;
    if (!result || call < 0) return [];
    unanswered2.splice(call, 1);
    step.push(result);
  }
  return step;
}
function replace(ctx, session, range, replacement) {
  const seqs = range.map((event) => event.seq);
  const start = seqs[0];
  const end = seqs[seqs.length - 1];
  attempt(() => {
    const meter = ctx.get("tokenMeter");
    const shadowedTokenCount = range.reduce((sum2, { data }) => sum2 + meter.estimateMessage(data.message ?? data), 0);
    session.append("compaction/prune", { shadowedRange: { start, end }, shadowedSeqs: seqs, shadowedTokenCount });
  });
  const surfaceOp = isModern(session) ? { op: "replace", startSeq: start, endSeq: end } : { op: "replace", start, end };
  session.append("user/message", replacement, { surfaceOp, sourceEventSeqs: seqs });
  return true;
}

// src/turns.mjs
var GOAL_ENDS = ["pause", "clear", "block"];
function endTurns(ctx, agents) {
  ctx.on("agent/turn-stopping", (payload) => askBeforeEnd(ctx, agents, payload).catch(() => {
  }));
  agents.onEvent(["turn/end"], (tracked, { data }) => {
    const leftToPerson = tracked.spokenToSinceLimit && !tracked.madeCalls;
    if (tracked.isSubagent && tracked.held) afterEvent(() => emptyInbox(tracked.agent));
    const jobs = runningJobs(ctx, tracked.agent).length > 0 || void 0;
    tracked.end = { reason: data.reason, at: performance.now(), leftToPerson, jobs, goal: describeGoal(ctx, tracked).state };
  });
  listen(ctx, "agent/status", ({ agent, status }) => {
    const tracked = agents.find(agent.id);
    if (!tracked || status !== "idle") return;
    wentIdle(ctx, tracked);
    if (tracked.end) noteSubagentTurn(agents, tracked, { end: describeEnd(tracked).end });
  });
  listen(ctx, "goal/changed", ({ agent, change }) => {
    const tracked = agents.find(agent.id);
    if (GOAL_ENDS.includes(change.operation) && tracked?.end && !tracked.held && agent.status === "idle") sendIdle(ctx, tracked);
  });
  agents.onConnect((tracked) => {
    if (tracked.agent.status === "idle" && (tracked.end || tracked.described)) sendIdle(ctx, tracked);
  });
  agents.onOrder("wake", (tracked, { text }) => {
    if (isText(text)) wake(ctx, tracked, text);
  });
  agents.onOrder("abandon", (tracked, { stop }) => {
    tracked.abandoned = true;
    forgetHalt(tracked);
    if (stop === true) stopFamily(ctx, agents, tracked);
  });
}
async function askBeforeEnd(ctx, agents, { agent, signal }) {
  const tracked = agents.track(agent);
  sendCalls(tracked);
  const person = tracked.spokenToSinceLimit || waitingPersonMessage(agent) !== void 0;
  const answer2 = await tracked.ask({
    type: "stopping",
    id: agents.link.newId(),
    atLimit: tracked.hitLimit,
    person,
    planMode: isPlanning(ctx, agent),
    text: tracked.asked
  });
  if (tracked.hitLimit) noteHalt(ctx, tracked);
  appendNotices(tracked, answer2?.notices);
  if (!answer2 || signal?.aborted) return;
  if (answer2.rearm === true && tracked.haltedGoal) tracked.rearmAt = "turn-end";
  const message2 = !waitingPersonMessage(agent) && noticeMessage(agent.session, answer2.goOn);
  if (!message2) return;
  goOn(tracked, message2, answer2.goOn);
  tracked.send({ type: "applied", id: answer2.id });
}
function isPlanning(ctx, agent) {
  const service = attempt(() => ctx.get("agentPresets").serviceFor(agent, "planMode")) ?? ctx.get("planMode");
  const mode = attempt(() => service.get(agent));
  return mode?.active || mode?.pending;
}
function goOn(tracked, message2, notice) {
  const { agent } = tracked;
  if (!tracked.hitLimit) return agent.send(message2, "next-step", true);
  if (tracked.haltedGoal && tracked.inRound) appendNotices(tracked, notice);
  else agent.followup(message2);
}
function wentIdle(ctx, tracked) {
  if (tracked.held) {
    afterEvent(() => {
      tracked.held = false;
      wakeForPerson(tracked.agent);
    });
  }
  if (tracked.cancelledByPlugin) afterEvent(() => {
    tracked.cancelledByPlugin = false;
  });
  endRequest(tracked);
  sendCalls(tracked);
  sendIdle(ctx, tracked);
  appendNotices(tracked);
}
function sendIdle(ctx, tracked) {
  const goal = describeGoal(ctx, tracked);
  if (tracked.end) tracked.end.goal = goal.state;
  const { error, reason: cause } = tracked.end?.reason ?? {};
  const text = error?.message ?? (isByPlugin(cause) ? attempt(() => String(cause.reason)) : goal.reason);
  const workflow = workflowsOf(ctx, tracked.agent).length > 0 || void 0;
  tracked.sendNow({ type: "idle", ...describeEnd(tracked), goal: goal.state, code: error?.code, status: error?.status, text, workflow });
}
function describeEnd({ end, abandoned }) {
  if (!end) return {};
  const { reason, leftToPerson, jobs, goal, at } = end;
  return { end: abandoned ? "aborted" : wayOfEnding(reason), person: leftToPerson, jobs, goal, agoMs: performance.now() - at };
}
function wayOfEnding({ kind, reason: cause }) {
  if (isShutdown(cause)) return "shut-down";
  return isByPlugin(cause) ? "by-plugin" : kind;
}
function emptyInbox({ inbox }) {
  for (const message2 of [...inbox?.nextTurn ?? [], ...inbox?.nextStep ?? []]) {
    if (!byPerson(message2)) inbox?.remove(message2.id);
  }
}
function wakeForPerson(agent) {
  const { inbox } = agent;
  const waiting = waitingPersonMessage(agent);
  if (!waiting || agent.status !== "idle" || !inbox?.remove(waiting.id)) return;
  try {
    agent.followup(waiting);
  } catch {
    inbox.append("next-turn", waiting);
  }
}
function wake(ctx, tracked, text) {
  const { agent } = tracked;
  addRounds(ctx, tracked);
  nameAfterGoal(ctx, tracked);
  tracked.rearmAt = "next-step";
  if (agent.status === "running") agent.send(personMessage(text), "next-step", true);
  else agent.followup(personMessage(text));
}

// src/steps.mjs
function guardSteps(ctx, agents) {
  ctx.on("agent/pre-step", (payload, next) => {
    if (attempt(() => refuseAfterDismissal(ctx, agents, payload))) return Promise.resolve({ kind: "reject" });
    attempt(() => askAboutStep(ctx, agents, payload));
    return attempt(() => agents.track(payload.agent).isSubagent) ? waitWithFamily(ctx, agents, payload).then(() => next(), () => next()) : next();
  }, { prepend: true });
  listenLast(ctx, "agent/pre-step", async (payload, next) => {
    const refused = await obeyVerdict(ctx, agents, payload).catch(() => false);
    return refused ? { kind: "reject" } : next();
  });
  agents.onOrder("answer", (tracked, answer2, late) => {
    if (!late) return;
    keepLateNotices(tracked, answer2);
    watchForSilence(tracked, answer2.silenceMs);
  });
  agents.onEvent(["turn/end"], (tracked) => {
    tracked.verdict?.then((answer2) => answer2 && keepLateNotices(tracked, answer2)).catch(() => {
    });
    tracked.verdict = void 0;
  });
  agents.onEvent(FOLDABLE_EVENTS, noteFoldable);
}
function keepLateNotices(tracked, answer2) {
  if (!answer2.hold) keepNotices(tracked, answer2.notices);
}
var isPersonsStep = (tracked, messages) => tracked.personActed || messages.some(byPerson);
function refuseAfterDismissal(ctx, agents, { agent, messages }) {
  const tracked = agents.track(agent);
  if (!takeStopNotices(tracked, messages)) {
    tracked.stopped.clear();
    return false;
  }
  refuse(ctx, tracked, messages);
  return true;
}
function askAboutStep(ctx, agents, { agent, messages, turn, step }) {
  const tracked = agents.track(agent);
  sendCalls(tracked);
  const previous = step === 1 && tracked.end ? describeEnd(tracked) : void 0;
  Object.assign(tracked, { turn, step, startedCalls: [], streaming: false, held: false, abandoned: false, report: void 0 });
  const round = messages.some(({ source }) => source?.kind === "goal" && Number(source.round) > 0);
  if (step === 1) Object.assign(tracked, { described: false, inRound: round, hitLimit: false, spokenToSinceLimit: false });
  tracked.answersPerson = messages.some(isTyped);
  const person = isPersonsStep(tracked, messages);
  const firing = step === 1 && !person && !round && messages.some(bySchedule);
  const asked = messages.some(byPerson) ? personsWords(messages) : round ? tracked.objective : firing ? scheduledWords(messages) : void 0;
  tracked.asked = asked ?? tracked.asked;
  const goalId = step === 1 || person || tracked.goalChanged ? goalIdAtStep(ctx, tracked, person) : void 0;
  const facts = { turn, step, person, round, firing, goalId, previous };
  noteStep(tracked, facts);
  if (step === 1) noteSubagentTurn(agents, tracked, { text: asked });
  tracked.verdict = tracked.ask({ type: "step", id: agents.link.newId(), ...facts, text: asked, heard: subagentsWords(agent.session, messages) });
}
async function waitWithFamily(ctx, agents, payload) {
  const tracked = agents.track(payload.agent);
  const verdict = await tracked.verdict;
  if (holdOn(agents, tracked)?.action !== "wait") return;
  await waitWhileHeld(agents, tracked, payload.signal);
  const added = payload.signal?.aborted ? [] : claimPersonsMessages(tracked);
  if (added.length === 0) return;
  payload.messages.push(...added);
  keepNotices(tracked, verdict?.notices);
  askAboutStep(ctx, agents, payload);
}
async function obeyVerdict(ctx, agents, { agent, messages, signal }) {
  const tracked = agents.track(agent);
  const verdict = await tracked.verdict ?? {};
  const person = isPersonsStep(tracked, messages);
  tracked.verdict = void 0;
  tracked.personActed = false;
  if (verdict.id) {
    tracked.applied = verdict.id;
    tracked.send({ type: "applied", id: verdict.id });
  }
  const noticePlaced = verdict.fold && attempt(() => fold(ctx, tracked, verdict.fold));
  if (!noticePlaced) keepNotices(tracked, verdict.fold?.notice);
  appendNotices(tracked, verdict.notices);
  const refused = holdOn(agents, tracked)?.action === "end" || !person && (verdict.hold === true || await waitOutGap(tracked, verdict, signal) === "fail");
  if (refused && !signal?.aborted) {
    refuse(ctx, tracked, messages);
    return true;
  }
  admit(ctx, tracked, verdict, person);
  return false;
}
function waitOutGap(tracked, { id, gapMs }, signal) {
  if (gapMs === void 0 || signal?.aborted) return void 0;
  const wait = new Wait(tracked, { type: "gap", id }, signal);
  wait.obey({ id, action: "wait", ms: gapMs });
  if (waitingPersonMessage(tracked.agent)) wait.hurry();
  return wait.ended;
}
function refuse(ctx, tracked, messages) {
  tracked.held = true;
  noteHalt(ctx, tracked);
  if (tracked.isSubagent) return;
  const parked = messages.filter((message2) => message2.source?.kind !== "goal");
  for (const message2 of parked) attempt(() => tracked.agent.send(message2, "next-step", false));
}
function admit(ctx, tracked, verdict, person) {
  tracked.movedOn = true;
  tracked.expectsRequest = true;
  tracked.droppable = verdict.droppable === true;
  tracked.short = Number(verdict.short) || 0;
  tracked.spare = isText(verdict.spare) ? verdict.spare : void 0;
  tracked.silenceMs = isDelay(verdict.silenceMs) ? verdict.silenceMs : 0;
  if (!person) return;
  tracked.spokenToSinceLimit = tracked.hitLimit;
  tracked.foldable.clear();
  if (rearmsForPerson(tracked) || verdict.rearm === true) rearm(ctx, tracked);
}

// src/summaries.mjs
function watchSummaries(ctx, agents) {
  ctx.on("llm/stream", (options, next) => {
    const tracked = options.purpose === "compaction" ? agents.find(options.sessionId) : void 0;
    if (tracked) tracked.summaryModel = modelName(options);
    if (!tracked || tracked.request?.isSummary) return next();
    const mayRetry = tracked.droppable && tracked.agent.status === "running" && agents.link.answering;
    return mayRetry ? summarize(ctx, agents, tracked, options) : metered(tracked, next());
  });
}
async function* metered(tracked, chunks) {
  const meter = tracked.summaryMeter = new Meter();
  for await (const chunk of chunks) {
    attempt(() => meter.note(chunk));
    yield chunk;
  }
}
async function* summarize(ctx, agents, tracked, options) {
  for (let asked = options; ; ) {
    const request = tracked.request = new ModelRequest(tracked, asked);
    const chunks = [];
    try {
      for await (const chunk of metered(tracked, showShortAnswer(tracked, options, request.relay(ctx)))) {
        if (chunk.type !== "finish") request.noteToken();
        chunks.push(chunk);
      }
    } finally {
      request.end();
    }
    const failure = failureOf(chunks);
    if (!failure) return yield* chunks;
    attempt(() => billUnloggedSummary(ctx, agents, tracked));
    const { agent, turn, step } = tracked;
    const payload = { agent, turn, step, provider: options.provider, failure, signal: options.signal };
    if (await answerFailure(agents, payload, request).catch(() => "pass") !== "elapsed") return yield* chunks;
    await waitWhileHeld(agents, tracked, options.signal).catch(() => {
    });
    asked = attempt(() => withNotices(options, request.notices)) ?? asked;
  }
}
function failureOf(chunks) {
  const { kind, failure } = chunks.at(-1)?.reason ?? {};
  if (kind === "error") return failure;
  const isBlank = !chunks.some((chunk) => textOf2(chunk).trim() || chunk.block?.type === "text" && chunk.block.text?.trim());
  return kind === "max-tokens" || isBlank && kind !== "aborted" ? { code: "UNSTUCK_NO_SUMMARY", message: "The summary was cut off or blank." } : void 0;
}
function withNotices(options, notices) {
  if (!notices) return void 0;
  const instruction = options.messages.at(-1);
  const text = [...instruction.content, ...notices].map((part) => part.text).filter(isText).join("\n\n");
  return { ...options, messages: [...options.messages.slice(0, -1), { ...instruction, content: [{ type: "text", text }] }] };
}

// src/takeover.mjs
var HANDOVER_MS = 3e3;
var HANDOVER = /* @__PURE__ */ Symbol.for(`${name}/handover`);
function handOver(ctx, agents) {
  agents.onConnect((tracked) => tracked.foundAt && tracked.describe());
  ctx.effect(() => () => attempt(() => {
    const handover = { agents, seen: new Map([...agents.all()].map((tracked) => [tracked, eventsOf(tracked.agent.session).length])) };
    Reflect.set(globalThis, HANDOVER, handover);
    setTimeout(() => Reflect.get(globalThis, HANDOVER) === handover && Reflect.deleteProperty(globalThis, HANDOVER), HANDOVER_MS).unref();
  }));
}
function takeOver(ctx, agents) {
  const present = ctx.get("agents").list();
  attempt(() => inherit(agents, present));
  const strangers = present.filter((agent) => !agents.find(agent.id)).map((agent) => agents.track(agent));
  for (const tracked of strangers) attempt(() => discover(agents, tracked));
  for (const tracked of agents.all()) {
    if (tracked.agent.status === "running") unmarkQuit(agents.topOf(tracked));
  }
  return strangers.map(async ({ agent }) => ctx.get("sessions").flush(agent.session));
}
function inherit(agents, present) {
  const handover = Reflect.get(globalThis, HANDOVER);
  if (!handover) return;
  Reflect.deleteProperty(globalThis, HANDOVER);
  agents.link.goOnFrom(handover.agents.link);
  handover.agents.link = agents.link;
  for (const tracked of handover.seen.keys()) agents.adopt(tracked);
  for (const [tracked, seen] of handover.seen) agents.replay(tracked, eventsOf(tracked.agent.session).slice(seen));
  for (const { agent } of handover.seen.keys()) {
    if (!present.includes(agent)) agents.forget(agent);
  }
}
function discover(agents, tracked) {
  const events = eventsOf(tracked.agent.session);
  const { turn = 0, step = 0 } = events.findLast((event) => event.type === "step/start")?.data ?? {};
  Object.assign(tracked, { turn, step, foundAt: Date.now() });
  if (tracked.agent.status !== "running") return;
  const top = agents.topOf(tracked), { spending } = top;
  agents.replay(tracked, events.slice(events.findLastIndex((event) => event.type === "turn/start")));
  top.spending = spending;
}

// src/index.mjs
var JOBS = [
  reportAddress,
  servePage,
  handOver,
  reportQuits,
  keepMemos,
  tellWhatWasMissed,
  countCosts,
  reportWork,
  reportQuestions,
  followGoals,
  guardSteps,
  paceRetries,
  holdFamilies,
  nameJobs,
  watchStreams,
  endTurns,
  watchSummaries,
  openSessions,
  reportArchiving,
  reportModels,
  addSlashCommand
];
function guard(ctx, config) {
  const link = new Link(dshVersion(ctx), config?.deadlineMs, (line) => attempt(() => ctx.logger.warn(`${name}: ${line}`)));
  ctx.effect(() => () => link.close());
  const agents = new Agents(ctx, link);
  for (const job of JOBS) job(ctx, agents);
  const writing = attempt(() => takeOver(ctx, agents)) ?? [];
  if (writing.length === 0) link.open(agents);
  else Promise.allSettled(writing).then(() => link.open(agents)).catch(() => {
  });
}
function apply(ctx, config) {
  const copies = (
    /** @type {any} */
    globalThis[Symbol.for(name)] ??= []
  );
  let started = false;
  const start = () => {
    if (!started) attempt(() => guard(ctx, config));
    started = true;
  };
  start.version = fingerprint;
  const working = () => copies.find(({ version }) => version === fingerprint || version === "all");
  attempt(() => ctx.effect(() => {
    copies.push(start);
    return () => {
      copies.splice(copies.indexOf(start), 1);
      working()?.();
    };
  }));
  if (working() === start) start();
}
export {
  apply,
  name
};
