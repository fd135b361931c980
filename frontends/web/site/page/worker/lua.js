// Lua for packs' scripts, through wasmoon. host/lua.py is the other half, and says how values
// cross. This uses Lua's C interface: wasmoon's own rounds large integers and corrupts bytes.

const [NIL, BOOLEAN, NUMBER, STRING] = [0, 1, 3, 4];
const OTHER_TYPES = { 5: "table", 6: "function", 8: "thread" };
const REGISTRY = -1001000;
const ALL_RESULTS = -1;
const ENTRIES_A_BATCH = 256;
const LONGEST_BATCH = 1 << 20;
const BYTES_A_CHUNK = 8192;

/** Load wasmoon from a folder, and return a function that makes a Lua state. */
export async function loadLua(folder) {
  await import(`${folder}/wasmoon.js`);
  const { module } = await globalThis.wasmoon.LuaWasm.initialize(`${folder}/glue.wasm`);
  return () => new LuaState(module);
}

class LuaState {
  /** The most bytes that running Lua may hold, or 0 for any number. */
  memoryCap = 0;
  #c;
  #state;
  #lengthAddress;
  #bytesInUse = 0;
  #isRunning = false;

  constructor(module) {
    this.#c = module;
    this.#lengthAddress = module._malloc(4);
    const allocate = module.addFunction((_, ...args) => this.#allocate(...args), "iiiii");
    this.#state = module._lua_newstate(allocate, 0);
    module._luaL_openlibs(this.#state);
  }

  /** Answer a request. Each operation finds its values on Lua's stack, and leaves its results. */
  answer(request) {
    const [operation, released, values] = JSON.parse(request);
    const [c, state] = [this.#c, this.#state];
    for (const reference of released) c._luaL_unref(state, REGISTRY, reference);
    c._lua_checkstack(state, values.length + 2 * ENTRIES_A_BATCH + 4);
    try {
      for (const value of values) this.#push(value);
      const succeeded = this[operation]() ?? true;
      const results = Array.from({ length: c._lua_gettop(state) }, (_, n) => this.#read(n + 1));
      return JSON.stringify([succeeded, results]);
    } finally {
      c._lua_settop(state, 0);
    }
  }

  load() {
    const [c, state] = [this.#c, this.#state];
    const [code, name] = [1, 2].map((index) => c._lua_tolstring(state, index, 0));
    const status = c._luaL_loadbufferx(state, code, Number(c._lua_rawlen(state, 1)), name, 0);
    this.#keepTop(1);
    return status === 0;
  }

  call() {
    const [c, state] = [this.#c, this.#state];
    this.#isRunning = true;
    try {
      return c._lua_pcallk(state, c._lua_gettop(state) - 1, ALL_RESULTS, 0, 0, 0) === 0;
    } finally {
      this.#isRunning = false;
    }
  }

  table() {
    const [c, state] = [this.#c, this.#state];
    const count = c._lua_gettop(state);
    c._lua_createtable(state, 0, 0);
    for (let key = 1; key < count; key += 2) {
      c._lua_pushvalue(state, key);
      c._lua_pushvalue(state, key + 1);
      c._lua_rawset(state, -3);
    }
    this.#keepTop(1);
  }

  get() {
    this.#c._lua_rawget(this.#state, 1);
    this.#keepTop(1);
  }

  /** Leave the keys and values that follow a key in a table. */
  entries() {
    const [c, state] = [this.#c, this.#state];
    let [count, length] = [0, 0];
    while (c._lua_next(state, 1)) {
      count += 1;
      length += Number(c._lua_rawlen(state, -1)) + Number(c._lua_rawlen(state, -2));
      if (count === ENTRIES_A_BATCH || length > LONGEST_BATCH) break;
      c._lua_pushvalue(state, -2);
    }
    this.#keepTop(2 * count);
  }

  /** Outside a protected call Lua cannot survive a refusal, so the cap holds only inside one. */
  #allocate(address, oldSize, newSize) {
    const growth = (newSize >>> 0) - (address ? oldSize >>> 0 : 0);
    const isCapped = this.#isRunning && this.memoryCap > 0;
    if (isCapped && growth > 0 && this.#bytesInUse + growth > this.memoryCap) return 0;
    this.#bytesInUse += growth;
    if (newSize) return this.#c._realloc(address, newSize);
    this.#c._free(address);
    return 0;
  }

  #keepTop(count) {
    if (count) this.#c._lua_rotate(this.#state, 1, count);
    this.#c._lua_settop(this.#state, count);
  }

  #push(value) {
    const [c, state] = [this.#c, this.#state];
    if (value === null) return c._lua_pushnil(state);
    if (typeof value === "boolean") return c._lua_pushboolean(state, Number(value));
    const [kind, content] = value;
    if (kind === "integer") return c._lua_pushinteger(state, BigInt(content));
    if (kind === "float") return c._lua_pushnumber(state, Number(content));
    if (kind !== "string") return c._lua_rawgeti(state, REGISTRY, BigInt(content));
    const address = c._malloc(content.length + 1);
    const memory = c.HEAPU8;
    for (let n = 0; n < content.length; n += 1) memory[address + n] = content.charCodeAt(n);
    c._lua_pushlstring(state, address, content.length);
    return c._free(address);
  }

  #read(index) {
    const [c, state] = [this.#c, this.#state];
    const type = c._lua_type(state, index);
    if (type === NIL) return null;
    if (type === BOOLEAN) return Boolean(c._lua_toboolean(state, index));
    if (type === STRING) return ["string", this.#readString(index)];
    if (type !== NUMBER) {
      c._lua_pushvalue(state, index);
      return [OTHER_TYPES[type] ?? "userdata", c._luaL_ref(state, REGISTRY)];
    }
    if (c._lua_isinteger(state, index)) {
      return ["integer", String(c._lua_tointegerx(state, index, 0))];
    }
    const number = c._lua_tonumberx(state, index, 0);
    return ["float", Object.is(number, -0) ? "-0" : String(number)];
  }

  /** Return a string with one character for each byte. */
  #readString(index) {
    const c = this.#c;
    const start = c._lua_tolstring(this.#state, index, this.#lengthAddress);
    const end = start + c.getValue(this.#lengthAddress, "i32");
    let text = "";
    for (let at = start; at < end; at += BYTES_A_CHUNK) {
      text += String.fromCharCode(...c.HEAPU8.subarray(at, Math.min(end, at + BYTES_A_CHUNK)));
    }
    return text;
  }
}
