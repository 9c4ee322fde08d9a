# The block mentions only one of the two variables in its scope.
def make
  used = "used"
  unmentioned = ["a large thing"]
  proc { used }
end

kept = make
GC.start
scope = kept.binding
puts "variables it can reach: #{scope.local_variables}"
survived = scope.local_variable_get(:unmentioned)
puts "unmentioned: #{survived}"
puts "answer: #{survived ? "every variable in scope" : "only what it mentions"}"
