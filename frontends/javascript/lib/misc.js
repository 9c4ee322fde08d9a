// Small built-ins that belong to no larger family.

function speciesConstructor(object, fallback) {
  const constructor = object.constructor;
  if (constructor === undefined) return fallback;
  if (!isObject(constructor)) throw new TypeError("The .constructor property is not an object");
  const species = constructor[Symbol.species] ?? fallback;
  if (!isConstructor(species)) throw new TypeError("object.constructor[Symbol.species] is not a constructor");
  return species;
}

function keysOf(object) {
  return call(original("Object.keys"), undefined, object);
}

function revive(holder, key, reviver) {
  const value = holder[key];
  if (isObject(value)) {
    const keys = isArray(value) ? undefined : keysOf(value);
    for (let i = 0, count = lengthOf(keys ?? value); i < count; i++) {
      const name = keys ? keys[i] : `${i}`;
      const revived = revive(value, name, reviver);
      const descriptor = { __proto__: null, value: revived, writable: true, enumerable: true, configurable: true };
      if (revived === undefined) call(original("Reflect.deleteProperty"), undefined, value, name);
      else call(original("Reflect.defineProperty"), undefined, value, name, descriptor);
    }
  }
  return call(reviver, holder, key, value);
}

function namedError(name, message) {
  const error = new Error(message);
  defineUnlisted(error, "name", name);
  return error;
}

function clone(value, copies) {
  const kind = isObject(value) ? kindOf(value) : typeof value;
  if (kind === "symbol" || kind === "Function" || kind === "uncloneable") {
    throw namedError("DataCloneError", `${show(value)} could not be cloned.`);
  }
  if (!isObject(value)) return value;
  if (tableHas(copies, value)) return call(original("Map.prototype.get"), copies, value);
  const copy = emptyClone(value, kind);
  tableSet(copies, value, copy);
  if (kind === "Map" || kind === "Set") {
    for (let at = tableCursor(value); advance(at); ) {
      tableSet(copy, clone(keyAt(at), copies), clone(valueAt(at), copies));
    }
  } else if (kind === "Object" || kind === "Array") {
    const keys = keysOf(value);
    for (let i = 0; i < keys.length; i++) defineElement(copy, keys[i], clone(value[keys[i]], copies));
  }
  return copy;
}

function emptyClone(value, kind) {
  if (kind === "Array") return newArray(value.length);
  if (kind === "Date") return new Date(value);
  if (kind === "RegExp") return new RegExp(value);
  if (kind === "Map" || kind === "Set") return kind === "Map" ? new Map() : new Set();
  if (kind !== "Error") return kind === "Object" ? {} : toObject(value.valueOf());
  const known = { __proto__: null, EvalError, RangeError, ReferenceError, SyntaxError, TypeError, URIError };
  const error = new (known[value.name] ?? Error)(value.message, "cause" in value ? { cause: value.cause } : undefined);
  error.stack = value.stack;
  return error;
}

function base64Digits() {
  return "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
}

builtin("globalThis", {
  structuredClone(value) {
    return clone(value, new Map());
  },

  btoa(data) {
    const text = `${data}`;
    let encoded = "";
    for (let i = 0; i < text.length; i += 3) {
      let bits = 0;
      for (let k = 0; k < 3; k++) {
        const code = call(original("String.prototype.charCodeAt"), text, i + k) || 0;
        if (code > 255) throw namedError("InvalidCharacterError", "Invalid character");
        bits = (bits << 8) | code;
      }
      for (let k = 0; k < 4; k++) encoded += i + k > text.length ? "=" : base64Digits()[(bits >> (18 - 6 * k)) & 63];
    }
    return encoded;
  },

  atob(data) {
    const text = `${data}`;
    let decoded = "";
    for (let i = 0, bits = 0, count = 0; i < text.length; i++) {
      if (findText("= \t\n\r\f", text[i], 0) >= 0) continue;
      const digit = findText(base64Digits(), text[i], 0);
      if (digit < 0) throw namedError("InvalidCharacterError", "Invalid character");
      bits = (bits << 6) | digit;
      if ((count += 6) >= 8) decoded += call(original("String.fromCharCode"), undefined, (bits >> (count -= 8)) & 255);
    }
    return decoded;
  },
});

builtin("JSON", {
  parse(text, reviver) {
    const value = parseJson(`${text}`);
    if (typeof reviver === "function" && reviver.length > 2) unsupported("the third argument of a JSON.parse reviver");
    return typeof reviver === "function" ? revive({ "": value }, "", reviver) : value;
  },
});

builtin("Proxy", {
  revocable(target, handler) {
    const proxy = new Proxy(target, handler);
    return { proxy, revoke: anonymous(() => revokeProxy(proxy)) };
  },
});

builtin("String", {
  raw(template, ...substitutions) {
    const texts = toObject(toObject(template).raw);
    let result = "";
    for (let i = 0, count = lengthOf(texts); i < count; i++) {
      result += `${texts[i]}${i + 1 < count && i < substitutions.length ? substitutions[i] : ""}`;
    }
    return result;
  },
});
