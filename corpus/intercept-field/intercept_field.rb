# Override the reader, then read the field both ways.
class Account
  attr_reader :balance
  def initialize = @balance = 10
  def doubled = @balance * 2
end

SEEN = []
Account.prepend(Module.new { def balance = super.tap { SEEN << _1 } })
account = Account.new

account.balance
outside = SEEN.size
account.doubled
inside = SEEN.size - outside
puts "reads seen: #{outside} from outside, #{inside} from inside"
puts "answer: #{inside > 0 ? "yes" : outside > 0 ? "only through accessors" : "no"}"
