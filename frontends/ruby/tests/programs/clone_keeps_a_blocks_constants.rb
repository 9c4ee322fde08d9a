# A copied `def` sees the copy's constants, and a copied `define_method` block still sees the original's.
original = Object.new
class << original
  WHOSE = :original
  def by_def = WHOSE
  define_method(:by_block) { WHOSE }
end
copy = original.clone
copy.singleton_class.send(:remove_const, :WHOSE)
copy.singleton_class.const_set(:WHOSE, :copy)
p copy.by_def, copy.by_block
