// What Node adds to the language: timers, `process`, `require` and the less common methods of `console`.

function invalidArgument(name, kind, value) {
  const received = value === undefined || value === null ? `${value}` : `type ${typeof value} (${display(value, 0)})`;
  const error = new TypeError(`The "${name}" argument must be of type ${kind}. Received ${received}`);
  error.code = "ERR_INVALID_ARG_TYPE";
  return error;
}

function checkCallback(callback) {
  if (typeof callback !== "function") throw invalidArgument("callback", "function", callback);
  return callback;
}

function newTimer(prototype, callback, values) {
  const timer = create(prototype);
  timer.$callback = checkCallback(callback);
  timer.$arguments = values;
  timer.$counts = true;
  return timer;
}

function startTimer(callback, delay, values, repeats) {
  const timer = newTimer(original("Timeout.prototype"), callback, values);
  delay *= 1;
  timer.$delay = delay >= 1 && delay <= 2147483647 ? delay : 1;
  timer.$repeats = repeats;
  return restartTimer(timer);
}

function restartTimer(timer) {
  cancelTicket(timer.$ticket);
  if (timer.$callback !== undefined) timer.$ticket = scheduleTimer(timer, timer.$delay, timer.$counts);
  return timer;
}

function stopTimer(timer) {
  if (timer?.$callback === undefined) return;
  cancelTicket(timer.$ticket);
  timer.$callback = timer.$arguments = undefined;
}

function fireTimer(timer) {
  try {
    if (timer.$callback !== undefined) apply(timer.$callback, timer, timer.$arguments);
  } finally {
    if (timer.$repeats) restartTimer(timer);
  }
}

function applyCallback(callback, values) {
  apply(callback, undefined, values);
}

builtin("globalThis", {
  setTimeout(callback, delay, ...values) {
    return startTimer(callback, delay, values, false);
  },

  setInterval(callback, delay, ...values) {
    return startTimer(callback, delay, values, true);
  },

  setImmediate(callback, ...values) {
    return enqueueImmediate(newTimer(original("Immediate.prototype"), callback, values));
  },

  clearTimeout(timer) {
    stopTimer(timer);
  },

  clearInterval(timer) {
    stopTimer(timer);
  },

  clearImmediate(immediate) {
    stopTimer(immediate);
  },

  queueMicrotask(callback) {
    enqueueJob(applyCallback, checkCallback(callback), []);
  },

  Timeout() {
    unsupported("making a Timeout with `new`");
  },

  Immediate() {
    unsupported("making an Immediate with `new`");
  },
});

builtin("Timeout.prototype", {
  refresh() {
    return restartTimer(this);
  },

  ref() {
    countTicket(this.$ticket, (this.$counts = true));
    return this;
  },

  unref() {
    countTicket(this.$ticket, (this.$counts = false));
    return this;
  },

  hasRef() {
    return this.$counts;
  },

  close() {
    stopTimer(this);
    return this;
  },
});

function notify(event, first, second) {
  const listeners = copyList(state().listeners?.[event] ?? []);
  for (let i = 0; i < listeners.length; i++) call(listeners[i], process, first, second);
  return listeners.length > 0;
}

function reportUncaught(error) {
  return notify("uncaughtException", error, "uncaughtException");
}

function reportRejection(promise) {
  if (!notify("unhandledRejection", promise.$PromiseResult, promise)) rethrow(promise.$PromiseResult);
}

function finishProcess(failed) {
  if (state().exiting) return;
  state().exiting = true;
  notify("exit", failed ? 1 : (process.exitCode ?? 0));
  if (!failed) halt(process.exitCode);
}

function elapsed() {
  return call(original("performance.now"), undefined);
}

