class TempFile
  def self.remover(path) = proc { puts path }
  def initialize = ObjectSpace.define_finalizer(self, TempFile.remover("a"))
end
class Mailer
  @@sent = 0
  def deliver = @@sent += 1
  alias_method :send_now, :deliver
  prepend(Module.new { def deliver = super })
end
TempFile.new
Class.new(Mailer).new.deliver
