# Make a class whose methods are named by data.
def class_with(sounds)
  Class.new do
    sounds.each { |name, sound| define_method(name) { sound } }
  end
end

made = class_with("bark" => "woof", "growl" => "grr")
puts "name: #{made.name.inspect}, methods: #{made.instance_methods(false).sort}"
puts "answer: #{made.new.bark == "woof" ? "yes, Class.new" : "no"}"
