# A class variable is overtaken by one in a module that is prepended to its class.
module Early; end
module Holder
  @@count = 1
end
class Base
  @@count = 2
  prepend Early
end
class Derived < Base; end
p Derived.class_variable_get(:@@count)
Early.include Holder
begin
  Derived.class_variable_get(:@@count)
rescue RuntimeError => e
  puts e.message
end

# A module's variables reach its includers though something is prepended to it.
module Wrapped
  @@own = 3
  prepend Early
end
class User
  include Wrapped
end
p User.class_variable_get(:@@own), User.class_variables.sort
