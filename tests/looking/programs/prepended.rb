# Why is the balance printed twice?
module Audit
  def deposit(amount) = super.tap { puts it }
end
module Limits
  def deposit(amount) = raise("never reached")
end
class Account
  include Limits
  prepend Audit
  def deposit(amount) = @balance = amount
end
account = Account.new
def account.deposit(amount) = super(amount.abs)
[account, Account.new, Account.new].each { |each| each.deposit(5) }
