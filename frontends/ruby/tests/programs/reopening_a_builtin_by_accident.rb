class Queue
  def initialize = @items = []
  def enqueue(item) = tap { @items << item }
  def size = @items.size
end
p Queue, Queue.new.enqueue(1).size
[-> { eval "class Comparable; end" }, -> { eval "module String; end" }, -> { eval "class String < Array; end" }].each do |f|
  f.call
rescue TypeError => e
  puts e.message.lines.first
end
p [].respond_to?(:pack), Object.const_defined?(:Marshal), "".respond_to?(:no_such_thing)
