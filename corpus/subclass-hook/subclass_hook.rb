# Record what the parent hears, and when.
EVENTS = []
class Animal
  def self.inherited(subclass)
    super
    EVENTS << "inherited(#{subclass})"
  end
end

class Dog < Animal
  EVENTS << "the body of Dog"
end
puts EVENTS
puts "answer: #{EVENTS.first.start_with?("inherited") ? "yes, inherited" : "no"}"
