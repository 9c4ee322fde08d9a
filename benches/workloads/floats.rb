# Floats in fields (particles on springs) and in locals (the Mandelbrot set).
ROUNDS = 4000

class Particle
  attr_reader :x, :y

  def initialize(x, y)
    @x = x
    @y = y
    @vx = @vy = 0.0
  end

  def pull(other)
    dx = other.x - @x
    dy = other.y - @y
    force = 0.01 / Math.sqrt(dx * dx + dy * dy + 0.5)
    @vx += dx * force
    @vy += dy * force
  end

  def move
    @x += @vx * 0.01
    @y += @vy * 0.01
  end
end

def escape_time(cx, cy)
  x = y = 0.0
  steps = 0
  while steps < 50 && x * x + y * y < 4.0
    x, y = x * x - y * y + cx, 2.0 * x * y + cy
    steps += 1
  end
  steps
end

particles = Array.new(12) { |i| Particle.new(i * 1.5, (i * i % 7) * 0.75) }
steps = 0
ROUNDS.times do |round|
  particles.each { |a| particles.each { |b| a.pull(b) } }
  particles.each(&:move)
  20.times { |column| steps += escape_time(column * 0.125 - 2.0, round % 100 * 0.02 - 1.0) }
end
puts "spread #{(particles.inject(0.0) { |sum, a| sum + a.x * a.x + a.y * a.y } * 1000.0).floor}"
puts "steps #{steps}"
