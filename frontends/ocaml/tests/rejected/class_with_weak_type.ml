let last = ref None
class recorder = object method record v = last := Some v end
