module A; def who = [:A, *(super if defined?(super))]; end
module B; def who = [:B, *(super if defined?(super))]; end
module C; def who = [:C, *(super if defined?(super))]; end
module D; def who = [:D, *(super if defined?(super))]; end
class Base; include A; def who = [:Base, *super]; end
class Sub < Base; include B; end
p Sub.new.who
A.include C
p Sub.ancestors.take_while { it != Object }, Sub.new.who
B.prepend D
p Sub.ancestors.take_while { it != Object }, Sub.new.who
Sub.include A
p Sub.ancestors.count(A), Sub.include?(D), B.ancestors, Sub.included_modules
begin
  C.include A
rescue ArgumentError => e
  p e
end
