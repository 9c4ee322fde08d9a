def scope_of(argument)
  local = 2
  binding
end
scope = scope_of(1)
p scope.local_variables, scope.eval("argument + local"), scope.receiver
scope.local_variable_set(:local, 10)
scope.local_variable_set(:added, 3)
scope.eval("made = local + added")
p scope.local_variable_get(:made), scope.local_variable_defined?(:nowhere), scope.local_variables.sort
unmentioned = :kept
p proc {}.binding.local_variable_get(:unmentioned)
eval("unmentioned = :changed; temporary = 1")
p unmentioned, defined?(temporary), eval("[__FILE__, __LINE__]", binding, "named.rb", 7)
def yields = eval("yield + 1")
p yields { 1 }
begin
  eval("1 +")
rescue SyntaxError => e
  p e.class
end
begin
  scope.local_variable_get(:nowhere)
rescue NameError => e
  p e.name
end
