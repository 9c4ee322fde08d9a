class Scope {
  constructor(parent) {
    this.parent = parent;
    this.values = new Map();
  }
  define(name, value) {
    this.values.set(name, value);
    return value;
  }
  lookup(name) { return this.values.get(name) ?? this.parent.lookup(name); }
  assign(name, value) { return this.values.has(name) ? this.define(name, value) : this.parent.assign(name, value); }
}

class Closure {
  constructor(parameters, body, scope) {
    this.parameters = parameters;
    this.body = body;
    this.scope = scope;
  }
  apply(values) {
    const scope = new Scope(this.scope);
    this.parameters.forEach((name, index) => scope.define(name, values[index]));
    return this.body.evaluate(scope);
  }
}

class Node {
  children() { return []; }
  size() { return this.children().reduce((sum, child) => sum + child.size(), 1); }
  holds(scope) { return this.evaluate(scope) !== 0; }
}

class Literal extends Node {
  constructor(value) {
    super();
    this.value = value;
  }
  evaluate() { return this.value; }
}

class Variable extends Node {
  constructor(name) {
    super();
    this.name = name;
  }
  evaluate(scope) { return scope.lookup(this.name); }
}

class Definition extends Node {
  constructor(name, value) {
    super();
    this.name = name;
    this.value = value;
  }
  children() { return [this.value]; }
  evaluate(scope) { return scope.define(this.name, this.value.evaluate(scope)); }
}

class Assignment extends Definition {
  evaluate(scope) { return scope.assign(this.name, this.value.evaluate(scope)); }
}

class Binary extends Node {
  constructor(left, right) {
    super();
    this.left = left;
    this.right = right;
  }
  children() { return [this.left, this.right]; }
  evaluate(scope) { return this.combine(this.left.evaluate(scope), this.right.evaluate(scope)); }
}

class Add extends Binary {
  combine(a, b) { return a + b; }
}

class Subtract extends Binary {
  combine(a, b) { return a - b; }
}

class Multiply extends Binary {
  combine(a, b) { return a * b; }
}

class Divide extends Binary {
  combine(a, b) { return Math.floor(a / b); }
}

class Remainder extends Binary {
  combine(a, b) { return a % b; }
}

class Less extends Binary {
  combine(a, b) { return a < b ? 1 : 0; }
}

class Equal extends Binary {
  combine(a, b) { return a === b ? 1 : 0; }
}

class Sequence extends Node {
  constructor(steps) {
    super();
    this.steps = steps;
  }
  children() { return this.steps; }
  evaluate(scope) {
    let result = 0;
    for (const step of this.steps) result = step.evaluate(scope);
    return result;
  }
}

class Conditional extends Node {
  constructor(test, consequent, alternative) {
    super();
    this.test = test;
    this.consequent = consequent;
    this.alternative = alternative;
  }
  children() { return [this.test, this.consequent, this.alternative]; }
  evaluate(scope) { return (this.test.holds(scope) ? this.consequent : this.alternative).evaluate(scope); }
}

class Loop extends Node {
  constructor(test, body) {
    super();
    this.test = test;
    this.body = body;
  }
  children() { return [this.test, this.body]; }
  evaluate(scope) {
    while (this.test.holds(scope)) this.body.evaluate(scope);
    return 0;
  }
}

class Lambda extends Node {
  constructor(parameters, body) {
    super();
    this.parameters = parameters;
    this.body = body;
  }
  children() { return [this.body]; }
  evaluate(scope) { return new Closure(this.parameters, this.body, scope); }
}

class Call extends Node {
  constructor(callee, operands) {
    super();
    this.callee = callee;
    this.operands = operands;
  }
  children() { return [this.callee, ...this.operands]; }
  evaluate(scope) { return this.callee.evaluate(scope).apply(this.operands.map((operand) => operand.evaluate(scope))); }
}

module.exports = {
  Scope, Literal, Variable, Definition, Assignment, Sequence, Conditional, Loop, Lambda, Call,
  Add, Subtract, Multiply, Divide, Remainder, Less, Equal,
};
