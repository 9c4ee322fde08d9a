class Account
  def initialize(n) = self.balance = n
  def >(other) = balance > other.balance
  def peek(other) = other.secret
  protected attr_reader :balance
  private
  attr_writer :balance
  def secret = 42
  define_method(:hidden) { 1 }
  public
  def open = self.secret
end
class Audit < Account
  public :secret
  private :open
end
def attempt
  p yield
rescue NoMethodError => e
  puts e.message
end
a = Account.new(2)
attempt { a > Account.new(1) }
attempt { a.balance }
attempt { a.balance = 1 }
attempt { a.hidden }
attempt { a.peek(a) }
attempt { a.open }
attempt { a.public_send(:secret) }
attempt { Audit.new(1).secret }
attempt { Audit.new(1).open }
class Account; def secret = 43; private :secret; end
attempt { Audit.new(1).secret }
p Audit.instance_method(:secret).owner, Audit.private_instance_methods(false), Account.protected_instance_methods
class Account; private_class_method :new; end
attempt { Account.new(1) }
attempt { Audit.new(1) }
