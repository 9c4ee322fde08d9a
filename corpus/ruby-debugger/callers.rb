# A hook reads the variables of every caller. In CRuby, RubyVM::DebugInspector comes from the debug_inspector gem.
require "debug_inspector"

def show_callers
  RubyVM::DebugInspector.open do |inspector|
    inspector.backtrace_locations.each_with_index do |location, index|
      scope = inspector.frame_binding(index)
      next unless scope && %w[outer inner].include?(location.base_label)

      values = scope.local_variables.to_h { |name| [name, scope.local_variable_get(name)] }
      puts "#{location.label}, line #{location.lineno}: #{values}"
    end
  end
end

def outer(count)
  doubled = count * 2
  inner(doubled + 1)
end

def inner(odd)
  raise "#{odd} is odd"
rescue RuntimeError
  nil
end

TracePoint.new(:raise) { show_callers }.enable { outer(20) }
