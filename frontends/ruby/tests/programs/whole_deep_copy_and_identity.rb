class Playlist
  attr_accessor :name, :songs, :parent
  def initialize(name, *songs) = (@name, @songs = name, songs)
  def ==(other) = other.is_a?(Playlist) && [name, songs] == [other.name, other.songs]
end
Song = Struct.new(:title, :seconds)

def deep_freeze(object, seen = {}.compare_by_identity)
  return object if seen[object]
  seen[object] = true
  parts = object.is_a?(Enumerable) ? object.to_a : object.instance_variables.map { object.instance_variable_get(_1) }
  parts.each { deep_freeze(_1, seen) }
  object.freeze
end

mix = Playlist.new(+"mix", Song.new(+"one", 61.5), Song.new(+"two", 2**70))
mix.parent = mix
shallow, deep = mix.dup, Marshal.load(Marshal.dump(mix))
mix.songs[0].title << "!"
p shallow.songs[0].title, deep.songs[0].title, deep.parent.equal?(deep), shallow.parent.equal?(mix), deep.songs[1]
p mix == shallow, mix.eql?(shallow), mix.equal?(shallow), [mix, shallow].uniq.size, { mix => 1 }.key?(shallow)
p 1.equal?(1), "a".equal?("a"), :a.equal?(:a), 1 == 1.0, 1.eql?(1.0), 100.object_id, mix.object_id == shallow.object_id
deep_freeze(mix)
[-> { mix.name = "x" }, -> { shallow.name << "x" }, -> { shallow.songs[1].seconds = 0 }, -> { deep.name << "x" }].each do |change|
  p change.call
rescue FrozenError => e
  puts "#{e.receiver.class} is frozen"
end

class Session
  def initialize(user) = (@user, @cache = user, -> {})
  def marshal_dump = [@user]
  def marshal_load(data) = (@user, @cache = data[0], :cold)
end
module Starred; end
starred = Playlist.new("s").extend(Starred)
p Marshal.load(Marshal.dump([Session.new("kim"), { a: [1, -300, nil, true], "b" => 1..2 }, Comparable, String, Set[1], 1/3r]))
p Marshal.load(Marshal.dump(starred)).is_a?(Starred), Marshal.dump([1, "é", :a, :a, 1.5, 1000, starred]).bytes
def starred.play; end
[starred, -> {}, Class.new.new, Class.new, Hash.new { 1 }, Object.new.singleton_class].each do |object|
  Marshal.dump(object)
rescue TypeError => e
  puts e.message
end
