let registry = ref []
class c = object (self)
  method register =
    registry := self :: !registry
end
