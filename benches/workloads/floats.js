// Floats in fields (particles on springs) and in locals (the Mandelbrot set).
const ROUNDS = 4000;

class Particle {
  constructor(x, y) {
    this.x = x;
    this.y = y;
    this.vx = this.vy = 0;
  }
  pull(other) {
    const dx = other.x - this.x;
    const dy = other.y - this.y;
    const force = 0.01 / Math.sqrt(dx * dx + dy * dy + 0.5);
    this.vx += dx * force;
    this.vy += dy * force;
  }
  move() {
    this.x += this.vx * 0.01;
    this.y += this.vy * 0.01;
  }
}

function escapeTime(cx, cy) {
  let x = 0, y = 0, steps = 0;
  while (steps < 50 && x * x + y * y < 4) {
    const nextX = x * x - y * y + cx;
    y = 2 * x * y + cy;
    x = nextX;
    steps++;
  }
  return steps;
}

const particles = Array.from({ length: 12 }, (_, i) => new Particle(i * 1.5, (i * i % 7) * 0.75));
let steps = 0;
for (let round = 0; round < ROUNDS; round++) {
  for (const a of particles) for (const b of particles) a.pull(b);
  for (const a of particles) a.move();
  for (let column = 0; column < 20; column++) steps += escapeTime(column * 0.125 - 2, round % 100 * 0.02 - 1);
}
console.log(`spread ${Math.floor(particles.reduce((sum, a) => sum + a.x * a.x + a.y * a.y, 0) * 1000)}`);
console.log(`steps ${steps}`);
