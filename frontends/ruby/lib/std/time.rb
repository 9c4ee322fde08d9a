require "date"

# What this library adds to Time is all refused. Programs mostly require it for `iso8601`, which is now in the core.
class Time
  %i[parse strptime iso8601 xmlschema rfc2822 rfc822 httpdate].each do |name|
    define_singleton_method(name) { |*| Primitive.unsupported("the method Time.#{name}") }
  end
  %i[rfc2822 rfc822 httpdate].each { |name| define_method(name) { Primitive.unsupported("the method Time##{name}") } }
end
