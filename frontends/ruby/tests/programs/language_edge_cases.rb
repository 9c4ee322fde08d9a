def t; p yield; rescue Exception => e; puts "#{e.class}: #{e.message.lines[0]}"; end
t { x = 5; x += 1 while x < 10; x }
t { a = [1, 2, 3]; a[0], a[2] = a[2], a[0]; a }
t { h = Hash.new { |hh, k| hh[k] = k * 2 }; h[2] += 1; h }
t { a = [1, 2, 3, 4]; a[1, 2] = 9; a[-1] += 1; a[5] ||= 0; a }
t { def m(*a, **k) = [a, k]; [m(1, a: 1), m({a: 1}), m(**{}), m("a" => 1, b: 2)] }
t { i = 0; r = []; begin; i += 1; r << i; raise "x" if i < 3; rescue; retry; ensure; r << :e; end; r }
t { def e; yield; ensure; return 2; end; e { raise "x" } }
t { [1, 2].each { |x| begin; next; ensure; print x; end } }
t { x = while true do break 1, 2 end }
t { def g; return *[1], 2; end; g }
t { 1 == nil }
t { o = Object.new; def o.==(x) = true; [o == nil, nil == o, 1 == o, :a == o, o != nil, [o].include?(nil), (case nil when o then 1 end), (case o when 1 then 1 when nil then 2 end)] }
t { case 1.0 when 1 then :int end }
t { 2**62 + 2**62 - 1 }
t { [-7 / 2, -7 % 3, 7.0 % -3, 1 << 64, -1 >> 70, 1 << -1, 4611686018427387903 + 1, -(-4611686018427387904), 0.1 + 0.2, 1 / 2.0, -0.0, 1e20.to_i, 5 & -2] }
t { [1, 2][1.9] }
t { [1, 2][-3] }
t { a = [1].freeze; a[0] = 2 }
t { a = []; a[2] = 1; a }
t { "#{nil}#{[1, nil]}#{{a: 1}}#{1.0}#{:s}#{Object}#{1..2}" }
t { o = BasicObject.new; "#{o}" }
t { o = Object.new; def o.to_s = 1; "#{o}"[0, 9] }
t { a, b = BasicObject.new; b }
t { a, b = *nil; c = *{a: 1}; [a, b, c] }
t { x = 1; x.y = 2 }
t { nil.foo }
t { foo }
t { foo() }
t { Foo }
t { @@a }
t { self.x = 1 }
t { o = Object.new; def o.v=(a); :ignored; end; [(o.v = 5), o.send(:v=, 5)] }
t { ->(a, k:) {}.() }
t { ->(a = 1, *b, c) { [a, b, c] }.(1) }
t { proc { |a, b = 5, *c, d, e| [a, b, c, d, e] }.(1, 2) }
t { Struct.new(:a).new(1) in {a: 1..} }
t { {a: 1} in {a: String} | {a: Integer} }
t { [1, [2, [3]]] => [a, [b, [*c]]]; [a, b, c] }
t { n = 3; 6 in ^(n * 2) }
t { {a: 1, b: 2} => {a:, **nil} }
t { 5 => ..3 | nil }
t { case {s: "x"}; in {s: /y/} then 1 end }
t { $stdout = nil }
t { "abc".match?(/b/); $~ }
t { "abc"[/b/]; [$~, $`] }
t { %w[a1 b2].grep(/(\d)/) { $1 } }
t { %w[a1 b2].map { _1 =~ /\d/ && $& } }
t { "a b".scan(/\w/) { print $&, $~.begin(0) } }
t { "ab".sub(/(?<x>a)/) { $~[:x] * 2 } }
t { def lm = Regexp.last_match(0); "a" =~ /a/; [lm, Regexp.last_match(0)] }
t { "x".start_with?(/x/) && $& }
t { catch { |tag| throw tag, 3 } }
t { catch(:a) { catch(:b) { throw :a, 1 }; 2 } }
t { e = [1, 2].each; loop { e.next } }
t { f = Fiber.new { x = Fiber.yield 1; raise x }; f.resume; f.resume "boom" }
t { (1..Float::INFINITY).lazy.map { _1 * 2 }.select { it % 3 == 0 }.first(2) }
t { Enumerator.new { |y| y << 1 << 2; y.yield 3, 4 }.map { |a, b| [a, b] } }
t { def y2 = yield(1, 2); [y2 { |a| a }, y2 { |*a| a }, y2 { |(a, b), c| [a, b, c] }, to_enum(:y2).to_a] }
t { c = Class.new { def initialize = (yield self if block_given?); define_method(:k) { |a, b: 2, &c| return [a, b, c&.()]; 1 } }; c.new { break 7 } }
t { Class.new { define_method(:k) { |a, b: 2, &c| return [a, b, c&.()]; 1 } }.new.k(1) { 3 } }
t { Class.new { define_method(:k) { |a| } }.new.k }
t { s = +"a"; 2.times { s << "b" }; "lit" << "x" }
t { r = 2.times.map { [/a/.object_id, (1..2).object_id, "s".object_id] }; r.transpose.map { _1.uniq.size } }
t { x = 10; [1].each { |x| x }; [2].each { |y; x| x = y }; x }
t { if false then q = 1 end; q }
t { q = q; q }
t { @a&.b.c }
t { puts [1, 2].sum { |x| x } do end }
t { 1.then do |x| raise "a" rescue x end }
t { [1].each do |x| raise "a"; rescue; break $!.message; end }
t { Integer === 3 and not nil or raise }
t { raise Class.new(StandardError) { def message = "custom" }.then { Object.const_set(:Cu, _1) } }
t { exit 3 }
