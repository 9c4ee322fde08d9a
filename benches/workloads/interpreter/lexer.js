const isDigit = (char) => char >= '0' && char <= '9';
const isLetter = (char) => char >= 'a' && char <= 'z';

class Lexer {
  constructor(source) {
    this.source = source;
    this.position = 0;
  }

  nextToken() {
    this.takeWhile((char) => char <= ' ');
    if (this.position === this.source.length) return { kind: 'end', text: '' };
    const char = this.source[this.position];
    if (isDigit(char)) return { kind: 'number', text: this.takeWhile(isDigit) };
    if (isLetter(char)) return { kind: 'word', text: this.takeWhile(isLetter) };
    this.position++;
    return { kind: 'mark', text: char };
  }

  takeWhile(test) {
    const start = this.position;
    while (this.position < this.source.length && test(this.source[this.position])) this.position++;
    return this.source.slice(start, this.position);
  }
}

module.exports = { Lexer };
