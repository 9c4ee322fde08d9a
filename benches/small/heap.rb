# A million live objects in a thousand chains. The last line makes the object that why-alive is asked about.
class Link
  attr_accessor :payload

  def initialize(successor)
    @successor = successor
    @payload = nil
  end
end

class Session; end

def chain(last) = (1...1000).inject(last) { |successor, _| Link.new(successor) }
def attach(chains) = Link.new(nil).tap { |last| chains << chain(last) }

CHAINS = Array.new(999) { chain(Link.new(nil)) }
attach(CHAINS).payload = Session.new
