class Base
  def check = nil
end
class Derived < Base
  @@shared = 1
  def check = [defined?(super), defined?(yield), defined?(@@shared), defined?(@@absent)]
  def alone = defined?(super)
  private def hidden = nil
end
local = @set = $set = nil
p defined?(local), defined?(@set), defined?(@unset), defined?($set), defined?($unset)
p defined?(String), defined?(Missing), defined?(Float::NAN), defined?(Missing::Inner), defined?(::Object)
p defined?(puts), defined?(absent), defined?(puts(absent)), defined?(1 + 1), defined?(Derived.new.hidden)
p defined?(nil), defined?(self), defined?(true), defined?(1), defined?(a = 1), defined?([absent]), defined?(a && b)
p Derived.new.check, Derived.new.check {}, Derived.new.alone, defined?(Integer("x").size)
p defined?([][0] = 1), defined?(local.size = 1), defined?(local += 1)
"ab" =~ /(a)(c)?/
p defined?($1), defined?($2), defined?($~)