builtin("process", {
  get argv() {
    return (state().argv ??= programArguments());
  },

  get hrtime() {
    if (state().hrtime) return state().hrtime;
    const hrtime = (earlier) => {
      const nanoseconds = toInteger(elapsed() * 1e6) - (earlier ? earlier[0] * 1e9 + earlier[1] : 0);
      return [toInteger(nanoseconds / 1e9), nanoseconds % 1e9];
    };
    hrtime.bigint = () => BigInt(toInteger(elapsed() * 1e6));
    return (state().hrtime = hrtime);
  },

  uptime() {
    return elapsed() / 1000;
  },

  memoryUsage() {
    return { rss: heapBytes(), heapTotal: heapBytes(), heapUsed: heapBytes(), external: 0, arrayBuffers: 0 };
  },

  nextTick(callback, ...values) {
    enqueueTick(applyCallback, checkCallback(callback), values);
  },

  on(event, listener) {
    if (event === "beforeExit" || event === "rejectionHandled") unsupported(`the process event ${event}`);
    append(((state().listeners ??= create(null))[event] ??= []), checkCallback(listener));
    return this;
  },

  exit(code) {
    if (code !== undefined) process.exitCode = code;
    finishProcess(false);
    halt(process.exitCode);
  },
});

// The arguments of a file's function.
function moduleArguments(module) {
  const require = (request) => requireFrom(module, request);
  require.main = state().main;
  require.cache = state().modules;
  return [module.exports, require, module, module.filename, module.path];
}

function newModule(id, filename) {
  const module = { id, path: joinPath(filename, ".."), exports: {}, filename, loaded: false, children: [], paths: [] };
  return ((state().modules ??= create(null))[filename] = module);
}

function mainModule(filename) {
  return moduleArguments((state().main = newModule(".", filename)));
}

function requireFrom(parent, request) {
  if (typeof request !== "string") throw invalidArgument("id", "string", request);
  if (request[0] !== "." && request[0] !== "/") unsupported(`Node's modules and packages, such as '${request}'`);
  const base = joinPath(parent.path, request);
  const endsWith = (extension) => call(original("String.prototype.endsWith"), base, extension);
  const named = endsWith(".js") || endsWith(".json") || endsWith(".cjs");
  const candidates = named ? [base] : [`${base}.js`, `${base}.json`, `${base}/index.js`];
  for (let i = 0; i < candidates.length; i++) {
    const filename = candidates[i];
    if (filename in state().modules) return state().modules[filename].exports;
    const content = loadFile(filename);
    if (content !== undefined) return runModule(parent, newModule(filename, filename), content);
  }
  const error = new Error(`Cannot find module '${request}'\nRequire stack:\n- ${parent.filename}`);
  error.code = "MODULE_NOT_FOUND";
  throw error;
}

function runModule(parent, module, content) {
  append(parent.children, module);
  try {
    if (typeof content === "string") module.exports = parseJson(content);
    else apply(content, module.exports, moduleArguments(module));
    module.loaded = true;
  } finally {
    if (!module.loaded) delete state().modules[module.filename];
  }
  return module.exports;
}

function display(value, depth, options = {}) {
  const known = { __proto__: null, depth: 1, showHidden: 1, maxArrayLength: 1, breakLength: 1, stylize: 1 };
  for (const key in options) if (!known[key] && options[key]) unsupported(`the inspection option ${key}`);
  const limit = (given, absent) => (given === undefined ? absent : (given ?? Infinity));
  const mostItems = limit(options.maxArrayLength, 100);
  return inspect(value, limit(options.depth, depth), mostItems, options.breakLength ?? 80, options.showHidden);
}

function askToInspect(method, object, depth) {
  const nested = (value, options) => display(value, 2, options);
  return call(method, object, depth === Infinity ? null : depth, { depth, stylize: (text) => text }, nested);
}

function logLine(text) {
  call(original("console.log"), undefined, text);
}

function tableCell(value) {
  const crowded = isObject(value) && !isArray(value) && keysOf(value).length > 2;
  return inspect(value, crowded ? -1 : 0, 3, Infinity, false);
}

