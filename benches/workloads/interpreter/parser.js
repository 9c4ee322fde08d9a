const nodes = require('./nodes');

// Loosest first.
const LEVELS = [
  { '<': nodes.Less, '=': nodes.Equal },
  { '+': nodes.Add, '-': nodes.Subtract },
  { '*': nodes.Multiply, '/': nodes.Divide, '%': nodes.Remainder },
];

class Parser {
  constructor(lexer) {
    this.lexer = lexer;
    this.token = lexer.nextToken();
  }

  advance() {
    const { text } = this.token;
    this.token = this.lexer.nextToken();
    return text;
  }

  accept(text) {
    if (this.token.text !== text) return false;
    this.advance();
    return true;
  }

  expect(text) {
    if (!this.accept(text)) throw new SyntaxError(`expected ${text}`);
  }

  sequence() {
    const steps = [this.statement()];
    while (this.accept(';')) steps.push(this.statement());
    return new nodes.Sequence(steps);
  }

  statement() {
    if (this.accept('let')) return new nodes.Definition(this.advance(), this.expression());
    if (this.accept('set')) return new nodes.Assignment(this.advance(), this.expression());
    if (this.accept('while')) return new nodes.Loop(this.expression(), this.block());
    return this.expression();
  }

  block() {
    this.expect('{');
    const body = this.sequence();
    this.expect('}');
    return body;
  }

  expression(level = 0) {
    if (level === LEVELS.length) return this.call();
    let left = this.expression(level + 1);
    while (this.token.text in LEVELS[level]) {
      const Operation = LEVELS[level][this.advance()];
      left = new Operation(left, this.expression(level + 1));
    }
    return left;
  }

  call() {
    let node = this.primary();
    while (this.accept('(')) node = new nodes.Call(node, this.list(() => this.expression()));
    return node;
  }

  list(item) {
    const items = [];
    while (!this.accept(')')) {
      items.push(item());
      this.accept(',');
    }
    return items;
  }

  primary() {
    if (this.token.kind === 'number') return new nodes.Literal(Number(this.advance()));
    if (this.accept('if')) return new nodes.Conditional(this.expression(), this.block(), this.block());
    if (this.accept('(')) {
      const inner = this.expression();
      this.expect(')');
      return inner;
    }
    if (!this.accept('fn')) return new nodes.Variable(this.advance());
    this.expect('(');
    return new nodes.Lambda(this.list(() => this.advance()), this.block());
  }
}

module.exports = { Parser };
