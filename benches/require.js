// CommonJS `require` of relative paths for QuickJS: qjs --std -I require.js PROGRAM.js
globalThis.require = (() => {
  const modules = new Map();
  const requireFrom = (file) => (name) => {
    const [path] = os.realpath(`${file.slice(0, file.lastIndexOf('/') + 1)}${name}.js`);
    if (!modules.has(path)) {
      const module = { exports: {} };
      modules.set(path, module);
      new Function('module', 'require', std.loadFile(path))(module, requireFrom(path));
    }
    return modules.get(path).exports;
  };
  return requireFrom(scriptArgs[0]);
})();
