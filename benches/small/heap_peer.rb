# Runs heap.rb and writes the heap, which is only the first step of finding a retaining path in Ruby.
require "objspace"
require_relative "heap"

ObjectSpace.dump_all(output: :stdout)
