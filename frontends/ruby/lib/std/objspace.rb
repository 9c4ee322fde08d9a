module ObjectSpace
  # Stands for an include class, which a program cannot hold itself.
  class InternalObjectWrapper
    def type = :T_ICLASS
    def internal_object_id = __id__
    def inspect = "#<InternalObject:#{Primitive.any_to_s(self)[/0x\h+/]} T_ICLASS>"
  end

  module_function

  # An include class's class pointer leads to its module.
  def internal_class_of(object)
    InternalObjectWrapper === object ? Primitive.link_owner(object) : Primitive.actual_class(object)
  end

  def internal_super_of(link)
    raise ArgumentError, "class or module is expected" unless Module === link || InternalObjectWrapper === link

    Primitive.actual_superclass(link, InternalObjectWrapper)
  end

  %i[
    memsize_of memsize_of_all count_objects_size count_symbols count_tdata_objects count_imemo_objects dump dump_all
    dump_shapes reachable_objects_from reachable_objects_from_root trace_object_allocations
    trace_object_allocations_start trace_object_allocations_stop trace_object_allocations_clear allocation_sourcefile
    allocation_sourceline allocation_class_path allocation_method_id allocation_generation
  ].each { |name| define_method(name) { |*| Primitive.unsupported("the method ObjectSpace.#{name}") } }
end
