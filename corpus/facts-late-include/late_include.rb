module Flickering
  def flicker; "flickers"; end
end
module Glowing; end
class Early; include Glowing; end

# Early already includes Glowing when Glowing gains a module of its own.
p Early.include?(Flickering)
module Glowing; include Flickering; end
class Late; include Glowing; end

p Early.ancestors.take_while { |each| each != Object }
p Late.ancestors.take_while { |each| each != Object }
p Early.new.respond_to?(:flicker), Late.new.respond_to?(:flicker)
