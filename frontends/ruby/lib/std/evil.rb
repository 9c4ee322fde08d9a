# Shows the real chain of classes, with the links that Ruby's reflection skips, and changes nothing.
require "objspace"

class Object
  def actual_class = Primitive.actual_class(self)

  # The class, the class's class and so on, up to the first that is its own class.
  def classification
    classes = [actual_class]
    classes << classes.last.actual_class until classes.last.actual_class.equal?(classes.last)
    classes
  end
end

[Module, ObjectSpace::InternalObjectWrapper].each do |link|
  link.class_eval do
    def actual_superclass = ObjectSpace.internal_super_of(self)

    def actual_ancestors
      links = [self]
      links << links.last.actual_superclass while links.last.actual_superclass
      links
    end
  end
end

class ObjectSpace::InternalObjectWrapper
  def actual_class = Primitive.link_owner(self)
  def inspect = "#<IncludeClass:#{actual_class}>"
  alias to_s inspect
end