// `columns` maps each heading to its cells.
function drawTable(columns, rowCount) {
  const lines = ["┌", "│", "├"];
  let bottom = "└";
  for (let at = tableCursor(columns), left = tableSize(columns); advance(at); left--) {
    const cells = valueAt(at);
    let width = textWidth(keyAt(at));
    for (let row = 0; row < rowCount; row++) if (textWidth(cells[row] ?? "") > width) width = textWidth(cells[row]);
    const fill = (piece, count) => call(original("String.prototype.repeat"), piece, count);
    const padded = (text) => ` ${text}${fill(" ", width - textWidth(text))} │`;
    lines[0] += fill("─", width + 2) + (left > 1 ? "┬" : "┐");
    lines[1] += padded(keyAt(at));
    lines[2] += fill("─", width + 2) + (left > 1 ? "┼" : "┤");
    for (let row = 0; row < rowCount; row++) lines[row + 3] = (lines[row + 3] ?? "│") + padded(cells[row] ?? "");
    bottom += fill("─", width + 2) + (left > 1 ? "┴" : "┘");
  }
  logLine(`${denseJoin(lines, "\n")}\n${bottom}`);
}

function tabulateCollection(collection) {
  const indices = [];
  const keys = [];
  const values = [];
  for (let at = tableCursor(collection); advance(at); ) {
    append(indices, `${indices.length}`);
    append(keys, tableCell(keyAt(at)));
    append(values, tableCell(valueAt(at)));
  }
  const columns = tableSet(new Map(), "(iteration index)", indices);
  if (kindOf(collection) === "Map") tableSet(columns, "Key", keys);
  drawTable(tableSet(columns, "Values", values), indices.length);
}

function tabulate(data, chosen) {
  const indices = keysOf(data);
  const cells = create(null);
  let values;
  for (let row = 0; row < indices.length; row++) {
    const item = data[indices[row]];
    const keys = chosen ?? (isObject(item) ? keysOf(item) : []);
    if (!isObject(item) && !chosen) (values ??= [])[row] = tableCell(item);
    for (let i = 0; i < keys.length; i++) {
      (cells[keys[i]] ??= [])[row] = isObject(item) && keys[i] in item ? tableCell(item[keys[i]]) : "";
    }
  }
  const columns = tableSet(new Map(), "(index)", indices);
  for (const heading in cells) tableSet(columns, heading, cells[heading]);
  drawTable(values ? tableSet(columns, "Values", values) : columns, indices.length);
}

function reportTime(label) {
  const start = state().times?.[label];
  if (start !== undefined) logLine(`${label}: ${toInteger((elapsed() - start) * 1000) / 1000}ms`);
}

builtin("console", {
  dir(value = undefined, options = undefined) {
    logLine(display(value, 2, options));
  },

  table(data = undefined, columns = undefined) {
    if (!isObject(data)) logLine(data);
    else if (kindOf(data) === "Map" || kindOf(data) === "Set") tabulateCollection(data);
    else tabulate(data, columns);
  },

  group(...label) {
    if (label.length > 0) apply(original("console.log"), undefined, label);
    state().indent = `${state().indent ?? ""}  `;
  },

  groupEnd() {
    state().indent = subtext(state().indent ?? "", 2, Infinity);
  },

  count(label = "default") {
    const counts = (state().counts ??= create(null));
    logLine(`${label}: ${(counts[label] = (counts[label] ?? 0) + 1)}`);
  },

  countReset(label = "default") {
    delete state().counts?.[label];
  },

  time(label = "default") {
    (state().times ??= create(null))[label] ??= elapsed();
  },

  timeLog(label = "default") {
    reportTime(label);
  },

  timeEnd(label = "default") {
    reportTime(label);
    delete state().times?.[label];
  },

  assert(condition = undefined, ...message) {
    if (condition) return;
    message[0] = message.length > 0 ? `Assertion failed: ${message[0]}` : "Assertion failed";
    apply(original("console.error"), undefined, message);
  },

  trace(...message) {
    call(original("console.error"), undefined, namedError("Trace", joinElements(message, message.length, " ")).stack);
  },

  clear() {
    // Node clears only a terminal.
  },
});
